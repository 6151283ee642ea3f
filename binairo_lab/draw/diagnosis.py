"""A diagnosis on the board: the clues at fault, and the repair."""

from dataclasses import replace

from binairo_lab.core.breaks import breaks
from binairo_lab.core.clues import cells_and_edges
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.marks import NO_MARKS, Marks
from binairo_lab.draw.sheet import captioned
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.words.diagnoses import HEADLINES, marked

_LOOKS = {"faulty": "Red", "open": "Dotted", "relied": "Outlined"}


def fault_marks(found: Diagnosis) -> Marks:
    """Clues at fault are red, open cells dotted, and spare or suspect clues thinly outlined."""
    clues = {mark.kind: mark.clues for mark in marked(found)}
    faulty, faulty_signs = cells_and_edges(clues.get("faulty", ()))
    relied, relied_signs = cells_and_edges(clues.get("relied", ()))
    return Marks(
        breaks=breaks(found.puzzle),
        faulty=faulty,
        faulty_signs=faulty_signs,
        open=found.open or (),
        relied=relied,
        relied_signs=relied_signs,
    )


def with_repair(marks: Marks, found: Diagnosis) -> Marks:
    """With a heavy outline round each clue that the repair changes, and its new givens faint."""
    cells, edges = cells_and_edges(found.repair)
    given = found.repaired.filled() if found.repaired else {}
    ghosts = {cell: given[cell] for cell in cells if cell in given}
    return replace(marks, filled=cells, proposed_signs=edges, ghosts=ghosts)


def diagnosis_svg(found: Diagnosis) -> str:
    """The puzzle with its faults, the repaired puzzle if there is one, and the sentences."""
    key = ". ".join(f"{_LOOKS[mark.kind]}: {mark.meaning}" for mark in marked(found))
    shown = [(found.puzzle, fault_marks(found), key)]
    if found.repaired:
        shown.append((found.repaired, with_repair(NO_MARKS, found), "Repaired"))
    boards = [
        board_svg(grid, symbols=found.symbols, marks=marks, numbers=True)
        for grid, marks, _ in shown
    ]
    labels = [label for _, _, label in shown]
    return captioned(boards, found.say(), title=HEADLINES[found.verdict], labels=labels)
