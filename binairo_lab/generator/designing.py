"""Puzzles to order: dig by whole orbits, then work towards the number of givens."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.generator.chance import shuffled, stream
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.generator.orders import Order
from binairo_lab.generator.patterns import Orbit
from binairo_lab.generator.puzzles import Request, confirmed
from binairo_lab.kernel.labelling import book_label
from binairo_lab.solver.position import Position, shape_of
from binairo_lab.solver.solving import line_closure, solve

_CELLS_TRIED = 200_000
"""The fixed number of digs is this over a grid's cells."""
_SECONDS = 8
"""A refusal comes by then. The clock can end the search, but never changes what it finds."""
_FRUITLESS_DIGS = 40


def make_to_order(order: Order, seed: int, number: int = 0, *, proof: bool = True) -> Grid:
    """Puzzle `number` of a seed's series for this order."""
    search = _Search(order, stream(seed, order.wanted.label, "to order", number))
    with suppress(OutOfTime):
        while search.digs_left > 0:
            if puzzle := search.attempt():
                return confirmed(puzzle) if proof else puzzle
    raise InputError(f"a {order}: none found. {search.advice()}")


class _Search:
    def __init__(self, order: Order, rng: Random) -> None:
        self._order, self._wanted, self._rng = order, order.wanted, rng
        self._orbits = order.orbits
        self._deadline = Deadline(_SECONDS)
        self._nearest: int | None = None
        self.digs_left = _CELLS_TRIED // (order.wanted.size[0] * order.wanted.size[1])

    def attempt(self) -> Grid | None:
        """A puzzle as ordered from one full grid, or None."""
        wanted, givens = self._wanted, self._order.givens
        shape = shape_of(*wanted.size, wanted.distinct)
        solution = self._order.solution or random_full_grid(shape, self._rng)
        puzzle = self._dig(solution, shuffled(self._orbits, self._rng))
        if givens is None:
            return None if wanted.too_easy(puzzle) else puzzle
        puzzle = self._thinned(puzzle, solution, givens)
        if wanted.too_easy(puzzle):
            return None
        puzzle = self._topped_up(puzzle, solution, givens)
        self._note(puzzle.givens, givens)
        return puzzle if puzzle.givens == givens else None

    def advice(self) -> str:
        if self._nearest is None:
            return "Try another label, another seed or fewer demands."
        return f"The nearest had {self._nearest} givens. Ask for that, or try another seed."

    def _note(self, reached: int, givens: int) -> None:
        if self._nearest is None or abs(reached - givens) < abs(self._nearest - givens):
            self._nearest = reached

    def _dig(self, solution: Grid, orbits: list[Orbit]) -> Grid:
        self.digs_left -= 1
        if self._wanted.book == "easy":
            return _dig_while_easy(solution, orbits, self._deadline)
        return _dig_orbits(solution, orbits, self._wanted, self._deadline)

    def _thinned(self, puzzle: Grid, solution: Grid, givens: int) -> Grid:
        """While there are too many givens, put a few more in and dig again, the old ones first."""
        fruitless = 0
        while puzzle.givens > givens and fruitless < _FRUITLESS_DIGS and self.digs_left > 0:
            orbits = shuffled(self._orbits, self._rng)
            given = [orbit for orbit in orbits if puzzle[orbit[0]] is not None]
            more = [orbit for orbit in orbits if puzzle[orbit[0]] is None][: 2 + len(given) // 8]
            dug = self._dig(solution, given + more)
            fruitless = 0 if dug.givens < puzzle.givens else fruitless + 1
            if dug.givens <= puzzle.givens and not self._wanted.too_easy(dug):
                puzzle = dug
                self._note(puzzle.givens, givens)
        return puzzle

    def _topped_up(self, puzzle: Grid, solution: Grid, givens: int) -> Grid:
        """While there are too few givens, put in those that leave the label as it is."""
        for orbit in shuffled(self._orbits, self._rng):
            if puzzle.givens < givens and puzzle[orbit[0]] is None:
                self._deadline.check()
                fuller = puzzle.with_cells({cell: solution[cell] for cell in orbit})
                puzzle = puzzle if self._wanted.too_easy(fuller) else fuller
        return puzzle


def _dig_orbits(solution: Grid, orbits: list[Orbit], wanted: Request, deadline: Deadline) -> Grid:
    """Of these orbits, tried in order, keep each that the techniques cannot bring back whole.

    As in `dig`, the tests in one half of the orbits share what the other half settles.
    """
    shape, techniques = shape_of(*wanted.size, wanted.distinct), wanted.techniques
    symbols, spread = solution.filled(), line_closure(shape, techniques).spread

    def add(position: Position, some: Sequence[Orbit]) -> Position:
        cells = {cell: symbols[cell] for orbit in some for cell in orbit if position.is_empty(cell)}
        spread(position, position.put_all(cells))
        return position

    def kept(others: Position, some: list[Orbit]) -> list[Orbit]:
        deadline.check()
        some = [orbit for orbit in some if any(map(others.is_empty, orbit))]
        if len(some) > 1:
            early, late = some[: len(some) // 2], some[len(some) // 2 :]
            early = kept(add(others.copy(), late), early)
            return early + kept(add(others, early), late)
        for cell in some[0] if some else ():
            solve(others, techniques, (), until=cell, deadline=deadline)
            if others.is_empty(cell):
                return some
        return []

    return _only(solution, kept(Position(shape), orbits))


def _dig_while_easy(solution: Grid, orbits: list[Orbit], deadline: Deadline) -> Grid:
    """The book's `easy` depends on the whole solve, so each removal is graded afresh."""
    puzzle = _only(solution, orbits)
    for orbit in orbits:
        deadline.check()
        if book_label(dug := puzzle.without(orbit)) == "easy":
            puzzle = dug
    return puzzle


def _only(solution: Grid, orbits: list[Orbit]) -> Grid:
    return solution.without(solution.filled().keys() - {cell for each in orbits for cell in each})
