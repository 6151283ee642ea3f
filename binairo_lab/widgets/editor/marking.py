"""What the editor marks on its board, and what each mark means."""

from binairo_lab.core.breaks import breaks
from binairo_lab.core.clues import cells_and_edges
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.draw.diagnosis import fault_marks, with_repair
from binairo_lab.draw.marks import Marks
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.words.diagnoses import Marked, marked, named


def marks_for(puzzle: Grid, found: Diagnosis | None) -> tuple[Marks, list[Marked]]:
    """The faults and the repair on one board, and the key to them.

    Rule breaks need no search, and show at once.
    """
    if found is None or _barely_begun(found):
        return Marks(breaks=breaks(puzzle)), []
    repair = [Marked("filled", "repair", list(found.repair))] if found.repair else []
    return with_repair(fault_marks(found), found), marked(found) + repair


def notes_for(puzzle: Grid, key: list[Marked]) -> dict[Cell, str]:
    """What a screen reader adds to each marked cell, and to both cells of a marked sign."""
    notes: dict[Cell, list[str]] = {}
    for mark in key:
        cells, edges = cells_and_edges(mark.clues)
        said = [(cell, mark.meaning) for cell in cells]
        said += [(at, f"{named(puzzle, [edge])} {mark.meaning}") for edge in edges for at in edge]
        for cell, note in said:
            notes.setdefault(cell, []).append(note)
    return {cell: ", ".join(meanings) for cell, meanings in notes.items()}


def _barely_begun(found: Diagnosis) -> bool:
    """While a puzzle is being copied in, marks on nearly every cell would only be in the way."""
    puzzle = found.puzzle
    return not found.count_complete and len(found.add or ()) > max(puzzle.rows, puzzle.cols) // 2
