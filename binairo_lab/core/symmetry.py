"""Turns, mirrors and the swap of symbols: 16 symmetries, which keep every verdict and label."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from binairo_lab.core.grid import Grid

_SWAP = str.maketrans("01", "10")


class Symmetry(NamedTuple):
    """Applied in this order: transpose, top for bottom, left for right, 0 for 1."""

    transpose: bool
    flip_rows: bool
    flip_cols: bool
    swap: bool

    def apply(self, grid: Grid) -> Grid:
        rows = grid.text.split("/")
        if self.transpose:
            rows = [grid.cells[col :: grid.cols] for col in range(grid.cols)]
        if self.flip_rows:
            rows.reverse()
        cells = "".join([row[::-1] for row in rows] if self.flip_cols else rows)
        cells = cells.translate(_SWAP) if self.swap else cells
        return replace(grid, rows=len(rows), cols=len(rows[0]), cells=cells)


SYMMETRIES = tuple(Symmetry(*choice) for choice in product((False, True), repeat=4))


def images(grid: Grid) -> list[Grid]:
    """The grid under all 16 symmetries, itself first. Eight of them turn an 8x12 into a 12x8."""
    return [symmetry.apply(grid) for symmetry in SYMMETRIES]


def least_form(grid: Grid) -> Grid:
    """The one image that stands for all: two grids share it only if they are the same puzzle."""
    return min(images(grid), key=lambda image: (image.rows, image.cells))
