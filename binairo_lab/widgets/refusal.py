"""Why a player's own puzzle cannot be played, or get a hint."""

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.prover.proof import prove
from binairo_lab.setter.diagnosing import diagnose

_SECONDS = 4


def why_unplayable(puzzle: Grid, symbols: str) -> str:
    """For a puzzle with no solution, the clues that clash and the likely slip, as in the editor."""
    deadline = Deadline(_SECONDS)
    proof = prove(puzzle, deadline)
    if proof.verdict != "none":
        return f"{proof.say(symbols=symbols)} Is a clue missing?"
    return diagnose(puzzle, None, deadline, proof).say(symbols=symbols)
