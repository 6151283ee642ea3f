"""A grid as the techniques see it: every row and column as bits, changed in place."""

from functools import cache

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line
from binairo_lab.solver.fillings import Bits, Twins, as_text, places

_ZEROS = str.maketrans("01.", "100")
_ONES = str.maketrans("01.", "010")


class Shape:
    """What all positions of one size share. Lines are numbered rows first, then columns."""

    def __init__(self, rows: int, cols: int, distinct: bool) -> None:
        self.rows, self.cols, self.distinct = rows, cols, distinct
        self.names = [Line("row", at) for at in range(rows)]
        self.names += [Line("column", at) for at in range(cols)]
        self.numbers = {name: line for line, name in enumerate(self.names)}
        self.lengths = [cols] * rows + [rows] * cols
        self.directions = (range(rows), range(rows, rows + cols))
        # For each bit of each line: the crossing line, and the same cell and symbol as its bit.
        self.crossings = [
            [
                (self.numbers[name.crossing(place)], 1 << name.at + symbol * (rows + cols - length))
                for symbol in (0, 1)
                for place in range(length)
            ]
            for name, length in zip(self.names, self.lengths, strict=True)
        ]


shape_of = cache(Shape)


class Position:
    """Each of `lines` is one integer: the line's zeros, and above them its ones."""

    __slots__ = ("lines", "shape")

    def __init__(self, shape: Shape, lines: list[int] | None = None) -> None:
        self.shape = shape
        self.lines = lines or [0] * len(shape.names)

    @classmethod
    def of(cls, grid: Grid) -> "Position":
        shape = shape_of(grid.rows, grid.cols, grid.distinct)
        texts = [grid.line_text(name)[::-1] for name in shape.names]
        return cls(
            shape, [int(text.translate(_ONES) + text.translate(_ZEROS), 2) for text in texts]
        )

    def grid(self) -> Grid:
        shape = self.shape
        cells = "".join([as_text(*self.bits(row)) for row in range(shape.rows)])
        return Grid(shape.rows, shape.cols, cells, distinct=shape.distinct)

    def copy(self) -> "Position":
        return Position(self.shape, self.lines[:])

    def bits(self, line: int) -> tuple[int, int, int]:
        """A line's length, zeros and ones."""
        length, packed = self.shape.lengths[line], self.lines[line]
        return length, packed & (1 << length) - 1, packed >> length

    def twins(self, line: int) -> Twins:
        """The ones of each other finished line that this line could still copy."""
        length = self.shape.lengths[line]
        return tuple([self.lines[each] >> length for each in self.twin_lines(line)])

    def twin_lines(self, line: int) -> list[int]:
        shape, lines = self.shape, self.lines
        length, packed = shape.lengths[line], lines[line]
        return [
            each
            for each in (shape.directions[line >= shape.rows] if shape.distinct else ())
            if lines[each] & packed == packed and lines[each].bit_count() == length and each != line
        ]

    def empty_count(self) -> int:
        shape = self.shape
        return shape.rows * shape.cols - sum(map(int.bit_count, self.lines[: shape.rows]))

    def empties(self) -> list[Cell]:
        """The empty cells, in reading order."""
        cols = self.shape.cols
        return [
            (row, col)
            for row, packed in enumerate(self.lines[: self.shape.rows])
            for col in places(~(packed | packed >> cols) & (1 << cols) - 1)
        ]

    def is_empty(self, cell: Cell) -> bool:
        packed = self.lines[cell[0]] >> cell[1]
        return not (packed | packed >> self.shape.cols) & 1

    def holds(self, cell: Cell, symbol: int) -> bool:
        return bool(self.lines[cell[0]] >> cell[1] + symbol * self.shape.cols & 1)

    def put(self, cell: Cell, symbol: int) -> set[int]:
        """Fill an empty cell, and return its two lines."""
        row, col = cell
        at = col + symbol * self.shape.cols
        column, bit = self.shape.crossings[row][at]
        self.lines[row] |= 1 << at
        self.lines[column] |= bit
        return {row, column}

    def put_all(self, cells: dict[Cell, int]) -> set[int]:
        """Fill empty cells, and return their lines."""
        return {line for cell, symbol in cells.items() for line in self.put(cell, symbol)}

    def cells(self, line: int, found: Bits) -> dict[Cell, int]:
        """Zeros and ones of a line as cells and their symbols, in reading order."""
        name = self.shape.names[line]
        return {name.cell(at): found[1] >> at & 1 for at in places(found[0] | found[1])}
