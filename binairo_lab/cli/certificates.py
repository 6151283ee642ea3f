"""`check --certificate FOLDER`: `1.cnf` and `1.drat` for the first puzzle, and so on."""

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.writing import made_folder, write_whole
from binairo_lab.prover.certificates import certify, sat_solver
from binairo_lab.prover.proof import Proof


class CertificateFolder:
    def __init__(self, name: str, time_limit: float) -> None:
        sat_solver()  # without the extra, a batch is refused once, before any work
        self._folder, self._time_limit = made_folder(name), time_limit

    def write(self, proof: Proof, number: int) -> tuple[list[str] | None, str]:
        """The files written, if any, and a sentence about them."""
        found = certify(proof.puzzle, Deadline(self._time_limit), proof)
        cnf, drat = self._folder / f"{number}.cnf", self._folder / f"{number}.drat"
        if found.cnf is None or found.drat is None:
            return None, found.say() + f" {cnf} is from an earlier run." * cnf.exists()
        write_whole(cnf, found.cnf.encode())
        write_whole(drat, found.drat.encode())
        return [str(cnf), str(drat)], f"{found.say()} It is {drat}, and its formula is {cnf}."
