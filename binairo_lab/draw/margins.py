"""What stands round a board: row and column numbers, and what each line still needs."""

from binairo_lab.core.grid import Grid
from binairo_lab.draw.glyphs import glyphs
from binairo_lab.draw.palettes import Palette
from binairo_lab.draw.shapes import CELL, Point, numerals
from binairo_lab.words.phrases import needs

EDGE = 8
_NUMBERS = 56
_COUNT = 56


def view_box(grid: Grid, numbers: bool, counts: bool) -> tuple[int, int, int, int]:
    """Left, top, width and height of a board's picture. Its first cell starts at (0, 0)."""
    before = EDGE + _NUMBERS * numbers
    around = before + EDGE + 2 * _COUNT * counts
    return -before, -before, grid.cols * CELL + around, grid.rows * CELL + around


def line_numbers(grid: Grid, colours: Palette) -> str:
    """Numbers above the columns and left of the rows."""
    out = -EDGE - _NUMBERS / 2
    labels: list[tuple[Point, int]] = []
    labels += [((out, (row + 0.5) * CELL), row + 1) for row in range(grid.rows)]
    labels += [(((col + 0.5) * CELL, out), col + 1) for col in range(grid.cols)]
    return numerals(labels, height=_height(grid), colour=colours.muted)


def needed_counts(grid: Grid, symbols: str, colours: Palette) -> str:
    """Right of each row and under each column, its missing zeros and then its missing ones."""
    return "".join(_counts_of(symbol, grid, symbols, colours) for symbol in (0, 1))


def _counts_of(symbol: int, grid: Grid, symbols: str, colours: Palette) -> str:
    out = EDGE + (symbol + 0.5) * _COUNT
    x, y = grid.cols * CELL + out, grid.rows * CELL + out
    labels = []
    for line in grid.lines():
        needed, along = max(0, needs(grid.line_text(line))[symbol]), (line.at + 0.5) * CELL
        labels.append(((x, along) if line.direction == "row" else (along, y), needed))
    ink, height = colours.one_ink if symbol else colours.zero_ink, _height(grid)
    wanted = numerals([each for each in labels if each[1]], height=height, colour=ink)
    done = numerals([each for each in labels if not each[1]], height=height, colour=colours.muted)
    key = glyphs(symbol, [(0, 0)], symbols, colours, given=True)
    return (
        f'{wanted}<g opacity=".35">{done}</g>'
        f'<g transform="translate({x - 30:g} {y - 30:g}) scale(.6)">{key}</g>'
    )


def _height(grid: Grid) -> int:
    """Small boards have large cells, so their numerals take less of one."""
    return min(33, 17 + max(grid.rows, grid.cols))
