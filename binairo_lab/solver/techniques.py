"""The techniques that look at one line: rungs 1 to 5, and the book's rule C.

Each takes a line (see `fillings`) and returns the empty places that it settles as zeros and as
ones, or None if it sees that the line has no filling. This is their one definition: grades,
traces and the generator all call it.
"""

from collections.abc import Callable

from binairo_lab.core.rules import quota
from binairo_lab.solver.fillings import Bits, Twins, agreed, empty_places, places, threes

Technique = Callable[[int, int, int, Twins], Bits | None]

NOTHING = (0, 0)


def pair(length: int, zeros: int, ones: int, twins: Twins) -> Bits:
    """Next to two adjacent equal symbols, the empty cell at either end takes the other symbol."""
    empty = empty_places(length, zeros, ones)
    two_zeros, two_ones = zeros & zeros >> 1, ones & ones >> 1
    return (two_ones >> 1 | two_ones << 2) & empty, (two_zeros >> 1 | two_zeros << 2) & empty


def gap(length: int, zeros: int, ones: int, twins: Twins) -> Bits:
    """An empty cell between two equal symbols takes the other symbol."""
    taken = zeros | ones
    return ones << 1 & ones >> 1 & ~taken, zeros << 1 & zeros >> 1 & ~taken


def full_count(length: int, zeros: int, ones: int, twins: Twins) -> Bits:
    """In a line that holds its quota of one symbol, every empty cell takes the other."""
    most = quota(length)
    if ones.bit_count() == most:
        return empty_places(length, zeros, ones), 0
    if zeros.bit_count() == most:
        return 0, empty_places(length, zeros, ones)
    return NOTHING


def twin(length: int, zeros: int, ones: int, twins: Twins) -> Bits:
    """A line one short of each symbol does not take the way that copies a finished line."""
    if twins and zeros.bit_count() == ones.bit_count() == quota(length) - 1:
        empty = empty_places(length, zeros, ones)
        return empty & twins[0], empty & ~twins[0]
    return NOTHING


def one_left(length: int, zeros: int, ones: int, twins: Twins) -> Bits | None:
    """In a line exactly one short of a symbol, each cell that is the same in all its fillings."""
    short = quota(length) - 1
    if ones.bit_count() == short:
        found = _last_of_a_symbol(length, ones, zeros, twins)
        return found and (found[1], found[0])
    if zeros.bit_count() == short:
        return _last_of_a_symbol(length, zeros, ones, tuple([~each for each in twins]))
    return NOTHING


def whole_line(length: int, zeros: int, ones: int, twins: Twins) -> Bits | None:
    """In any line, each cell that is the same in all its fillings."""
    line = agreed(length, zeros, ones, twins)
    return line and (line[0] ^ zeros, line[1] ^ ones)


LINE_TECHNIQUES: dict[str, Technique] = {
    "pair": pair,
    "gap": gap,
    "full-count": full_count,
    "twin": twin,
    "one-left": one_left,
    "whole-line": whole_line,
}

SEE_TWINS = ("twin", "one-left", "whole-line")
"""The techniques that use rule 3. Each settles all that those before it do."""


def _last_of_a_symbol(length: int, mine: int, others: int, twins: Twins) -> Bits | None:
    """What is settled as the symbol, and as the other. A filling is a home for the last one."""
    empty = homes = empty_places(length, mine, others)
    for start in places(threes(others | empty)):
        homes &= 0b111 << start  # or these three would be alike
    two = mine & mine >> 1
    homes &= ~(two >> 1 | two << 2 | mine << 1 & mine >> 1)  # or it would be a third itself
    for each in twins:
        homes &= ~each
    if not homes:
        return None
    return homes if homes.bit_count() == 1 else 0, empty & ~homes
