"""The rules that a position breaks."""

import re
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from binairo_lab.core.errors import listed
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.places import Cell, Line, cell_name
from binairo_lab.core.rules import number_word, quota
from binairo_lab.core.signs import line_of, sign_between
from binairo_lab.core.symbols import words_for

_RUN = re.compile("0{3,}|1{3,}")


@dataclass(frozen=True, slots=True)
class Break:
    """One broken rule: three or more alike, a line over its quota, two twin lines, or a sign.

    `cells` are the cells at fault, and `symbol` is theirs (None for twins and for an `=`).
    """

    kind: Literal["three", "quota", "twins", "sign"]
    lines: tuple[Line, ...]
    cells: tuple[Cell, ...]
    symbol: int | None

    def say(self, symbols: str = "suns") -> str:
        """The break as a clause, such as `r2c1, r2c2 and r2c3 are three suns in a row`."""
        line = self.lines[0]
        if self.kind == "sign":
            both = listed([cell_name(cell) for cell in self.cells])
            if self.symbol is None:
                return f"{both} differ, against the = between them"
            plural = words_for(symbols).plural[self.symbol]
            return f"{both} are both {plural}, against the × between them"
        if self.symbol is None:
            return f"{line.direction}s {line.at + 1} and {self.lines[1].at + 1} are the same"
        many = f"{number_word(len(self.cells))} {words_for(symbols).plural[self.symbol]}"
        if self.kind == "quota":
            return f"{line} holds {many}, more than half its cells"
        return f"{listed([cell_name(cell) for cell in self.cells])} are {many} in a row"


def breaks(grid: Grid) -> list[Break]:
    """Every rule break that a position shows."""
    found: list[Break] = []
    finished: dict[tuple[str, str], list[Line]] = {}
    for line in grid.lines():
        text = grid.line_text(line)
        for run in _RUN.finditer(text):
            cells = tuple(line.cell(place) for place in range(*run.span()))
            found.append(Break("three", (line,), cells, int(run[0][0])))
        for mark in "01":
            if text.count(mark) > quota(len(text)):
                cells = tuple(line.cell(place) for place, each in enumerate(text) if each == mark)
                found.append(Break("quota", (line,), cells, int(mark)))
        if grid.distinct and EMPTY not in text:
            finished.setdefault((line.direction, text), []).append(line)
    for twins in finished.values():
        for first, second in combinations(twins, 2):
            cells = (*grid.line_cells(first), *grid.line_cells(second))
            found.append(Break("twins", (first, second), cells, None))
    for edge, sign in grid.signs.items():
        a, b = grid[edge[0]], grid[edge[1]]
        if a is not None and b is not None and sign_between(a, b) != sign:
            found.append(Break("sign", (line_of(edge),), edge, a if a == b else None))
    return found


def is_solved(grid: Grid) -> bool:
    """Whether a grid is full and breaks no rule."""
    return grid.is_full and not breaks(grid)
