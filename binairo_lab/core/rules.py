"""The three rules: what breaks them, and which lines and sizes they allow."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal

from binairo_lab.core.errors import listed
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.places import Cell, Line, cell_name
from binairo_lab.core.symbols import other, words_for

_RUN = re.compile("0{3,}|1{3,}")
_NUMBER_WORDS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905


def quota(length: int) -> int:
    """How many of each symbol a finished line holds."""
    return length // 2


def number_word(number: int) -> str:
    """A small number in words, a larger one in digits."""
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else f"{number:,}"


@dataclass(frozen=True, slots=True)
class Break:
    """One broken rule: three or more alike, a line over its quota, or two twin lines.

    `cells` are the cells at fault, and `symbol` is theirs (None for twins).
    """

    kind: Literal["three", "quota", "twins"]
    lines: tuple[Line, ...]
    cells: tuple[Cell, ...]
    symbol: int | None

    def say(self, symbols: str = "suns") -> str:
        """The break as a clause, such as `r2c1, r2c2 and r2c3 are three suns in a row`."""
        line = self.lines[0]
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
    return found


def is_solved(grid: Grid) -> bool:
    """Whether a grid is full and breaks no rule."""
    return grid.is_full and not breaks(grid)


@cache
def count_valid_lines(length: int) -> int:
    """How many finished lines of a length keep rules 1 and 2."""

    @cache
    def ways(left: tuple[int, int], symbol: int) -> int:
        """Ways to place the zeros and ones that are left, starting with a run of `symbol`."""
        if not any(left):
            return 1
        zeros, ones = left
        runs = [run for run in (1, 2) if run <= left[symbol]]
        rests = [(zeros, ones - run) if symbol else (zeros - run, ones) for run in runs]
        return sum(ways(rest, other(symbol)) for rest in rests)

    return sum(ways((quota(length), quota(length)), symbol) for symbol in (0, 1))


def too_many_lines(rows: int, cols: int, distinct: bool) -> str | None:
    """Why rule 3 leaves a size without any grid, or None if it does not."""
    for count, name, length in ((rows, "rows", cols), (cols, "columns", rows)):
        if distinct and count > count_valid_lines(length):
            return (
                f"a {rows}x{cols} grid needs {count} different {name}, and only "
                f"{count_valid_lines(length)} valid lines of {length} cells exist"
            )
    return None
