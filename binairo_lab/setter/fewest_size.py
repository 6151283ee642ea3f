"""The fewest clues of any puzzle of a size, by trying one grid of each class.

Each is asked only whether it can beat the record. The grids that share half its lines are quick
to look up, and their differences from it nearly always show that it cannot.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import numpy as np

from binairo_lab.core.clues import cells_and_edges, clues_of, with_clues
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.core.progress import progress
from binairo_lab.core.rules import quota
from binairo_lab.kernel.solving import random_grid
from binairo_lab.prover.hitting import ever_smaller
from binairo_lab.setter.all_grids import GridArray, every_grid, grid_of, one_of_each_class
from binairo_lab.setter.clue_sets import as_bits, clues_in, with_border
from binairo_lab.setter.defining_sets import enough_for
from binairo_lab.setter.fewest import Fewest

_SETS_AT_ONCE = 100


@dataclass(frozen=True, repr=False)
class FewestForSize(Fewest):
    """The answer for all the grids of a size, of whose `classes` so many were `searched`.

    `classes` is None if the time limit came before the grids were listed.
    """

    classes: int | None
    searched: int

    def __str__(self) -> str:
        switch = "" if self.puzzle.distinct else " with rule 3 off"
        size = f"{self.puzzle.rows}x{self.puzzle.cols} puzzle{switch}"
        kinds = ", givens and signs together" * self.signs
        if self.proved:
            return (
                f"No {size} has fewer than {self.amount()}{kinds}. "
                f"All {self.classes:,} classes of grids were searched."
            )
        done = f" after {self.searched:,} of {self.classes:,} classes" if self.classes else ""
        return (
            f"The smallest {size} that was found has {self.amount()}. "
            f"The time limit ended the search{done}, so that is not proved fewest."
        )


def fewest_for_size(empty: Grid, deadline: Deadline, *, signs: bool = False) -> FewestForSize:
    """Search the size of this empty grid, which must have a solution and no side above 8."""
    solution = random_grid(empty.rules, rng := Random(0))  # so that there always is an answer
    record = with_clues(empty, enough_for(empty, solution, rng, deadline))
    total, searched = None, 0
    with suppress(OutOfTime):
        grids = every_grid(empty, deadline)
        classes = one_of_each_class(grids, empty, deadline)
        total = len(classes)
        neighbours = _Neighbours(grids, classes, empty, deadline)
        rivals = _Rivals(grids, empty, signs)
        for word, near in progress(neighbours.loneliest_first(), total, unit="classes"):
            deadline.check()
            for chosen in rivals.ever_fewer(word, near, len(clues_of(record)) - 1, deadline):
                solution = grid_of(word, empty)
                record = with_clues(empty, clues_in(chosen, solution))
            searched += 1
    return FewestForSize(record, solution, searched == total, signs, total, searched)


class _Rivals:
    """All the grids of a size, from which one must be told by its givens, and perhaps `signs`."""

    def __init__(self, grids: GridArray, empty: Grid, signs: bool) -> None:
        self._grids, self._empty, self._signs = grids, empty, signs

    def ever_fewer(
        self, word: int, near: GridArray, most: int, deadline: Deadline
    ) -> Iterator[int]:
        """Ever smaller sets of `most` clues or fewer that tell one grid from all the others."""

        def missed(chosen: int) -> list[int]:
            return self._least_differences(word, self._fitting(word, chosen))

        return ever_smaller(self._least_differences(word, near), missed, most, deadline)

    def _fitting(self, word: int, chosen: int) -> GridArray:
        """The grids that have the chosen clues of one grid."""
        cells, edges = cells_and_edges(clues_in(chosen, grid_of(word, self._empty)))
        given = as_bits(cells, self._empty)
        grids: GridArray = self._grids[self._grids & given == word & given]
        for edge in edges:  # a sign holds where both of its cells differ from ours, or neither
            grids = grids[np.bitwise_count((grids ^ word) & as_bits(edge, self._empty)) != 1]
        return grids

    def _least_differences(self, word: int, others: GridArray) -> list[int]:
        differences = others[others != word] ^ word
        order = np.argsort(np.bitwise_count(differences), kind="stable")
        least = dict.fromkeys(differences[order[:_SETS_AT_ONCE]].tolist())
        return [with_border(each, self._empty) if self._signs else each for each in least]


class _Neighbours:
    """For each of some grids, all those that have the same cells in some half of the lines."""

    def __init__(
        self, grids: GridArray, chosen: GridArray, empty: Grid, deadline: Deadline
    ) -> None:
        self._grids, self._chosen = grids, chosen
        self._lookups = []  # grids sorted by one half, and where each chosen grid's run lies
        for half in _halves(empty):
            deadline.check()
            order = np.argsort(grids & half, kind="stable").astype(np.int32)
            keys = grids[order] & half
            starts = keys.searchsorted(chosen & half)
            ends = keys.searchsorted(chosen & half, "right")
            self._lookups.append((order, starts, ends))

    def loneliest_first(self) -> Iterator[tuple[int, GridArray]]:
        """Each grid with its neighbours. One with few of them tends to need few givens."""
        crowds = np.sum([ends - starts for _, starts, ends in self._lookups], 0)
        for at in np.argsort(crowds, kind="stable"):
            runs = [order[starts[at] : ends[at]] for order, starts, ends in self._lookups]
            yield int(self._chosen[at]), self._grids[np.concatenate(runs)]


def _halves(grid: Grid) -> Iterator[int]:
    """The cells of the first, middle, last and outer half of the rows, then of the columns."""
    for axis, lines in enumerate((grid.rows, grid.cols)):
        for quarter in range(4):
            start = quarter * lines // 4
            cells = [at for at in grid.empties() if (at[axis] - start) % lines < quota(lines)]
            yield as_bits(cells, grid)
