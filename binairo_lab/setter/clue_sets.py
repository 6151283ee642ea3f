"""Sets of clues as integers, which is how `prover.hitting` takes them.

A grid of n cells has a bit for each cell in reading order, then n bits for the edge to the right
of each cell, then n for the edge below it.
"""

from collections.abc import Iterable
from functools import cache

from binairo_lab.core.clues import Clue, Clues, cells_and_edges, true_of
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.prover.hitting import elements


def as_bits(clues: Iterable[Clue], grid: Grid) -> int:
    cells, edges = cells_and_edges(clues)
    places = [(0, cell) for cell in cells] + [(1 if a[0] == b[0] else 2, a) for a, b in edges]
    return sum(1 << (kind * grid.rows + row) * grid.cols + col for kind, (row, col) in places)


def cells_in(bits: int, grid: Grid) -> list[Cell]:
    """The cells of a set that holds no edge."""
    return [divmod(at, grid.cols) for at in elements(bits)]


def clues_in(bits: int, solution: Grid) -> Clues:
    """A full grid's symbols and signs in the places of a set."""
    places: list[Clue] = []
    for at in elements(bits):
        kind, index = divmod(at, len(solution.cells))
        cell = row, col = divmod(index, solution.cols)
        places.append((cell, (cell, (row, col + 1)), (cell, (row + 1, col)))[kind])
    return true_of(solution, places)


def ones_of(solution: Grid) -> int:
    """The set of a full grid's ones. Two grids differ on the exclusive or of theirs."""
    return int(solution.cells[::-1], 2)


def with_border(cells: int, grid: Grid) -> int:
    """Some cells, and the edges that lead out of them: the clues that change if they all flip."""
    size, (has_right, has_below) = len(grid.cells), _with_neighbours(grid.rows, grid.cols)
    right, below = (cells ^ cells >> 1) & has_right, (cells ^ cells >> grid.cols) & has_below
    return cells | right << size | below << 2 * size


@cache
def _with_neighbours(rows: int, cols: int) -> tuple[int, int]:
    """The cells outside the last column, and those outside the last row."""
    return int(("0" + "1" * (cols - 1)) * rows, 2), (1 << (rows - 1) * cols) - 1
