"""A board that is changed in place, seen in cells and lines."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import Literal, NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid, grid_under
from binairo_lab.core.places import Cell, Line
from binairo_lab.kernel import board as bits
from binairo_lab.kernel import two_lines
from binairo_lab.kernel.lines import fillings_in, settled_in, shows_break
from binairo_lab.kernel.memory import NONE
from binairo_lab.kernel.packing import (
    cells_in,
    cells_text,
    index_of,
    line_at,
    pack,
    places,
    shape_of,
    symbols_in,
)
from binairo_lab.kernel.propagation import next_refuted, propagate
from binairo_lab.kernel.table import as_bits

NO_DEADLINE = Deadline()


class Limit(NamedTuple):
    """How a crossing line restricts two parallel lines, at `places` along them.

    With `three` and `quota`, they cannot both hold `symbol`. With `sign`, a sign stands between
    their two cells, and `symbol` is 0 for `=` and 1 for `x`. With `twins`, two crossing lines
    must not end the same.
    """

    kind: Literal["three", "quota", "sign", "twins"]
    places: tuple[int, ...]
    symbol: int | None


class Position:
    """A grid that can be filled in place. `shape` and `board` are for the kernel alone."""

    __slots__ = ("board", "rules", "shape")

    def __init__(self, grid: Grid) -> None:
        self.rules, self.shape, self.board = grid.rules, shape_of(grid), pack(grid)

    def grid(self) -> Grid:
        return grid_under(self.rules, cells_text(self.shape, self.board))

    def copy(self) -> "Position":
        twin = copy(self)
        twin.board = self.board[:]
        return twin

    def __getitem__(self, cell: Cell) -> int | None:
        packed = self.board[cell[0]] >> cell[1]
        return 0 if packed & 1 else 1 if packed >> self.shape.cols & 1 else None

    def empty_count(self) -> int:
        return bits.empty_count(self.shape, self.board)

    def put(self, cells: Mapping[Cell, int]) -> None:
        """Fill empty cells."""
        for (row, col), symbol in cells.items():
            bits.put(self.shape, self.board, bits.cell_clue(self.shape, row, col, symbol))

    def propagate(self, techniques: Iterable[str], deadline: Deadline = NO_DEADLINE) -> Line | None:
        """Fill all that the techniques can, and return a line that clashes, if one does."""
        lines = bits.all_lines(self.shape)
        clash = propagate(self.shape, self.board, as_bits(techniques), lines, NONE, deadline)
        return None if clash == NONE else line_at(self.shape, clash)

    def settled(self, technique: str, line: Line) -> dict[Cell, int] | None:
        """What a one-line technique settles. None if it sees that the line has no filling."""
        at = index_of(self.shape, line)
        found = settled_in(self.shape, self.board, as_bits([technique]), at)
        return None if found == bits.CLASH else cells_in(self.shape, at, found)

    def twins(self, line: Line) -> list[Line]:
        """The other finished lines that this line could still copy, if rule 3 is on."""
        twins = bits.twin_lines(self.shape, self.board, index_of(self.shape, line))
        return [line_at(self.shape, at) for at in places(twins)]

    def is_broken(self, line: Line) -> bool:
        """Whether a line breaks a rule as it stands."""
        return shows_break(self.shape, self.board, index_of(self.shape, line))

    def count_fillings(self, line: Line) -> int:
        return fillings_in(self.shape, self.board, index_of(self.shape, line))

    # The rest is for positions in which the one-line techniques have nothing left.

    def refuted(self, deadline: Deadline = NO_DEADLINE) -> Iterator[tuple[Cell, int]]:
        """Each empty cell and symbol that the one-line techniques lead to a clash, row by row."""
        tried = self.board[:]
        while (clue := next_refuted(self.shape, self.board, tried, deadline)) != NONE:
            row, col, symbol = bits.clue_parts(self.shape, clue)
            yield (row, col), symbol

    def two_lines(self) -> Iterator[tuple[Line, Line, dict[Cell, int]]]:
        """Each two lines that settle something together, and the cells that they settle."""
        shape = self.shape
        for first in range(shape.rows + shape.cols):
            for second in two_lines.partners(shape, first):
                found = two_lines.settled_by_two(shape, self.board, first, second)
                if any(found):
                    cells = self._cells_of_two(first, second, found)
                    yield line_at(shape, first), line_at(shape, second), cells

    def limits(self, first: Line, second: Line) -> list[Limit]:
        """All that the crossing lines ask of two parallel lines."""
        shape, board, at = self.shape, self.board, index_of(self.shape, first)
        length = bits.length_of(shape, at)
        three, quota, signs, twins = two_lines.limits_on(shape, board, at, index_of(shape, second))
        limits = [
            Limit("three" if three >> bit & 1 else "quota", (bit % length,), bit // length)
            for bit in places(three | quota)
        ]
        limits += [Limit("sign", (at,), sign) for at, sign in symbols_in(length, signs).items()]
        crossing = {place: board[index_of(shape, first.crossing(place))] for place in places(twins)}
        return limits + [
            Limit("twins", (one, another), None)
            for one in crossing
            for another in crossing
            if one < another and crossing[one] == crossing[another]
        ]

    def settled_within(self, first: Line, second: Line, limits: Iterable[Limit]) -> dict[Cell, int]:
        """The cells that are the same in all pairs of fillings that keep just these limits."""
        at, beside = index_of(self.shape, first), index_of(self.shape, second)
        length = bits.length_of(self.shape, at)
        packed = dict.fromkeys(("three", "quota", "sign", "twins"), 0)
        for kind, where, symbol in limits:
            packed[kind] |= sum(1 << place + (symbol or 0) * length for place in where)
        kept = (packed["three"], packed["quota"], packed["sign"], packed["twins"])
        found = two_lines.settled_within(self.shape, self.board, at, beside, kept)
        return self._cells_of_two(at, beside, found)

    def _cells_of_two(self, first: int, second: int, found: tuple[int, int]) -> dict[Cell, int]:
        """If no pair of fillings is kept, any one cell leads to the clash."""
        if found[0] == bits.CLASH:
            empty = bits.empty_places(bits.length_of(self.shape, first), self.board[first])
            found = (empty & -empty, 0)
        cells = cells_in(self.shape, first, found[0]) | cells_in(self.shape, second, found[1])
        return dict(sorted(cells.items()))
