"""Likely misprints: the clues of a faulty puzzle whose flip alone leaves one solution."""

from collections.abc import Iterable
from typing import NamedTuple

from binairo_lab.core.clues import Clue, Clues, clues_of, flipped
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.setter.backtracking import some_solutions
from binairo_lab.setter.time_budget import try_each


class Flips(NamedTuple):
    """Up to two `solutions` after each flip that leaves any, and whether `all_tried` in time."""

    solutions: dict[Clue, list[Grid]]
    all_tried: bool

    def misprints(self, puzzle: Grid) -> Clues:
        clues = clues_of(puzzle).items()
        return {at: clue for at, clue in clues if len(self.solutions.get(at, ())) == 1}


def flips(puzzle: Grid, clues: Iterable[Clue], deadline: Deadline) -> Flips:
    """Flip each of these clues by itself."""

    def solutions_after(clue: Clue, budget: Deadline) -> list[Grid]:
        return some_solutions(flipped(puzzle, clue), 2, budget)

    found, all_tried = try_each(list(clues), solutions_after, deadline)
    return Flips({clue: grids for clue, grids in found.items() if grids}, all_tried)
