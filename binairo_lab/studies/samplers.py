"""The named ways to draw full grids, and puzzles from them.

A draw has a size and a number. Its grid and its order of digging depend on those and on the seed
alone, so studies with one seed dig the same grids in the same order, whatever their samplers.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from binairo_lab.core.errors import InputError, one_of
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.sizes import Size
from binairo_lab.generator import puzzles
from binairo_lab.generator.chance import shuffled, stream
from binairo_lab.generator.digging import dig_by
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.generator.minimal import as_it_was, dig_minimal
from binairo_lab.generator.mixing import stirred_full_grid
from binairo_lab.generator.uniform import MAX_UNIFORM_SIDE, uniform_full_grid
from binairo_lab.solver.custom import Rung, name_of
from binairo_lab.solver.position import Position, Shape, shape_of
from binairo_lab.solver.solving import solve

SAMPLERS = ("minimal", "techniques", "givens", "game")

GRID_METHODS: dict[str, Callable[[Shape, Random], Grid]] = {
    "uniform": uniform_full_grid,
    "chain": stirred_full_grid,
    "backtracking": random_full_grid,
}

MAX_MINIMAL_CELLS = 400
"""Beyond this, proving that a last few givens can go may take hours."""

_TRIAL_WORK = 1_500_000
"""Over the square of a grid's cells, the digs that may be spent to see if a request can be met."""

_PATIENCE = 100
"""Once it has been met, each row may take this many times as long."""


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
    """A puzzle, its solution, and how it came to be."""

    puzzle: Grid
    solution: Grid
    grid_id: str
    rejected: int = 0
    techniques: str | None = None


@dataclass(frozen=True)
class Draw:
    """One numbered draw of a seed's series. Each sampler is a method."""

    size: Size
    distinct: bool
    method: str
    seed: int
    number: int

    def minimal(self) -> Sample:
        """Dig until no given can go."""
        solution, order = self.grid_and_order()
        return Sample(dig_minimal(solution, order), solution, self._id())

    def techniques(self, sets: tuple[tuple[Rung, ...], ...]) -> Iterator[Sample]:
        """Dig one grid as far as each set of techniques allows."""
        solution, order = self.grid_and_order()
        for rungs in sets:
            names = ",".join(map(name_of, rungs))
            puzzle = (
                dig_minimal(solution, order)
                if "search" in rungs  # which finishes every puzzle that has one solution
                else dig_by(solution, order, rungs)
            )
            yield Sample(puzzle, solution, self._id(), techniques=names)

    def givens(self, counts: tuple[int, ...], patience: int = _PATIENCE) -> list[Sample]:
        """Stop one dig at each number of givens. Where it ends too soon, try another grid."""
        found: dict[int, Sample] = {}
        tries = patience * max(2, _TRIAL_WORK // (self.size[0] * self.size[1]) ** 2)
        for rejected in range(tries):
            solution, order = self.grid_and_order(rejected)
            dug = dig_minimal(solution, order, min(counts))
            for count in counts:
                if count >= dug.givens and count not in found:
                    puzzle = as_it_was(dug, count, solution, order)
                    found[count] = Sample(puzzle, solution, self._id(rejected), rejected)
            if len(found) == len(counts):
                return [found[count] for count in counts]
        raise InputError(
            f"a {self.size[0]}x{self.size[1]} puzzle with {min(counts)} givens: none found in "
            f"{tries:,} tries. The last dig ended at {dug.givens}. Ask for more givens."
        )

    def try_for(self, givens: int) -> None:
        """Refuse, within seconds, a number of givens that digging seldom or never reaches."""
        self.givens((givens,), patience=1)

    def game(self, level: str) -> Sample:
        """The game's own puzzle: from backtracking grids, the one that `generate` makes."""
        wanted = puzzles.request(level, size=self.size, distinct=self.distinct)
        numbers = range(self.number, self.number + 1)
        puzzle, rejected = next(puzzles.attempts(wanted, self.seed, numbers, method=self.method))
        position = Position.of(puzzle)
        solve(position, wanted.techniques)
        return Sample(puzzle, position.grid(), f"{self._id()}-{level}", rejected)

    def grid_and_order(self, attempt: int = 0) -> tuple[Grid, list[Cell]]:
        """A full grid, and its cells in the order of digging."""
        rng = stream("study", self._id(attempt))
        solution = GRID_METHODS[self.method](self._shape, rng)
        return solution, shuffled(solution.filled(), rng)

    @property
    def _shape(self) -> Shape:
        return shape_of(*self.size, self.distinct)

    def _id(self, attempt: int = 0) -> str:
        size = f"{self.size[0]}x{self.size[1]}{'' if self.distinct else 't'}"
        name = f"{size}-{self.method}-{self.seed}-{self.number}"
        return f"{name}.{attempt}" if attempt else name
