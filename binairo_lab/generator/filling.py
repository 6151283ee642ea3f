"""A random full grid, quickly. Some grids are likelier than others."""

from random import Random

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.rules import quota
from binairo_lab.core.symbols import other
from binairo_lab.solver.closure import closure_for
from binairo_lab.solver.labels import rungs_to
from binairo_lab.solver.position import Position, Shape

_PATIENCE = 20
"""Clashes after which going back one guess at a time is given up for a longer jump."""


def random_full_grid(shape: Shape, rng: Random) -> Grid:
    """Guess cell by cell along the shorter lines, follow rungs 1 to 3, and go back on a clash.

    The size must have a grid (see `too_many_lines`).
    """
    closure = closure_for(shape, rungs_to("full-count"))
    cells = [(row, col) for row in range(shape.rows) for col in range(shape.cols)]
    if shape.cols > shape.rows:
        cells.sort(key=lambda cell: cell[1])
    position, at, clashes = Position(shape), 0, 0
    untried: list[tuple[Position, int, int]] = []
    while True:
        while at < len(cells) and not position.is_empty(cells[at]):
            at += 1
        if at == len(cells):
            return position.grid()
        symbol = _guess(position, cells[at], rng)
        untried.append((position.copy(), at, other(symbol)))
        while not closure.settle(position, position.put(cells[at], symbol)):
            clashes += 1
            if clashes % _PATIENCE == 0:  # the mistake lies further back than the last guesses
                del untried[int(len(untried) * (1 - rng.random() ** 3)) :]
            if not untried:
                position, at = Position(shape), 0
                break
            position, at, symbol = untried.pop()


def _guess(position: Position, cell: Cell, rng: Random) -> int:
    """A random symbol, leaning to the one that the cell's longer line needs more of.

    Without the lean, the last lines of a large grid seldom come out.
    """
    shape = position.shape
    length, zeros, ones = position.bits(
        cell[0] if shape.cols > shape.rows else shape.rows + cell[1]
    )
    for_zero, for_one = ((quota(length) - held.bit_count()) ** 2 for held in (zeros, ones))
    return int(rng.random() * (for_zero + for_one) < for_one)
