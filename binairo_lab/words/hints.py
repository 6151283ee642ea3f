"""A hint in words: where to look, which entry is wrong, or why there is no hint."""

from collections.abc import Sequence

from binairo_lab.core.breaks import breaks
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line, cell_name
from binairo_lab.core.rules import number_word
from binairo_lab.core.symbols import words_for
from binairo_lab.core.verdicts import VERDICT_WORDS, Verdict
from binairo_lab.words.breaks import say_break
from binairo_lab.words.phrases import capital, lines_named

FINISHED = "The grid is finished, and it is right."


def say_where(lines: Sequence[Line], crossing: Cell | None = None) -> str:
    """Where to look: at a line, at two together, or at the cell where two cross."""
    if crossing:
        return f"Look at {cell_name(crossing)}, where {lines_named(lines)} cross."
    return f"Look at {lines_named(lines)}{' together' * (len(lines) > 1)}."


def say_mistake(position: Grid, wrong: Sequence[Cell], symbols: str) -> tuple[str, str, str]:
    """How many entries are wrong, the row of the first, and why that one is."""
    cell = wrong[0]
    count, which = "One of your entries is wrong. Mend that first.", "The wrong entry"
    if len(wrong) > 1:
        count = f"{capital(number_word(len(wrong)))} of your entries are wrong. Mend those first."
        which = "One wrong entry"
    broken = next((each for each in breaks(position) if cell in each.cells), None)
    reason = say_break(broken, symbols) if broken else "the grid cannot be finished with it"
    held = words_for(symbols).name(position.filled()[cell])
    why = f"The {held} in {cell_name(cell)} is wrong: {reason}."
    return count, f"{which} is in {Line('row', cell[0])}.", why


def why_no_hint(puzzle: Grid, verdict: Verdict, symbols: str = "suns") -> str:
    """Why a puzzle without exactly one solution gets no hint, and what to do."""
    text = (
        f"a hint needs a puzzle with one solution, and the verdict on this one is {verdict}: "
        f"{VERDICT_WORDS[verdict]}."
    )
    if broken := breaks(puzzle):
        text += f" Here {say_break(broken[0], symbols)}."
    advice = {
        "none": "If it holds entries of your own, one is wrong: give the puzzle and your position "
        "separately, and the hint will find it.",
        "multiple": "A given or a sign may be missing. The trace shows how far it goes.",
    }
    return f"{text} {advice.get(verdict, 'Allow more time.')}"
