"""Nearly uniform full grids of any size, by stirring one.

A move takes two parallel lines, lists every way to swap cells between them that keeps rules 1 and
2, and picks one at random. It is undone if it makes twins. Each move is as likely as its reverse,
so this Markov chain leaves the uniform distribution as it is, and wears a bias down. That it
reaches every grid is not proved, so what remains of the bias is measured.

A finished line is just the set of its ones here.
"""

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import Shape, fill, lowest
from binairo_lab.kernel.chance import below
from binairo_lab.kernel.memory import Ints, scratch


def stir(shape: Shape, board: Ints, sweeps: int, rng: Ints, deadline: Deadline) -> None:
    """A sweep moves each two lines that are 1 or 2 apart. A random symmetry comes last."""
    rows, cols = scratch(shape.rows), scratch(shape.cols)
    for at in range(shape.rows):
        rows[at] = board[at] >> shape.cols
    for at in range(shape.cols):
        cols[at] = board[shape.rows + at] >> shape.rows
    for _ in range(sweeps):
        _sweep(rows, cols, shape.distinct, rng, deadline)
        _sweep(cols, rows, shape.distinct, rng, deadline)
    turned, symmetry = scratch(shape.rows), below(rng, 16)
    for at in range(shape.rows):
        row, mirrored = rows[shape.rows - 1 - at if symmetry & 1 else at], 0
        for place in range(shape.cols):
            mirrored = mirrored << 1 | row >> place & 1
        turned[at] = (mirrored if symmetry & 2 else row) ^ (symmetry >> 2 & 1) * (
            (1 << shape.cols) - 1
        )
    fill(shape, board, turned, shape.rows if symmetry & 8 and shape.rows == shape.cols else 0)


def has_twins(lines: Ints) -> bool:
    for at in range(len(lines)):
        for earlier in range(at):
            if lines[earlier] == lines[at]:
                return True
    return False


def _sweep(lines: Ints, crossing: Ints, distinct: bool, rng: Ints, deadline: Deadline) -> None:
    for apart in 1, 2:
        for first in range(len(lines) - apart):
            second = first + apart
            free = (lines[first] ^ lines[second]) & ~_blocked(lines, first, second)
            swap = _random_swap(len(crossing), lines[first], lines[second], free, rng, deadline)
            if swap:
                _swap(lines, crossing, first, second, swap)
                if distinct and (has_twins(lines) or has_twins(crossing)):
                    _swap(lines, crossing, first, second, swap)


def _swap(lines: Ints, crossing: Ints, first: int, second: int, swap: int) -> None:
    lines[first] ^= swap
    lines[second] ^= swap
    while swap:
        crossing[lowest(swap)] ^= 1 << first | 1 << second
        swap &= swap - 1


def _random_swap(
    length: int, first: int, second: int, free: int, rng: Ints, deadline: Deadline
) -> int:
    """One of the sets of `free` places at which two lines can trade cells, the empty set too."""
    untried = scratch(2 * length + 2)  # each a swap so far, and the places still free
    untried[0], untried[1], top = 0, free, 2
    chosen = count = 0
    while top:
        top -= 2
        swap, free = untried[top], untried[top + 1]
        # No later choice can mend three alike that end before the next free place.
        ends = ((free & -free if free else 1 << length) - 1) >> 2
        if (_alike(first ^ swap) | _alike(second ^ swap)) & ends:
            continue
        if free:
            untried[top + 2], untried[top + 3] = swap | free & -free, free & free - 1
            untried[top + 1], top = free & free - 1, top + 4
        elif (first ^ swap).bit_count() == first.bit_count():
            count += 1
            if count & 63 == 1:  # two long lines may have a great many
                deadline.check()
            if count == 1 or not below(rng, count):
                chosen = swap
    return chosen


def _alike(line: int) -> int:
    """The places at which three alike begin, and some past the line's end."""
    return ~(line ^ line >> 1 | line ^ line >> 2)


def _blocked(lines: Ints, first: int, second: int) -> int:
    """The places at which the trade would put three alike in the crossing line."""
    lines[first], lines[second] = lines[second], lines[first]
    blocked = 0
    for at in range(max(0, first - 2), min(second + 1, len(lines) - 2)):
        blocked |= ~(lines[at] ^ lines[at + 1] | lines[at] ^ lines[at + 2])
    lines[first], lines[second] = lines[second], lines[first]
    return blocked
