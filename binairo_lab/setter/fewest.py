"""The fewest clues that leave one chosen solution.

Wherever another grid differs from the solution, a puzzle needs a clue, or both would fit it.
So a smallest puzzle is a smallest hitting set of those differences.
"""

from dataclasses import dataclass
from functools import partial
from random import Random

from binairo_lab.core.clues import with_clues
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid, grid_under, without_signs
from binairo_lab.core.places import Cell
from binairo_lab.prover.hitting import elements, smallest_hitting_set
from binairo_lab.setter.clue_sets import as_bits, cells_in, clues_in, with_border
from binairo_lab.setter.defining_sets import enough_for, rival_difference
from binairo_lab.setter.time_budget import TimeBudget
from binairo_lab.words.phrases import counted

_LEAST_DIFFERENCE = 4
"""Each line keeps its quota, so two grids differ in at least two cells of two lines."""


@dataclass(frozen=True, repr=False)
class Fewest(Drawn):
    """A `puzzle` whose one solution is `solution`. If `proved`, none has fewer `givens`.

    With `signs`, the search chose the signs as well, and what is proved fewest is the `clues`.
    """

    puzzle: Grid
    solution: Grid
    proved: bool
    signs: bool

    @property
    def givens(self) -> int:
        return self.puzzle.givens

    @property
    def clues(self) -> int:
        """The givens and the signs together."""
        return self.givens + len(self.puzzle.signs)

    def amount(self, less: int = 0) -> str:
        """What the search kept down, such as `7 givens` or `5 clues`."""
        number, noun = (self.clues, "clue") if self.signs else (self.givens, "given")
        return counted(number - less, noun)

    def __repr__(self) -> str:
        return f"<Fewest: {self.amount()}, {'' if self.proved else 'not '}proved>"


@dataclass(frozen=True, repr=False)
class FewestForGrid(Fewest):
    """The answer for one solution, with its proof.

    Each of the `differences` is a set of cells that can be flipped together to make another
    valid grid. A given meets one by lying in it, and a sign by lying on its border. If `proved`,
    no fewer meet them all.
    """

    differences: tuple[tuple[Cell, ...], ...]

    def apart(self) -> list[tuple[Cell, ...]]:
        """Differences of which no clue meets two. Their number is a lower bound."""
        left = {cells: as_bits(cells, self.puzzle) for cells in self.differences}
        if self.signs:
            left = {cells: with_border(bits, self.puzzle) for cells, bits in left.items()}
        apart = []
        while left:
            least = min(left, key=lambda one: sum(bool(left[one] & each) for each in left.values()))
            apart.append(least)
            left = {cells: bits for cells, bits in left.items() if not bits & left[least]}
        return sorted(apart)

    def __str__(self) -> str:
        kept = 0 if self.signs else len(self.puzzle.signs)
        beside = f" beside its {counted(kept, 'sign')}" if kept else ""
        if not self.proved:
            least = len(self.apart())
            bound = f" At least {least} are needed." if least > 1 else ""
            return (
                f"This solution can do with {self.amount()}{beside}. The time limit ended the "
                f"search, so that is not proved fewest.{bound}"
            )
        if self.givens == 1 and not self.signs:
            return f"This solution needs 1 given{beside}, as signs cannot tell the symbols apart."
        return (
            f"This solution needs {self.amount()}{beside}. Other grids differ from it in "
            f"{len(self.differences)} sets of cells that no {self.amount(less=1)} can all meet."
        )


def fewest_for_grid(solved: Grid, deadline: Deadline, *, signs: bool = False) -> FewestForGrid:
    """Find the differences one by one, each as a rival to the best guess at a puzzle so far.

    The signs of the full grid `solved` stay in the puzzle, unless `signs` lets it choose its own.
    """
    solution = without_signs(solved)
    empty = grid_under((solution if signs else solved).rules)
    differences: list[int] = []
    difference = partial(rival_difference, empty, solution, deadline)

    def least_difference(chosen: int) -> int:
        """A difference with none inside it: the smaller it is, the more puzzles it rules out."""
        cells, everything = difference(chosen), (1 << len(solution.cells)) - 1
        for at in elements(cells):
            if cells >> at & 1 and cells.bit_count() > _LEAST_DIFFERENCE:
                cells = difference(chosen | everything ^ cells | 1 << at) or cells
        if cells:
            differences.append(cells)
        return with_border(cells, empty) if signs else cells

    enough = as_bits(enough_for(empty, solution, Random(0), TimeBudget(deadline, 1 / 2)), empty)
    chosen, proved = smallest_hitting_set(least_difference, enough, deadline)
    as_cells = [tuple(cells_in(each, empty)) for each in sorted(differences, key=int.bit_count)]
    puzzle = with_clues(empty, clues_in(chosen, solution))
    return FewestForGrid(puzzle, solution, proved, signs, tuple(as_cells))
