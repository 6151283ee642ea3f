"""The parts of a board, drawn beforehand for the page's script to put in place.

A *stamp* is one tile, symbol, sign or mark, drawn at the first cell. A *placing* maps the names of
stamps to the cells that get them, with the cells counted from 0 in reading order.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from binairo_lab.core.breaks import Break
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.places import Cell, lines_through
from binairo_lab.core.signs import DIFFER, SAME, Edge, line_of
from binairo_lab.core.sizes import Size
from binairo_lab.draw.board import frame, has_small_cells, tiles
from binairo_lab.draw.glyphs import glyphs
from binairo_lab.draw.margins import line_numbers
from binairo_lab.draw.marks import NO_MARKS, Marks, marked_signs, over_symbols, under_symbols
from binairo_lab.draw.palettes import THEME

Placing = dict[str, list[int]]

_FIRST = (0, 0)


def stamps_for(size: Size, symbols: str) -> list[tuple[str, str]]:
    """The name and the SVG of each stamp for a size of grid, from the bottom layer up."""

    def under(**marks: Any) -> str:
        return under_symbols(Marks(**marks), size, THEME)

    def over(**marks: Any) -> str:
        return over_symbols(Marks(**marks), size, (), symbols, THEME)

    def signs(drawn: dict[Edge, str], marks: Marks) -> str:
        return marked_signs(drawn, marks, THEME, small_cells=has_small_cells(size))

    lines = lines_through(_FIRST)
    edges = {line.direction: (_FIRST, line.cell(1)) for line in lines}
    return [
        ("frame", frame(size, THEME)),
        ("numbers", line_numbers(Grid(*size, EMPTY * size[0] * size[1]), THEME)),
        ("tile", tiles([_FIRST], THEME.tile)),
        ("given tile", tiles([_FIRST], THEME.given_tile)),
        ("lit", under(lit=True)),
        *[(f"band {line.direction}", under(lines=[line])) for line in lines],
        *[(name, under(**{name: [_FIRST]})) for name in ("relied", "filled", "faulty")],
        *[
            (f"{kind} {symbol}", glyphs(symbol, [_FIRST], symbols, THEME, kind == "given"))
            for kind in ("given", "entry")
            for symbol in (0, 1)
        ],
        *[(f"ghost {symbol}", over(ghosts={_FIRST: symbol})) for symbol in (0, 1)],
        *[(name, over(breaks=[broken])) for name, broken in _breaks_at_first_cell(size)],
        *[
            (f"relied sign {direction}", signs({}, Marks(relied_signs=[edge])))
            for direction, edge in edges.items()
        ],
        *[
            (f"{kind} {sign} {direction}", signs({edge: sign}, marks))
            for direction, edge in edges.items()
            for sign in (SAME, DIFFER)
            for kind, marks in (("sign", NO_MARKS), ("broken", Marks(faulty_signs=[edge])))
        ],
    ]


def placing_of(marks: Marks, grid: Grid) -> Placing:
    """The stamps that show a hint's marks."""
    cells = [
        *[(f"band {line.direction}", line.cell(0)) for line in marks.lines],
        *[(name, cell) for name in ("relied", "filled", "faulty") for cell in getattr(marks, name)],
        *[(f"ghost {symbol}", cell) for cell, symbol in marks.ghosts.items()],
        *[(f"relied sign {line_of(edge).direction}", edge[0]) for edge in marks.relied_signs],
    ]
    placing: Placing = defaultdict(list)
    for name, cell in cells:
        placing[name].append(index_of(cell, grid))
    return placing


def index_of(cell: Cell, grid: Grid) -> int:
    return cell[0] * grid.cols + cell[1]


def indexes_of(cells: Iterable[Cell], grid: Grid) -> list[int]:
    return [index_of(cell, grid) for cell in cells]


def _breaks_at_first_cell(size: Size) -> list[tuple[str, Break]]:
    """A run of each length from three up, a line over its quota and a twin, across and down."""
    lines = dict(zip(lines_through(_FIRST), size[::-1], strict=True))
    runs = [
        (f"three {line.direction} {run}", Break("three", (line,), (_FIRST, line.cell(run - 1)), 0))
        for line, length in lines.items()
        for run in range(3, length + 1)
    ]
    return [
        *runs,
        *[(f"quota {line.direction}", Break("quota", (line,), (), 0)) for line in lines],
        *[(f"twins {line.direction}", Break("twins", (line,), (), None)) for line in lines],
    ]
