"""Dig until no given can go, however hard the puzzle becomes."""

from collections.abc import Sequence

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.symbols import other
from binairo_lab.generator.digging import dig
from binairo_lab.solver.closure import closure_for
from binairo_lab.solver.fillings import empty_places
from binairo_lab.solver.position import Position
from binairo_lab.solver.what_if import ONE_LINE


def dig_minimal(solution: Grid, order: Sequence[Cell]) -> Grid:
    """Try each cell of a full grid in `order`, and empty it if one solution remains.

    No given of the result can go. That is not the fewest givens that the grid allows.
    """
    known = Position.of(solution)

    def spare(others: Position, cell: Cell, symbol: int) -> bool:
        trial = others.copy()
        return not has_solution(trial, trial.put(cell, other(symbol)), known)

    return dig(solution, order, ONE_LINE, spare)


def has_solution(position: Position, changed: set[int], near: Position) -> bool:
    """Backtrack over rungs 1 to 5, in place. Each guess first follows the full grid `near`."""
    closure = closure_for(position.shape, ONE_LINE)
    untried = [(position, changed)]
    while untried:
        position, changed = untried.pop()
        while closure.settle(position, changed):
            cell = _next_guess(position)
            if cell is None:
                return True
            symbol, otherwise = int(near.holds(cell, 1)), position.copy()
            untried.append((otherwise, otherwise.put(cell, other(symbol))))
            changed = position.put(cell, symbol)
    return False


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
