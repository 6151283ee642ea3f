"""A puzzle that the user brings: reading it, and saying why it cannot be played."""

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.formats.entry import Entry, only
from binairo_lab.formats.options import Options
from binairo_lab.formats.values import read_value
from binairo_lab.prover.proof import prove

_SECONDS = 4


def pasted_entry(text: str, *, distinct: bool = True) -> Entry:
    """The one puzzle in a text. `distinct` is rule 3, for text that does not say."""
    entry = only(read_value(text, Options(distinct=distinct)))
    if entry is None:
        raise InputError(
            "there is no puzzle in that. Paste a code, or rows such as 00../...1/.0../...."
        )
    return entry


def why_unplayable(puzzle: Grid, symbols: str) -> str:
    """For a puzzle with no solution, the clues that clash and the likely slip, as in the editor."""
    from binairo_lab.setter.diagnosing import diagnose  # slow to load, and seldom needed

    deadline = Deadline(_SECONDS)
    proof = prove(puzzle, deadline)
    if proof.verdict != "none":
        return f"{proof.say(symbols=symbols)} Is a clue missing?"
    return diagnose(puzzle, None, deadline, proof).say(symbols=symbols)
