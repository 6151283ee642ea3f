"""The printed answer: is it valid, and does it fit the puzzle?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from binairo_lab.core.breaks import breaks, is_solved
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.rules import number_word
from binairo_lab.setter.found import contradicted
from binairo_lab.words.breaks import say_break


@dataclass(frozen=True, repr=False)
class Answer:
    """A printed answer, held against its puzzle.

    It is `valid` if it is full, of the puzzle's size, and breaks no rule. It `fits` if it is of
    that size and no given `contradicts` it.
    """

    grid: Grid
    valid: bool
    fits: bool
    contradicts: Mapping[Cell, int] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Answer: {'' if self.valid else 'not '}valid, {'fits' if self.fits else 'no fit'}>"


def held_against(puzzle: Grid, printed: Grid) -> Answer:
    """The answer, judged by the puzzle's own rules."""
    printed = replace(printed, distinct=puzzle.distinct)
    if not same_size(puzzle, printed):
        return Answer(printed, valid=False, fits=False)
    contradicts = contradicted(puzzle, printed)
    return Answer(printed, is_solved(printed), not contradicts, contradicts)


def same_size(first: Grid, second: Grid) -> bool:
    return (first.rows, first.cols) == (second.rows, second.cols)


def fault_of(puzzle: Grid, printed: Grid, symbols: str = "suns") -> str | None:
    """Why a printed answer is not valid, as a clause."""
    if not same_size(puzzle, printed):
        return f"it is {printed.rows}x{printed.cols}, and the puzzle is {puzzle.rows}x{puzzle.cols}"
    if broken := breaks(printed):
        return say_break(broken[0], symbols)
    if empty := len(printed.empties()):
        return f"it has {number_word(empty)} empty cell{'s' * (empty > 1)}"
    return None
