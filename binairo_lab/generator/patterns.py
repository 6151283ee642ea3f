"""Symmetric patterns of givens: which cells are given, or left empty, together."""

from collections.abc import Callable

from binairo_lab.core.errors import InputError, one_of
from binairo_lab.core.places import Cell
from binairo_lab.core.sizes import Size

Orbit = tuple[Cell, ...]
"""A cell and all its images. Both sides are even, so no cell is its own image."""

# Each is given a cell's distance from the top, the left, the bottom and the right.
PATTERNS: dict[str, Callable[[int, int, int, int], list[Cell]]] = {
    "half-turn": lambda top, left, bottom, right: [(bottom, right)],
    "quarter-turn": lambda top, left, bottom, right: [
        (left, bottom),
        (bottom, right),
        (right, top),
    ],
    "mirror": lambda top, left, bottom, right: [(top, right)],
    "two-mirrors": lambda top, left, bottom, right: [(top, right), (bottom, left), (bottom, right)],
}


def orbits(size: Size, symmetry: str | None) -> list[Orbit]:
    """The cells in the groups that a symmetry makes. Without one, each cell is alone."""
    rows, cols = size
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    if symmetry is None:
        return [(cell,) for cell in cells]
    images = PATTERNS[one_of("symmetry", symmetry, PATTERNS)]
    if symmetry == "quarter-turn" and rows != cols:
        raise InputError(f"a quarter turn needs a square, not {rows}x{cols}. Try half-turn.")
    groups = ([(row, col), *images(row, col, rows - 1 - row, cols - 1 - col)] for row, col in cells)
    return sorted({tuple(sorted(group)) for group in groups})
