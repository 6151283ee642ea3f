"""Every full grid of a size up to 8x8, each as one machine word, and one of each class.

Bit i of a word is the symbol of cell i, in reading order. The grids grow a row at a time, all at
once. The kernel's search finds them one by one, which is slower even when it is compiled.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.rules import LineRule, quota
from binairo_lab.core.symmetry import SYMMETRIES
from binairo_lab.kernel.line import each_filling
from binairo_lab.setter.clue_sets import ones_of

MAX_LISTED_SIDE = 8

GridArray = NDArray[np.uint64]


def grid_of(word: int, like: Grid) -> Grid:
    return replace(like, cells=f"{word:0{len(like.cells)}b}"[::-1])


def every_grid(like: Grid, deadline: Deadline) -> GridArray:
    """All full grids with this grid's size and rule switch. Raises OutOfTime."""
    grids = np.zeros(1, np.uint64)
    for row in range(like.rows):
        grids = _with_row(grids, row, like, deadline)
    return _without_twin_columns(grids, like, deadline) if like.distinct else grids


def one_of_each_class(grids: GridArray, like: Grid, deadline: Deadline) -> GridArray:
    """The grids that no symmetry of their shape turns into a smaller word. Raises OutOfTime."""
    for symmetry in SYMMETRIES[1:]:
        if symmetry.transpose and like.rows != like.cols:
            continue
        # A symmetry moves each bit by itself, and perhaps flips them all.
        blank = ones_of(symmetry.apply(grid_of(0, like)))
        images = np.full_like(grids, blank)
        for at in range(len(like.cells)):
            deadline.check()
            moved = ones_of(symmetry.apply(grid_of(1 << at, like))) ^ blank
            images ^= (grids >> at & 1) * np.uint64(moved)
        grids = grids[grids <= images]
    return grids


def _with_row(starts: GridArray, row: int, like: Grid, deadline: Deadline) -> GridArray:
    """Each way to put a valid line under each start."""
    cols, whole = like.cols, (1 << like.cols) - 1
    # For each start, the places where the new row must hold a zero, and where a one.
    zeros, ones = np.zeros(len(starts), np.uint16), np.zeros(len(starts), np.uint16)
    above = [(starts >> at * cols & whole).astype(np.uint16) for at in range(row)]
    if row >= 2:
        zeros |= above[-1] & above[-2]
        ones |= np.uint16(whole) & ~(above[-1] | above[-2])
    for col in range(cols if row >= quota(like.rows) else 0):
        held = np.bitwise_count(starts & _first_column(like) << col)
        zeros |= (held == quota(like.rows)).astype(np.uint16) << col
        ones |= (row - held == quota(like.rows)).astype(np.uint16) << col
    longer = []
    for text in each_filling(LineRule(cols, quota(cols)), EMPTY * cols):
        line = int(text, 2)
        deadline.check()
        fits = np.flatnonzero(zeros & line | ones & (whole ^ line) == 0)
        for earlier in above if like.distinct else []:
            fits = fits[earlier[fits] != line]
        longer.append(starts[fits] | np.uint64(line << row * cols))
    return np.concatenate(longer)


def _without_twin_columns(grids: GridArray, like: Grid, deadline: Deadline) -> GridArray:
    keep = np.ones(len(grids), bool)
    for apart in range(1, like.cols):
        deadline.check()
        unlike = grids ^ grids >> apart
        for col in range(like.cols - apart):
            keep &= unlike & _first_column(like) << col != 0
    return grids[keep]


def _first_column(like: Grid) -> int:
    return sum(1 << row * like.cols for row in range(like.rows))
