"""A board that is changed in place, seen in cells and lines."""

from collections.abc import Iterable, Iterator, Mapping

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid, grid_under
from binairo_lab.core.places import Cell, Line
from binairo_lab.kernel import board as bits
from binairo_lab.kernel import two_lines
from binairo_lab.kernel.lines import affected_by, fillings_in, settled_in, shows_break
from binairo_lab.kernel.memory import NONE
from binairo_lab.kernel.packing import (
    cells_in,
    cells_text,
    index_of,
    line_at,
    line_text,
    pack,
    places,
    shape_of,
)
from binairo_lab.kernel.propagation import propagate
from binairo_lab.kernel.table import BITS, as_bits

NO_DEADLINE = Deadline()


class Position:
    """A grid that can be filled in place. `shape` and `board` are for the kernel alone."""

    def __init__(self, grid: Grid) -> None:
        self.rules, self.shape, self.board = grid.rules, shape_of(grid), pack(grid)

    def grid(self) -> Grid:
        return grid_under(self.rules, cells_text(self.shape, self.board))

    def line_text(self, line: Line) -> str:
        at = index_of(self.shape, line)
        return line_text(bits.length_of(self.shape, at), self.board[at])

    def empty_count(self) -> int:
        return bits.empty_count(self.shape, self.board)

    def put(self, cells: Mapping[Cell, int]) -> list[Line]:
        """Fill empty cells. Returns the lines in which a one-line technique may now see more."""
        return [line_at(self.shape, at) for at in places(self._put(cells))]

    def propagate(self, techniques: Iterable[str], deadline: Deadline = NO_DEADLINE) -> Line | None:
        """Fill all that the techniques can, and return a line that clashes, if one does."""
        lines = bits.all_lines(self.shape)
        clash = propagate(self.shape, self.board, as_bits(techniques), lines, NONE, deadline)
        return None if clash == NONE else line_at(self.shape, clash)

    def settled(self, technique: str, line: Line) -> dict[Cell, int] | None:
        """What a one-line technique settles. None if it sees that the line has no filling."""
        at = index_of(self.shape, line)
        found = settled_in(self.shape, self.board, BITS[technique], at)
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

    def two_lines(self) -> Iterator[tuple[Line, Line, dict[Cell, int]]]:
        """Each two lines that settle something together, and the cells that they settle.

        The one-line techniques must have nothing left.
        """
        shape = self.shape
        for first in range(shape.rows + shape.cols):
            for second in two_lines.partners(shape, first):
                in_first, in_second = two_lines.steps_by_two(shape, self.board, first, second)
                if cells := cells_in(shape, first, in_first) | cells_in(shape, second, in_second):
                    yield line_at(shape, first), line_at(shape, second), cells

    def _put(self, cells: Mapping[Cell, int]) -> int:
        changed = 0
        for (row, col), symbol in cells.items():
            clue = bits.cell_clue(self.shape, row, col, symbol)
            changed |= bits.put(self.shape, self.board, clue)
        return affected_by(self.shape, self.board, changed)
