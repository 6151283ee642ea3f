"""`check --certificate FOLDER`: `1.cnf` and `1.drat` for the first puzzle, and so on."""

from pathlib import Path

from binairo_lab.api.certificates import certificate
from binairo_lab.core.grid import Grid
from binairo_lab.core.writing import write_whole


def write_certificate(
    grid: Grid, folder: Path, number: int, time_limit: float
) -> tuple[list[str] | None, str]:
    """The files written, if any, and a sentence about them."""
    found = certificate(grid, time_limit=time_limit)
    cnf, drat = folder / f"{number}.cnf", folder / f"{number}.drat"
    if found.cnf is None or found.drat is None:
        return None, found.say() + f" {cnf} is from an earlier run." * cnf.exists()
    write_whole(cnf, found.cnf.encode())
    write_whole(drat, found.drat.encode())
    return [str(cnf), str(drat)], f"{found.say()} It is {drat}, and its formula is {cnf}."
