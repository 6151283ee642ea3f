"""Keep puzzles and answers from coming twice, in one book or from one book to the next."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import TypeVar

from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.core.sizes import with_article
from binairo_lab.core.symmetry import SYMMETRIES, Symmetry, least_form
from binairo_lab.generator.puzzles import Request, make
from binairo_lab.solver.grading import Grade, grade

_SPARE_REPEATS = 300
"""A series is given up once its repeats pass this and half of what it has found."""

_TRIES_FOR_A_NEW_ANSWER = 60
_TRIES_FOR_A_TURNED_ANSWER = 1000
"""After so many misses in a row, a size is taken to have no more answers of that kind."""

_Item = TypeVar("_Item")


class Used:
    """The puzzles and answers so far. Rule 3 is passed over, as it does not show in a grid."""

    def __init__(self) -> None:
        self._puzzles: set[Grid] = set()
        self._answers: set[Grid] = set()
        self._answer_forms: set[Grid] = set()

    def add(self, puzzle: Grid, answer: Grid | None = None) -> None:
        self._puzzles.add(least_form(_as_seen(puzzle)))
        if answer:
            self._answers.add(_as_seen(answer))
            self._answer_forms.add(least_form(_as_seen(answer)))

    def has_puzzle(self, puzzle: Grid) -> bool:
        """Whether the puzzle is here, perhaps turned, mirrored or swapped."""
        return least_form(_as_seen(puzzle)) in self._puzzles

    def has_answer(self, answer: Grid) -> bool:
        """Whether the answer is here, perhaps turned, mirrored or swapped."""
        return least_form(_as_seen(answer)) in self._answer_forms

    def turn_to_new(self, answer: Grid) -> Symmetry | None:
        """A symmetry that keeps the answer's size, and makes it a grid that is not here."""
        for symmetry in SYMMETRIES:
            image = symmetry.apply(_as_seen(answer))
            if image.rows == answer.rows and image not in self._answers:
                return symmetry
        return None


def new_puzzles(
    series: Iterator[_Item], grid_of: Callable[[_Item], Grid], used: Used, what: str
) -> Iterator[_Item]:
    """Those of an endless series that are not `used`. The caller adds the ones that it keeps."""
    found = 0
    for tries, item in enumerate(series, 1):
        if not used.has_puzzle(grid_of(item)):
            found += 1
            yield item
        elif tries - found > _SPARE_REPEATS + found // 2:
            raise InputError(
                f"{what}: too few different ones were found in {tries:,} tries, as turned, "
                "mirrored and swapped grids count as the same. Ask for fewer, or for a larger size."
            )


def fresh_puzzles(wanted: Request, seed: int, used: Used) -> Iterator[Grade]:
    """The series that `generate` gives for a seed, without repeats and not yet proved.

    Answers differ up to symmetry while the size has such answers. After that a puzzle is turned
    so that its answer is a new grid, and only when none is left does an answer come again.
    """
    series = (make(wanted, seed, number, proof=False) for number in count())
    misses = turned_misses = 0
    for graded in map(grade, new_puzzles(series, lambda grid: grid, used, with_article(wanted))):
        assert graded.solution is not None
        if not used.has_answer(graded.solution):
            if misses < _TRIES_FOR_A_NEW_ANSWER:  # once the tries are spent, they stay so
                misses = 0
        elif (misses := misses + 1) < _TRIES_FOR_A_NEW_ANSWER:
            continue
        elif symmetry := used.turn_to_new(graded.solution):
            if turned_misses < _TRIES_FOR_A_TURNED_ANSWER:
                turned_misses = 0
            graded = grade(symmetry.apply(graded.puzzle))
        elif (turned_misses := turned_misses + 1) < _TRIES_FOR_A_TURNED_ANSWER:
            continue
        used.add(graded.puzzle, graded.solution)
        yield graded


def _as_seen(grid: Grid) -> Grid:
    return replace(grid, distinct=False)
