"""The fewest givens that make an ambiguous puzzle unique, whichever solution they leave."""

from contextlib import suppress
from itertools import combinations, islice
from math import comb
from random import Random

from binairo_lab.core.clues import Clue, Clues, in_order, with_clues
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.generator.chance import shuffled
from binairo_lab.kernel.solving import Stuck, propagated
from binairo_lab.kernel.table import ONE_LINE
from binairo_lab.setter.backtracking import backtracked
from binairo_lab.setter.defining_sets import enough_for, ever_fewer
from binairo_lab.setter.known_solutions import KnownSolutions
from binairo_lab.setter.search_results import BestClues
from binairo_lab.setter.time_budget import TimeBudget

_MOST_LISTED = 12_000
"""Solutions that are listed in the hope of having all. The empty 6x6 has 11,222 at most."""
_MOST_COMBINATIONS = 20_000_000
_MOST_IN_A_TRADE = 300
_FRUITLESS_TRADES = 100


def fewest_additions(
    known: KnownSolutions, open_cells: list[Cell], deadline: Deadline
) -> BestClues:
    """Start from a greedy answer, and improve it until it is proved smallest or time is up.

    No cell outside `open_cells` may differ among the solutions.
    """
    search = _Additions(known, open_cells, TimeBudget(deadline, 1 / 4))
    for method, part in (
        (search.try_singles, 1 / 2),
        (search.go_through_all_solutions, 3 / 4),
        (search.trade, 1 / 2),
        (search.try_larger_sets, 1),
    ):
        with suppress(OutOfTime):
            if not search.proved:
                method(TimeBudget(deadline, part))
    return BestClues({at: search.best[at] for at in in_order(search.best)}, search.proved)


class _Additions:
    """The `best` givens so far, and the `least` number that is not yet ruled out."""

    def __init__(self, known: KnownSolutions, open_cells: list[Cell], deadline: Deadline) -> None:
        self._known, self._puzzle, self._rng = known, known.puzzle, Random(0)
        self._choices = [(cell, symbol) for cell in open_cells for symbol in (0, 1)]
        self._fitting: dict[tuple[Clue, int | str], int] = dict.fromkeys(self._choices, 0)
        """For each choice, a bit for each known solution that has it."""
        self._indexed = 0
        self.best = enough_for(self._puzzle, known.first, self._rng, deadline)
        self.least = 1

    @property
    def proved(self) -> bool:
        return len(self.best) <= self.least

    def try_singles(self, deadline: Deadline) -> None:
        self._try_least(deadline)

    def try_larger_sets(self, deadline: Deadline) -> None:
        while not self.proved and comb(len(self._choices), self.least) <= _MOST_COMBINATIONS:
            self._try_least(deadline)

    def go_through_all_solutions(self, deadline: Deadline) -> None:
        """If the solutions can be listed, find the fewest for each, by hitting sets."""
        if not self._known.complete:
            self._known.list_up_to(_MOST_LISTED, TimeBudget(deadline, 1 / 3))
        if self._known.complete:
            most = len(self.best) - 1
            for givens in ever_fewer(self._puzzle, self._known.grids, most, deadline):
                self.best = givens
                if self.proved:
                    return
            self.least = len(self.best)

    def trade(self, deadline: Deadline) -> None:
        """Take a few of the best givens back, and look for as many or fewer in their place."""
        fruitless = 0
        while fruitless < _FRUITLESS_TRADES and not self.proved:
            size, back = len(self.best), 1 + fruitless % 3
            kept = dict(shuffled(self.best.items(), self._rng)[back:])
            part = with_clues(self._puzzle, kept)
            with suppress(Stuck):
                grids = list(islice(backtracked(part, deadline), _MOST_IN_A_TRADE))
                if len(grids) < _MOST_IN_A_TRADE:
                    for givens in ever_fewer(part, shuffled(grids, self._rng), back, deadline):
                        self.best = kept | givens
            fruitless = 0 if len(self.best) < size else fruitless + 1

    def _try_least(self, deadline: Deadline) -> None:
        """Try every set of `least` givens: one of them is the best, or more are needed."""
        for start in combinations(range(len(self._choices)), self.least - 1):
            deadline.check()
            givens: Clues = dict(self._choices[at] for at in start)
            later = self._choices[max(start, default=-1) + 1 :]
            if len(givens) == len(start) and (last := self._last_given(givens, later, deadline)):
                self.best = givens | last
                return
        self.least += 1

    def _last_given(
        self, givens: Clues, choices: list[tuple[Cell, int]], deadline: Deadline
    ) -> Clues | None:
        """One more that leaves one solution. Two known solutions that fit it spare the search."""
        part = with_clues(self._puzzle, givens)
        position = propagated(part, ONE_LINE, deadline)
        if position is None:
            return None
        alive = self._alive(givens)
        for cell, symbol in choices:
            if (alive & self._fitting[cell, symbol]).bit_count() < 2 and position[cell] is None:
                found = self._known.look_in(part.with_cells({cell: symbol}), 2, deadline)
                if len(found) == 1:
                    return {cell: symbol}
                alive = self._alive(givens)
        return None

    def _alive(self, givens: Clues) -> int:
        """The known solutions that have these givens."""
        grids = self._known.grids
        if fresh := list(islice(reversed(grids), len(grids) - self._indexed)):
            self._index(fresh)
        alive = (1 << self._indexed) - 1
        for choice in givens.items():
            alive &= self._fitting[choice]
        return alive

    def _index(self, fresh: list[Grid]) -> None:
        cells, size = "".join([grid.cells for grid in fresh]), len(self._puzzle.cells)
        for (row, col), symbol in self._choices:
            ones = int(cells[row * self._puzzle.cols + col :: size], 2)
            fitting = ones if symbol else ones ^ (1 << len(fresh)) - 1
            self._fitting[(row, col), symbol] |= fitting << self._indexed
        self._indexed += len(fresh)
