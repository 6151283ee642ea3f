"""Paper, and how many grids go on a page. Lengths are in millimetres."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from binairo_lab.core.grid import Grid

SIDE_MARGIN = 19
TOP_MARGIN = 18
BOTTOM_MARGIN = 23
HEAD = 17
"""The height of the heading on a page of grids."""
GUTTER = 9

_CODE_LETTER = 1.45
_CODE_LINE = 3.2


class Paper(NamedTuple):
    """A sheet's size."""

    width: float
    height: float

    @property
    def text_width(self) -> float:
        return self.width - 2 * SIDE_MARGIN

    @property
    def text_height(self) -> float:
        return self.height - TOP_MARGIN - BOTTOM_MARGIN

    def column(self, across: int) -> float:
        """The width of one of so many columns."""
        return (self.text_width - GUTTER * (across - 1)) / across


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}


class Style(NamedTuple):
    """`arrangements` are grids across and down, densest first. `words` is their captions' room."""

    arrangements: Sequence[tuple[int, int]]
    least_cell: float
    greatest_cell: float
    words: float
    with_codes: bool


_ROOMY = [(2, 3), (2, 2), (1, 4), (1, 3), (2, 1), (1, 2), (1, 1)]
TO_WRITE_IN = Style(_ROOMY, 6.2, 10, 13, with_codes=True)
TO_LOOK_UP = Style([(4, 5), (3, 4), (2, 5), *_ROOMY], 3.5, 6, 9, with_codes=False)


class GridPage(NamedTuple):
    """Grids in reading order from the one at `start`, as the size of each one's `cells`."""

    across: int
    down: int
    start: int
    cells: list[float]


def paginate(grids: Sequence[Grid], style: Style, paper: Paper) -> Iterator[GridPage]:
    """Keep the grids in order, and give each page as many as leave their cells large enough."""
    start = 0
    while start < len(grids):
        pages = [
            GridPage(
                across,
                down,
                start,
                _cells(grids[start : start + across * down], across, down, style, paper),
            )
            for across, down in style.arrangements
        ]
        yield (page := max(pages, key=lambda each: len(each.cells)))
        start += len(page.cells)


def code_lines(grid: Grid, width: float) -> list[str]:
    """A code in even lines that fit a width. White space in a code does not matter."""
    code = grid.code
    lines = math.ceil(len(code) / (width // _CODE_LETTER))
    length = math.ceil(len(code) / lines)
    return [code[at : at + length] for at in range(0, len(code), length)]


def caption_width(grid: Grid, cell: float, column: float) -> float:
    """A grid's own width, unless that is too narrow for its labels."""
    return min(column, max(54, grid.cols * cell))


def _cells(
    grids: Sequence[Grid], across: int, down: int, style: Style, paper: Paper
) -> list[float]:
    """The cells of the grids in an arrangement, up to the first grid that needs more room."""
    height, cells = paper.text_height - HEAD, []
    for grid in grids:
        cell = _cell(grid, style, paper.column(across), height / down)
        if cell < style.least_cell and cell < _cell(grid, style, paper.column(1), height):
            break
        cells.append(cell)
    return cells


def _cell(grid: Grid, style: Style, width: float, height: float) -> float:
    def fitting(words: float) -> float:
        return min(style.greatest_cell, width / grid.cols, (height - words) / grid.rows)

    if not style.with_codes:
        return fitting(style.words)
    # The code's lines take height from the grid, and a smaller grid gives them less width.
    lines = 1 + (not grid.distinct)
    while True:
        cell = fitting(style.words + lines * _CODE_LINE)
        needed = len(code_lines(grid, caption_width(grid, cell, width))) + (not grid.distinct)
        if needed <= lines or cell < 1:
            return cell
        lines = needed
