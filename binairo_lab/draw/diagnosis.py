"""A diagnosis on the board: the cells at fault, and the repair."""

from binairo_lab.core.breaks import breaks
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.sheet import captioned
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.setter.wording import HEADLINES


def fault_marks(found: Diagnosis) -> Marks:
    """Givens at fault are hatched, open cells dotted, and redundant givens thinly outlined."""
    return Marks(
        breaks=breaks(found.puzzle),
        faulty=found.at_fault,
        open=found.open or (),
        relied=list(found.redundant or ()),
    )


def diagnosis_svg(found: Diagnosis) -> str:
    """The puzzle with its faults, the repaired puzzle if there is one, and the sentences."""
    marks = fault_marks(found)
    keys = {
        "Hatched: at fault": marks.faulty,
        "Dotted: open": marks.open,
        "Outlined: could go": marks.relied,
    }
    shown = [(found.puzzle, marks, ". ".join(key for key, cells in keys.items() if cells))]
    if found.repaired:
        shown.append((found.repaired, Marks(filled=list(found.repair)), "Repaired"))
    boards = [
        board_svg(grid, symbols=found.symbols, marks=marks, numbers=True)
        for grid, marks, _ in shown
    ]
    labels = [label for _, _, label in shown]
    return captioned(boards, found.say(), title=HEADLINES[found.verdict], labels=labels)
