"""What the editor marks on its board, and what each mark means."""

from dataclasses import replace

from binairo_lab.core.breaks import breaks
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.draw.diagnosis import fault_marks
from binairo_lab.draw.marks import Marks
from binairo_lab.setter.diagnosis import Diagnosis

MEANINGS = {"faulty": "at fault", "open": "open", "relied": "could go", "filled": "repair"}
"""For each kind of mark in use."""


def marks_for(puzzle: Grid, found: Diagnosis | None) -> Marks:
    """The faults and the repair on one board. Rule breaks need no search, and show at once."""
    if found is None or _barely_begun(found):
        return Marks(breaks=breaks(puzzle))
    proposed = {cell: symbol for cell, symbol in found.repair.items() if symbol is not None}
    return replace(fault_marks(found), filled=list(found.repair), ghosts=proposed)


def notes_for(marks: Marks) -> dict[Cell, str]:
    """What a screen reader adds to each marked cell."""
    notes: dict[Cell, list[str]] = {}
    for kind, meaning in MEANINGS.items():
        for cell in getattr(marks, kind):
            notes.setdefault(cell, []).append(meaning)
    return {cell: ", ".join(meanings) for cell, meanings in notes.items()}


def _barely_begun(found: Diagnosis) -> bool:
    """While a puzzle is being copied in, marks on nearly every cell would only be in the way."""
    puzzle = found.puzzle
    return not found.count_complete and len(found.add or ()) > max(puzzle.rows, puzzle.cols) // 2
