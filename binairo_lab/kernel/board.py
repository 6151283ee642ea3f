"""The bit layout.

A *packed* line is one integer: bit `p` is set if place `p` holds a 0, and bit `length + p` if it
holds a 1. A line's signs are packed likewise: `=` after place `p` in the low half, and `x` in the
high half. A *board* is a list of all packed lines, rows first, and then all their signs. A line
is known by its index `at` in that list, and a set of lines is an integer with a bit for each.
A *clue* is one bit of a board, as `index << 7 | bit`: a symbol in a cell of a row, or a sign.
"""

from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.memory import Ints

CLASH = -1
"""In place of a packed line: the line cannot be finished. All bits are set, so `|` keeps it."""


class Shape(NamedTuple):
    """The rules without the signs, which are clues and so belong to the board."""

    rows: int
    cols: int
    distinct: bool


def lowest(bits: int) -> int:
    """The index of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


def halves(length: int, packed: int) -> tuple[int, int]:
    """A packed line's zeros and ones, or its `=` and `x` signs, each as a set of places."""
    return packed & (1 << length) - 1, packed >> length


def swapped(length: int, packed: int) -> int:
    """The other symbol at each place."""
    return packed >> length | (packed & (1 << length) - 1) << length


def both(length: int, places: int) -> int:
    """Both symbols at each of some places."""
    return places | places << length


def empty_places(length: int, line: int) -> int:
    return (1 << length) - 1 & ~(line | line >> length)


def threes(places: int) -> int:
    """Where three neighbours in a set of places begin."""
    return places & places >> 1 & places >> 2


def is_broken(length: int, line: int, signs: int) -> bool:
    """Whether a line shows three alike, is over its quota, breaks a sign or has a cell twice."""
    zeros, ones = line & (1 << length) - 1, line >> length
    faults = zeros & ones | zeros & zeros >> 1 & zeros >> 2 | ones & ones >> 1 & ones >> 2
    if signs:
        faults |= signs & (zeros & ones >> 1 | ones & zeros >> 1)
        faults |= signs >> length & (zeros & zeros >> 1 | ones & ones >> 1)
    return faults != 0 or max(zeros.bit_count(), ones.bit_count()) > length >> 1


def length_of(shape: Shape, at: int) -> int:
    return shape.cols if at < shape.rows else shape.rows


def signs_of(shape: Shape, board: Ints, at: int) -> int:
    return board[shape.rows + shape.cols + at]


def parallel_to(shape: Shape, at: int) -> tuple[int, int]:
    """The start and the stop of the lines of the same direction."""
    return (0, shape.rows) if at < shape.rows else (shape.rows, shape.rows + shape.cols)


def all_lines(shape: Shape) -> int:
    return (1 << shape.rows + shape.cols) - 1


def board_size(shape: Shape) -> int:
    return 2 * (shape.rows + shape.cols)


def empty_count(shape: Shape, board: Ints) -> int:
    count = shape.rows * shape.cols
    for row in range(shape.rows):
        count -= board[row].bit_count()
    return count


def twin_lines(shape: Shape, board: Ints, at: int) -> int:
    """The other finished lines that this line could still copy, if rule 3 is on."""
    twins, line, length = 0, board[at], length_of(shape, at)
    if shape.distinct:
        start, stop = parallel_to(shape, at)
        for other in range(start, stop):
            if board[other] & line == line and board[other].bit_count() == length:
                twins |= 1 << other
    return twins & ~(1 << at)


def write(shape: Shape, board: Ints, at: int, found: int) -> int:
    """Write packed symbols into a line and those that cross it. Returns the crossing lines."""
    rows, cols, _ = shape
    length, first, bit, height = (
        (cols, rows, 1 << at, rows) if at < rows else (rows, 0, 1 << at - rows, cols)
    )
    board[at] |= found
    crossing = ((found | found >> length) & (1 << length) - 1) << first
    while found:
        place = found.bit_length() - 1
        found ^= 1 << place
        if place < length:
            board[first + place] |= bit
        else:
            board[first + place - length] |= bit << height
    return crossing


def fill(shape: Shape, board: Ints, ones: Ints, first: int) -> None:
    """Make the board a full grid, from the ones of each parallel line from `first` on."""
    for at in range(len(board)):
        board[at] = 0
    length = length_of(shape, first)
    for at in range(len(ones)):
        write(shape, board, first + at, ones[at] << length | ~ones[at] & (1 << length) - 1)


def read_cells(shape: Shape, cells: bytes, board: Ints, deadline: Deadline) -> None:
    """Write the cells of a grid's text into an empty board."""
    rows, cols, _ = shape
    for row in range(rows):
        for col in range(cols):
            symbol = cells[row * cols + col] - 48  # the code of "0"; that of the dot is lower
            board[row] |= (symbol >= 0) << col + (symbol & 1) * cols
            board[rows + col] |= (symbol >= 0) << row + (symbol & 1) * rows


def cell_clue(shape: Shape, at: int, place: int, symbol: int) -> int:
    """A symbol at a place of a row or a column."""
    row, col = (at, place) if at < shape.rows else (place, at - shape.rows)
    return row << 7 | col + symbol * shape.cols


def sign_clue(shape: Shape, at: int, place: int, differ: int) -> int:
    """The sign after a place of a line: `x` if `differ` is 1, and `=` if it is 0."""
    return shape.rows + shape.cols + at << 7 | place + differ * length_of(shape, at)


def is_sign(shape: Shape, clue: int) -> bool:
    return clue >> 7 >= shape.rows


def clue_parts(shape: Shape, clue: int) -> tuple[int, int, int]:
    """A clue's line, its place, and its symbol or its `differ`."""
    at, bit = clue >> 7, clue & 127
    if at >= shape.rows:
        at -= shape.rows + shape.cols
    length = length_of(shape, at)
    return (at, bit, 0) if bit < length else (at, bit - length, 1)


def opposite(shape: Shape, clue: int) -> int:
    """The other symbol in the same cell, or the other sign on the same edge."""
    at, _, value = clue_parts(shape, clue)
    return clue + (1 - 2 * value) * length_of(shape, at)


def holds(board: Ints, clue: int) -> bool:
    return board[clue >> 7] >> (clue & 127) & 1 != 0


def is_settled(shape: Shape, board: Ints, clue: int) -> bool:
    """Whether a clue's cell is filled, or both cells of a sign."""
    if clue >> 7 < shape.rows:
        line, bit = board[clue >> 7], clue & 127
        return (line | line >> shape.cols) >> bit % shape.cols & 1 != 0
    at, place, _ = clue_parts(shape, clue)
    return not empty_places(length_of(shape, at), board[at]) >> place & 3


def put(shape: Shape, board: Ints, clue: int) -> int:
    """Add a clue, and return the lines that it changes."""
    rows, cols, _ = shape
    index, bit = clue >> 7, clue & 127
    board[index] |= 1 << bit
    if index >= rows:
        return 1 << index - rows - cols
    column, height = (rows + bit, 0) if bit < cols else (rows + bit - cols, rows)
    board[column] |= 1 << index + height
    return 1 << index | 1 << column
