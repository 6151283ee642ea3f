"""A board that is changed in place, seen in cells and lines."""

from collections.abc import Iterable, Iterator, Mapping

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
)
from binairo_lab.kernel.propagation import propagate
from binairo_lab.kernel.table import as_bits

NO_DEADLINE = Deadline()


class Position:
    """A grid that can be filled in place. `shape` and `board` are for the kernel alone."""

    __slots__ = ("board", "rules", "shape")

    def __init__(self, grid: Grid) -> None:
        self.rules, self.shape, self.board = grid.rules, shape_of(grid), pack(grid)

    def grid(self) -> Grid:
        return grid_under(self.rules, cells_text(self.shape, self.board))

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

    def two_lines(self) -> Iterator[tuple[Line, Line, dict[Cell, int]]]:
        """Each two lines that settle something together, and the cells that they settle.

        The one-line techniques must have nothing left.
        """
        shape = self.shape
        for first in range(shape.rows + shape.cols):
            for second in two_lines.partners(shape, first):
                found = two_lines.settled_by_two(shape, self.board, first, second)
                if any(found):
                    cells = self._cells_of_two(first, second, found)
                    yield line_at(shape, first), line_at(shape, second), cells

    def _cells_of_two(self, first: int, second: int, found: tuple[int, int]) -> dict[Cell, int]:
        """If no pair of fillings is kept, any one cell leads to the clash."""
        if found[0] == bits.CLASH:
            empty = bits.empty_places(bits.length_of(self.shape, first), self.board[first])
            found = (empty & -empty, 0)
        cells = cells_in(self.shape, first, found[0]) | cells_in(self.shape, second, found[1])
        return dict(sorted(cells.items()))
