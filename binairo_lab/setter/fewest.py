"""The fewest givens that leave one chosen solution.

Wherever another grid differs from the solution, a puzzle needs a given, or both would fit it.
So a smallest puzzle is a smallest hitting set of those differences.
"""

from dataclasses import dataclass
from functools import partial
from random import Random

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.places import Cell
from binairo_lab.prover.hitting import elements, smallest_hitting_set
from binairo_lab.setter.found import as_bits, givens_at
from binairo_lab.setter.pinning import enough_for, rival_difference
from binairo_lab.setter.shares import Share

_LEAST_DIFFERENCE = 4
"""Each line keeps its quota, so two grids differ in at least two cells of two lines."""


@dataclass(frozen=True, repr=False)
class Fewest(Drawn):
    """A `puzzle` whose one solution is `solution`. If `proved`, none has fewer `givens`."""

    puzzle: Grid
    solution: Grid
    proved: bool

    @property
    def givens(self) -> int:
        return self.puzzle.givens

    def __repr__(self) -> str:
        return f"<Fewest: {self.givens} givens, {'' if self.proved else 'not '}proved>"


@dataclass(frozen=True, repr=False)
class FewestForGrid(Fewest):
    """The answer for one solution, with its proof.

    Each of the `differences` is a set of cells that can be flipped together to make another
    valid grid. If `proved`, no set of fewer than `givens` cells meets them all.
    """

    differences: tuple[tuple[Cell, ...], ...]

    def apart(self) -> list[tuple[Cell, ...]]:
        """Differences that share no cell. Each needs its own given, so they are a lower bound."""
        left, apart = [set(cells) for cells in self.differences], []
        while left:
            least = min(left, key=lambda cells: sum(not cells.isdisjoint(each) for each in left))
            apart.append(tuple(sorted(least)))
            left = [cells for cells in left if cells.isdisjoint(least)]
        return sorted(apart)

    def __str__(self) -> str:
        if not self.proved:
            least = len(self.apart())
            bound = f" At least {least} are needed." if least > 1 else ""
            return (
                f"{self.givens} givens are enough for this solution. The time limit ended the "
                f"search, so that is not proved fewest.{bound}"
            )
        return (
            f"This solution needs {self.givens} givens. Other grids differ from it in "
            f"{len(self.differences)} sets of cells that no {self.givens - 1} givens can all meet."
        )


def fewest_for_grid(solution: Grid, deadline: Deadline) -> FewestForGrid:
    """Find the differences one by one, each as a rival to the best guess at a puzzle so far."""
    empty = empty_grid(solution.rows, solution.cols, solution.distinct)
    differences: list[int] = []
    difference = partial(rival_difference, empty, solution, deadline)

    def least_difference(givens: int) -> int:
        """A difference with none inside it: the smaller it is, the more puzzles it rules out."""
        cells, everything = difference(givens), (1 << len(solution.cells)) - 1
        for at in elements(cells):
            if cells >> at & 1 and cells.bit_count() > _LEAST_DIFFERENCE:
                cells = difference(everything ^ cells | 1 << at) or cells
        if cells:
            differences.append(cells)
        return cells

    enough = as_bits(enough_for(empty, solution, Random(0), Share(deadline, 1 / 2)), empty)
    chosen, proved = smallest_hitting_set(least_difference, enough, deadline)
    as_cells = [tuple(givens_at(each, solution)) for each in sorted(differences, key=int.bit_count)]
    puzzle = empty.with_cells(givens_at(chosen, solution))
    return FewestForGrid(puzzle, solution, proved, tuple(as_cells))
