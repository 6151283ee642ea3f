"""Symmetric patterns of clues: which cells and edges have a clue, or lack one, together."""

from collections.abc import Callable

from binairo_lab.core.clues import Clue
from binairo_lab.core.errors import InputError, one_of
from binairo_lab.core.places import Cell
from binairo_lab.core.signs import all_edges, as_edge
from binairo_lab.core.sizes import Size

Orbit = tuple[Clue, ...]
"""A cell or an edge, and all its images. Both sides are even, so no cell is its own image."""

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


def cell_orbits(size: Size, symmetry: str | None) -> list[Orbit]:
    """The cells in the groups that a symmetry makes. Without one, each cell is alone."""
    return [*sorted({tuple(sorted(group)) for group in _images(size, symmetry).values()})]


def edge_orbits(size: Size, symmetry: str | None) -> list[Orbit]:
    """The same for the edges. One that crosses an axis of the pattern may be its own image."""
    images = _images(size, symmetry)
    groups = (zip(images[a], images[b], strict=True) for a, b in all_edges(*size))
    return [*sorted({tuple(sorted(set(map(as_edge, group)))) for group in groups})]


def _images(size: Size, symmetry: str | None) -> dict[Cell, list[Cell]]:
    """Each cell, followed by its images."""
    rows, cols = size
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    if symmetry is None:
        return {cell: [cell] for cell in cells}
    images = PATTERNS[one_of("symmetry", symmetry, PATTERNS)]
    if symmetry == "quarter-turn" and rows != cols:
        raise InputError(f"a quarter turn needs a square, not {rows}x{cols}. Try half-turn.")
    return {(r, c): [(r, c), *images(r, c, rows - 1 - r, cols - 1 - c)] for r, c in cells}
