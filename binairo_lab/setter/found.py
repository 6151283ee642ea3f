"""What the setter's searches return."""

from collections.abc import Iterable
from typing import NamedTuple

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.prover.hitting import elements

Givens = dict[Cell, int]


class Found(NamedTuple):
    """Cells and their symbols: the best that was found, and `proved` if the search ended."""

    cells: Givens
    proved: bool


def contradicted(puzzle: Grid, solution: Grid) -> Givens:
    """The givens for which a grid has the other symbol."""
    return {at: symbol for at, symbol in puzzle.filled().items() if solution[at] == 1 - symbol}


def as_bits(cells: Iterable[Cell], grid: Grid) -> int:
    """Cells as a set for `prover.hitting`: a bit for each, in reading order."""
    return sum(1 << row * grid.cols + col for row, col in cells)


def ones_of(solution: Grid) -> int:
    """The set of a full grid's ones. Two grids differ on the exclusive or of theirs."""
    return int(solution.cells[::-1], 2)


def givens_at(bits: int, solution: Grid) -> Givens:
    """A full grid's symbols in a set of cells."""
    return {divmod(at, solution.cols): int(solution.cells[at]) for at in elements(bits)}
