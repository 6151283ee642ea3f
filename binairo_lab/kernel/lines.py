"""The one-line techniques on a board: what they settle in one line, and all that follows."""

from functools import lru_cache

from binairo_lab.kernel.board import (
    CLASH,
    Shape,
    both,
    empty_places,
    is_broken,
    length_of,
    lowest,
    parallel_to,
    signs_of,
    swapped,
    twin_lines,
    write,
)
from binairo_lab.kernel.fillings import count_fillings
from binairo_lab.kernel.memory import NONE, Ints, scratch
from binairo_lab.kernel.table import CONSTRAINTS, LINE_TECHNIQUES, SEE_TWINS, WHOLE_LINE, find


def settled_in(shape: Shape, board: Ints, techniques: int, at: int) -> int:
    """What some one-line techniques settle in one line as it stands, packed, or CLASH."""
    length, signs = length_of(shape, at), signs_of(shape, board, at)
    lines = twin_lines(shape, board, at) if techniques & SEE_TWINS else 0
    if not lines:
        return _settled(techniques, length, board[at], signs)
    twins = scratch(lines.bit_count())
    _gather(board, lines, twins)
    return find(techniques, length, board[at], signs, twins)


def settled_alone(shape: Shape, board: Ints, at: int) -> int:
    """What `whole-line` settles in a line that could copy no other, packed, or CLASH."""
    count, length = shape.rows + shape.cols, shape.cols if at < shape.rows else shape.rows
    return _outcome(LINE_TECHNIQUES, length, board[at], board[count + at])


def fillings_in(shape: Shape, board: Ints, at: int) -> int:
    """How many fillings one line has."""
    lines = twin_lines(shape, board, at)
    twins = scratch(lines.bit_count())
    _gather(board, lines, twins)
    return count_fillings(length_of(shape, at), board[at], signs_of(shape, board, at), twins)


def shows_break(shape: Shape, board: Ints, at: int) -> bool:
    """Whether a line breaks a rule as it stands."""
    length = length_of(shape, at)
    if is_broken(length, board[at], signs_of(shape, board, at)):
        return True
    return board[at].bit_count() == length and twin_lines(shape, board, at) != 0


def barred_in(shape: Shape, board: Ints, at: int) -> int:
    """The symbols that would at once break a rule in this line, packed."""
    length, line = length_of(shape, at), board[at]
    barred = swapped(length, settled_in(shape, board, CONSTRAINTS, at))
    twins = twin_lines(shape, board, at) if line.bit_count() == length - 1 else 0
    if twins:
        barred |= board[lowest(twins)]
    return barred & both(length, empty_places(length, line))


def follow_lines(shape: Shape, board: Ints, techniques: int, changed: int) -> int:
    """Fill all that the one-line techniques can. Returns a line that clashes, or NONE.

    Where they end does not depend on their order, so only the lines that `changed` since the
    last call are looked at, and then those that they change.
    """
    rows, cols, distinct = shape
    techniques &= LINE_TECHNIQUES
    seeing_twins = techniques & SEE_TWINS
    if seeing_twins:  # each of these settles all that those before it do
        seeing_twins = 1 << seeing_twins.bit_length() - 1
    touched = suspects = 0
    while changed:
        at = changed.bit_length() - 1
        changed ^= 1 << at
        touched |= 1 << at
        found = _outcome(
            techniques, cols if at < rows else rows, board[at], board[rows + cols + at]
        )
        if found:
            if found == CLASH:
                return at
            changed |= write(shape, board, at, found)
        if distinct and not changed:  # rule 3 is dearer, so it waits for the rest
            suspects, touched = suspects | with_twins(shape, board, touched), 0
            while suspects and not changed:
                at = suspects.bit_length() - 1
                suspects ^= 1 << at
                if board[at].bit_count() == length_of(shape, at):
                    found = CLASH if twin_lines(shape, board, at) else 0
                else:
                    found = settled_in(shape, board, seeing_twins, at)
                if found == CLASH:
                    return at
                if found:
                    changed = write(shape, board, at, found) | 1 << at
    return NONE


@lru_cache(maxsize=1 << 16)
def _settled(techniques: int, length: int, line: int, signs: int) -> int:
    return find(techniques, length, line, signs, scratch(0))


@lru_cache(maxsize=1 << 17)
def _outcome(techniques: int, length: int, line: int, signs: int) -> int:
    """All that the techniques settle in one line, again and again, without rule 3."""
    if techniques & WHOLE_LINE:  # it settles at once all that the others do
        return find(WHOLE_LINE, length, line, signs, scratch(0))
    after = line
    while after != CLASH and not is_broken(length, after, signs):
        found = find(techniques, length, after, signs, scratch(0))
        if not found:
            return after ^ line
        after |= found
    return CLASH


def with_twins(shape: Shape, board: Ints, touched: int) -> int:
    """The lines that could copy a finished line, where one of the two is among the `touched`."""
    rows, cols, _ = shape
    lines = 0
    for start, stop, length in (0, rows, cols), (rows, rows + cols, rows):
        parallel = (1 << stop) - (1 << start)
        for twin in range(start, stop):
            if board[twin].bit_count() == length:
                outside = ~board[twin]
                rest = parallel ^ 1 << twin if touched >> twin & 1 else parallel & touched
                while rest:
                    at = rest.bit_length() - 1
                    rest ^= 1 << at
                    if not board[at] & outside:
                        lines |= 1 << at
    return lines


def affected_by(shape: Shape, board: Ints, changed: int) -> int:
    """The `changed` lines, and those that could copy one of them now that it is finished."""
    lines = changed
    while changed and shape.distinct:
        at = lowest(changed)
        changed &= changed - 1
        if board[at].bit_count() == length_of(shape, at):
            start, stop = parallel_to(shape, at)
            for other in range(start, stop):
                lines |= (board[other] & board[at] == board[other]) << other
    return lines


def _gather(board: Ints, lines: int, packed: Ints) -> None:
    for index in range(len(packed)):
        packed[index] = board[lowest(lines)]
        lines &= lines - 1
