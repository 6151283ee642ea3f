"""Dig until no given can go, however hard the puzzle becomes."""

from collections.abc import Sequence

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.symbols import other
from binairo_lab.generator.digging import dig
from binairo_lab.solver.closure import closure_for
from binairo_lab.solver.fillings import empty_places
from binairo_lab.solver.position import Position
from binairo_lab.solver.search import is_forced
from binairo_lab.solver.what_if import ONE_LINE

_PATIENCE = 1000
"""Clashes after which backtracking gives way to CP-SAT. The answer is the same either way."""


def dig_minimal(solution: Grid, order: Sequence[Cell], stop_at: int = 0) -> Grid:
    """Try each cell of a full grid in `order`, and empty it if one solution remains.

    It ends when only `stop_at` givens are left, or else when no given can go. That is not the
    fewest givens that the grid allows.
    """
    known, kept = Position.of(solution), 0
    untried = {cell: len(order) - at for at, cell in enumerate(order)}

    def spare(others: Position, cell: Cell, symbol: int) -> bool:
        nonlocal kept
        stays = kept + untried[cell] <= stop_at or _can_hold(others, cell, other(symbol), known)
        kept += stays
        return not stays

    return as_it_was(dig(solution, order, ONE_LINE, spare), stop_at, solution, order)


def as_it_was(dug: Grid, givens: int, solution: Grid, order: Sequence[Cell]) -> Grid:
    """A dug puzzle as it stood when it still had this many givens. If it has more, itself."""
    emptied = [cell for cell in order if dug[cell] is None]
    return solution.without(emptied[: len(order) - givens])


def _can_hold(start: Position, cell: Cell, symbol: int, near: Position) -> bool:
    """Whether some solution has this symbol in an empty cell.

    It backtracks over rungs 1 to 5, and each guess first follows the full grid `near`. That is far
    quicker than CP-SAT but for a few cases on large grids, which are handed over.
    """
    closure, position = closure_for(start.shape, ONE_LINE), start.copy()
    untried = [(position, position.put(cell, symbol))]
    for _ in range(_PATIENCE):
        if not untried:
            return False
        position, changed = untried.pop()
        while closure.settle(position, changed):
            guessed = _next_guess(position)
            if guessed is None:
                return True
            guess, otherwise = int(near.holds(guessed, 1)), position.copy()
            untried.append((otherwise, otherwise.put(guessed, other(guess))))
            changed = position.put(guessed, guess)
    return not is_forced(start.grid(), cell, other(symbol), Deadline())


def _next_guess(position: Position) -> Cell | None:
    """An empty cell of the unfinished line that has the fewest."""
    shape = position.shape
    gaps = [
        length - held.bit_count()
        for length, held in zip(shape.lengths, position.lines, strict=True)
    ]
    fewest = min(filter(None, gaps), default=0)
    if not fewest:
        return None
    line = gaps.index(fewest)
    return shape.names[line].cell(empty_places(*position.bits(line)).bit_length() - 1)
