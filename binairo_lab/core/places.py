"""Cells and lines, and their names. Indexes count from 0 and names from 1."""

from typing import Literal, NamedTuple

Cell = tuple[int, int]
"""A row and a column."""

Direction = Literal["row", "column"]


def cell_name(cell: Cell) -> str:
    """`r5c3` for (4, 2)."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


class Line(NamedTuple):
    """A row or a column. A place is an index along it."""

    direction: Direction
    at: int

    def __str__(self) -> str:
        return f"{self.direction} {self.at + 1}"

    def cell(self, place: int) -> Cell:
        return (self.at, place) if self.direction == "row" else (place, self.at)

    def place(self, cell: Cell) -> int:
        """Where along this line a cell lies."""
        return cell[1] if self.direction == "row" else cell[0]

    def crossing(self, place: int) -> "Line":
        """The line that crosses this one at a place."""
        return Line("column" if self.direction == "row" else "row", place)


def lines_through(cell: Cell) -> tuple[Line, Line]:
    """A cell's row and its column."""
    return Line("row", cell[0]), Line("column", cell[1])
