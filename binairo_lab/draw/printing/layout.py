"""How many grids go on a page, and how large. Lengths are in millimetres."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.draw.margins import EDGE
from binairo_lab.draw.printing.paper import Paper
from binairo_lab.draw.shapes import CELL

PER_PAGE = (1, 2, 4, 6, 9, 12)

_BORDER = 2 * EDGE / CELL
"""What a board's picture has round its cells, in cells."""
_CODE_LETTER = 1.45
_CAPTION_LINE = 3.2
_LEAST_CAPTION = 40
_MOST_WASTE = 1.5
"""Each size starts a page, unless that takes so many times the pages."""


class Style(NamedTuple):
    """How to set grids of one kind. `arrangements` are grids across and down, densest first.

    The first that leaves a `good_cell` is taken, and under `least_cell` none will do. `words` is
    the room for a grid's number and the space round it. A `note` and `codes` stand under a grid.
    """

    arrangements: Sequence[tuple[int, int]]
    least_cell: float
    good_cell: float
    greatest_cell: float
    words: float
    codes: bool = False
    note: bool = False

    def with_per_page(self, per_page: int | None) -> "Style":
        """The style with just so many on a page, as large as they can be."""
        if per_page is None:
            return self
        ways = [(n, per_page // n) for n in range(1, per_page + 1) if per_page % n == 0]
        return self._replace(arrangements=ways, good_cell=math.inf, greatest_cell=20)


_ROOMY = [(2, 3), (2, 2), (1, 4), (1, 3), (2, 1), (1, 2), (1, 1)]
TO_WRITE_IN = Style(_ROOMY, 4, 5.9, 11, words=13)
TO_LOOK_UP = Style([(4, 5), (3, 4), (2, 5), *_ROOMY], 2, 2.9, 6, words=9)


class GridPage(NamedTuple):
    """Grids in reading order from the one at `start`, as the size of each one's `cells`."""

    across: int
    down: int
    start: int
    cells: list[float]


def paginate(grids: Sequence[Grid], style: Style, paper: Paper) -> list[GridPage]:
    """Pages for grids in their order. Sizes that share a page are drawn equally wide."""
    if any(grid.signs for grid in grids):  # they need larger cells to be read
        style = style._replace(good_cell=1.12 * style.good_cell)
    widest = {(grid.rows, grid.cols): grid for grid in sorted(grids, key=lambda g: len(g.code))}
    models = [widest[grid.rows, grid.cols] for grid in grids]  # so that a size has one cell
    together = list(_pages(models, 0, style, paper))
    by_size: list[GridPage] = []
    for _, run in groupby(models):
        start = by_size[-1].start + len(by_size[-1].cells) if by_size else 0
        by_size += _pages(list(run), start, style, paper)
    return by_size if len(by_size) < _MOST_WASTE * len(together) else together


def check_cell(grid: Grid, cell: float, least: float, paper: Paper, per_page: int = 1) -> None:
    """Refuse cells that are too small to use."""
    if cell < least:
        size = f"{grid.rows}x{grid.cols}"
        what = f"{per_page} grids of {size} do" if per_page > 1 else f"a grid of {size} does"
        raise InputError(
            f"{what} not fit on {paper}: a cell would be {math.floor(max(0, cell) * 10) / 10} mm "
            f"wide, and needs {least:g}. Choose {'fewer to a page, ' * (per_page > 1)}"
            "larger paper or a smaller size."
        )


def code_lines(grid: Grid, width: float) -> list[str]:
    """A code in even lines that fit a width. White space in a code does not matter."""
    code = grid.code
    lines = math.ceil(len(code) / max(1, width // _CODE_LETTER))
    length = math.ceil(len(code) / lines)
    return [code[at : at + length] for at in range(0, len(code), length)]


def caption_width(grid: Grid, cell: float, column: float) -> float:
    """A grid's own width, unless that is too narrow for its label."""
    return min(column, max(_LEAST_CAPTION, (grid.cols + _BORDER) * cell))


def _pages(grids: Sequence[Grid], first: int, style: Style, paper: Paper) -> Iterator[GridPage]:
    # Many small grids look better on a page that they just fill than on a denser one, half empty.
    arrangements = sorted(
        style.arrangements, key=lambda each: min(each) < 3 or math.prod(each) != len(grids)
    )
    start = 0
    while start < len(grids):
        options = []
        for across, down in arrangements:
            shown = grids[start : start + across * down]
            rooms = {grid: _room(grid, across, down, style, paper) for grid in set(shown)}
            options.append((min(rooms.values()), across, down, shown, rooms))
        good = min(style.good_cell, max(option[0] for option in options))
        cell, across, down, shown, rooms = next(each for each in options if each[0] >= good)
        check_cell(min(rooms, key=rooms.__getitem__), cell, style.least_cell, paper, across * down)
        yield GridPage(across, down, first + start, _equally_wide(shown, rooms, style))
        start += len(shown)


def _equally_wide(grids: Sequence[Grid], rooms: dict[Grid, float], style: Style) -> list[float]:
    sides = {grid: max(grid.rows, grid.cols) + _BORDER for grid in rooms}
    frame = min(style.greatest_cell * max(sides.values()), *(rooms[g] * sides[g] for g in rooms))
    return [max(frame / sides[grid], style.least_cell) for grid in grids]


def _room(grid: Grid, across: int, down: int, style: Style, paper: Paper) -> float:
    """The largest cell at which a grid and its words fit their share of a page."""
    width, height = paper.column(across), (paper.text_height - paper.head) / down
    # The code's lines take height from the grid, and a smaller grid gives them less width.
    lines = 0
    while True:
        words = style.words * paper.scale + (lines + style.note) * _CAPTION_LINE
        cell = min(width / (grid.cols + _BORDER), (height - words) / (grid.rows + _BORDER))
        caption = caption_width(grid, min(cell, style.greatest_cell), width)
        needed = len(code_lines(grid, caption)) if style.codes else 0
        if needed <= lines or cell < 1:
            return cell
        lines = needed
