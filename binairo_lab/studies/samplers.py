"""The named ways to draw full grids, and puzzles from them.

A draw has a size and a number. Its grid and its order of digging depend on those and on the seed
alone, so studies with one seed dig the same grids in the same order, whatever their samplers.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from binairo_lab.core.clues import Clue, is_cell, true_of, with_clues
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError, one_of
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.rules import Rules
from binairo_lab.core.sizes import Size, a_size
from binairo_lab.generator import puzzles
from binairo_lab.generator.chance import stream
from binairo_lab.generator.digging import dug
from binairo_lab.kernel.random_grids import METHODS
from binairo_lab.kernel.sampling import DrawnGrid
from binairo_lab.kernel.uniform import MAX_UNIFORM_SIDE
from binairo_lab.solver.custom import AnyTechnique

AT_RANDOM = ("planted", "random")
"""The samplers that do not dig, so that a puzzle may have any verdict."""

SAMPLERS = ("minimal", "techniques", "givens", "game", *AT_RANDOM)
GRID_METHODS = METHODS

MAX_MINIMAL_CELLS = 400
"""Beyond this, proving that a last few givens can go may take hours."""

_TRIAL_WORK = 1_500_000
"""Over the square of a grid's cells, the digs that may be spent to see if a request can be met."""

_PATIENCE = 100
"""Once it has been met, each row may take this many times as long."""

_TRIES_FOR_SIGNS = 100


def grid_method(method: str | None, size: Size) -> str:
    """The method asked for, if it can fill this size, or else the least biased that can."""
    within_reach = max(size) <= MAX_UNIFORM_SIDE
    if method is None:
        return "uniform" if within_reach else "chain"
    if one_of("method for grids", method, GRID_METHODS) == "uniform" and not within_reach:
        raise InputError(
            f"exactly uniform grids have sides up to {MAX_UNIFORM_SIDE}, not {size[0]}x{size[1]}. "
            "The method chain comes close at any size."
        )
    return method


class Sample(NamedTuple):
    """A puzzle, its `solution` if that is known to be the only one, and how it came to be."""

    puzzle: Grid
    solution: Grid | None
    grid_id: str
    rejected: int = 0


@dataclass
class Draw:
    """One numbered draw of a seed's series. Each sampler is a method, and may raise OutOfTime."""

    rules: Rules
    method: str
    seed: int
    number: int
    signs: bool = False
    compiled: bool = False
    _first: DrawnGrid | None = None
    _stops: dict[int, Sample] = field(default_factory=dict)
    _digs: int = 0

    def techniques(self, allowed: Sequence[AnyTechnique], deadline: Deadline) -> Sample:
        """Dig as far as some techniques allow. With `search`, that is until no clue can go."""
        for rejected in range(_TRIES_FOR_SIGNS):
            drawn = self.grid(deadline, rejected)
            puzzle = dug(drawn, allowed, deadline=deadline)
            if not self.signs or puzzles.is_a_quarter_signs(puzzle):
                return Sample(puzzle, drawn.solution, self.name(rejected), rejected)
        raise InputError(
            f"a puzzle of which a quarter of the clues are signs: none found in {_TRIES_FOR_SIGNS} "
            "tries. Dig with techniques that use signs, such as sign or the book's A."
        )

    def givens(self, count: int, counts: Sequence[int], deadline: Deadline) -> Sample:
        """Stop a dig at one of the `counts`, which share it. If it ends too soon, dig another.

        The first draw has few tries, so that a number which digging seldom reaches is soon refused.
        """
        rows, cols = self.rules[:2]
        tries = (_PATIENCE if self.number else 1) * max(2, _TRIAL_WORK // (rows * cols) ** 2)
        while count not in self._stops:
            drawn, rejected = self.grid(deadline, self._digs), self._digs
            end = dug(drawn, ["search"], min(counts), deadline=deadline).givens
            for each in counts:
                if each >= end and each not in self._stops:
                    puzzle = drawn.at_givens(each)
                    self._stops[each] = Sample(
                        puzzle, drawn.solution, self.name(rejected), rejected
                    )
            self._digs += 1
            if count < end and self._digs >= tries:
                raise InputError(
                    f"{a_size(rows, cols)} puzzle with {count} givens: "
                    f"none found in {tries:,} tries. The last dig ended at {end}. "
                    "Ask for more givens."
                )
        return self._stops[count]

    def game(self, level: str, deadline: Deadline) -> Sample:
        """The game's own puzzle: from backtracking grids, the one that `generate` makes."""
        size, distinct = self.rules[:2], self.rules.distinct
        wanted = puzzles.request(level, size=size, distinct=distinct, signs=self.signs)
        numbers = range(self.number, self.number + 1)
        ((puzzle, rejected),) = puzzles.attempts(
            wanted,
            self.seed,
            numbers,
            method=self.method,
            compiled=self.compiled,
            deadline=deadline,
        )
        return Sample(puzzle, None, f"{self.name()}-{level}{'-signs' * self.signs}", rejected)

    def planted(self, count: int, deadline: Deadline) -> Sample:
        """So many cells of a full grid, chosen at random."""
        drawn = self.grid(deadline)
        return Sample(self._last_clues(drawn.solution, drawn.order(), count), None, self.name())

    def random(self, count: int, deadline: Deadline) -> Sample:
        """The same cells, each with a random symbol: those of a grid filled by tossing a coin."""
        drawn, rng = self.grid(deadline), stream("random", self.name())
        tossed = drawn.solution.with_cells(
            {cell: int(rng.random() < 0.5) for cell in drawn.solution.filled()}
        )
        return Sample(self._last_clues(tossed, drawn.order(), count), None, self.name())

    def grid(self, deadline: Deadline, attempt: int = 0) -> DrawnGrid:
        """A full grid with its order of digging. The draw's first is kept for its other rows."""
        if self._first and not attempt:
            return self._first
        drawn = DrawnGrid(
            self.rules,
            f"study/{self.name(attempt)}",
            method=self.method,
            signs=self.signs,
            compiled=self.compiled,
            deadline=deadline,
        )
        self._first = self._first or drawn
        return drawn

    def name(self, attempt: int = 0) -> str:
        rows, cols, distinct = self.rules[:3]
        name = f"{rows}x{cols}{'' if distinct else 't'}-{self.method}-{self.seed}-{self.number}"
        return f"{name}.{attempt}" if attempt else name

    def _last_clues(self, full: Grid, order: list[Clue], count: int) -> Grid:
        """The end of the order, from where it still holds `count` cells, with the signs in it."""
        starts = [at for at, clue in enumerate(order) if is_cell(clue)] + [len(order)]
        clues = true_of(full, order[starts[-1 - count] :])
        return with_clues(empty_grid(*self.rules[:3]), clues)
