"""The ways to finish one line.

A line is its length and two sets of places, `zeros` and `ones`, each an integer with bit p set
for place p. `twins` are the finished lines that it may not copy, each given by its ones.
A line of 40 has some 90 million fillings, so only `each_filling` lists them.
"""

from collections.abc import Iterator
from functools import lru_cache

from binairo_lab.core.rules import quota

Bits = tuple[int, int]
"""A line's zeros and its ones."""

Twins = tuple[int, ...]

_DIGIT = 48  # bits for one count in `count_fillings`


def places(bits: int) -> Iterator[int]:
    """The places in a set, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def empty_places(length: int, zeros: int, ones: int) -> int:
    return (1 << length) - 1 & ~(zeros | ones)


def threes(bits: int) -> int:
    """The places at which three neighbours in a set begin."""
    return bits & bits >> 1 & bits >> 2


def is_broken(length: int, zeros: int, ones: int) -> bool:
    """Whether a line shows three alike, is over its quota, or has a place in both sets."""
    most = quota(length)
    return bool(
        zeros & ones
        or threes(zeros)
        or threes(ones)
        or zeros.bit_count() > most
        or ones.bit_count() > most
    )


def as_text(length: int, zeros: int, ones: int) -> str:
    return "".join([".01"[(zeros >> at & 1) + 2 * (ones >> at & 1)] for at in range(length)])


def within_reach(zeros: int, ones: int, twins: Twins) -> Twins:
    """The twins that the line could still become."""
    return tuple([twin for twin in twins if not zeros & twin and not ones & ~twin])


def agreed(length: int, zeros: int, ones: int, twins: Twins = ()) -> Bits | None:
    """The line with each cell written in on which all its fillings agree. None if it has none."""
    line = _agreed_without_twins(length, zeros, ones)
    if line is None or not (twins and (twins := within_reach(*line, twins))):
        return line
    # Split on one empty place. Each twin stays within reach of one half only, so this soon ends.
    halves = [agreed(length, *half, twins) for half in _halves(length, *line)]
    match [half for half in halves if half]:
        case [first, second]:
            return first[0] & second[0], first[1] & second[1]
        case [only]:
            return only
    return None


def each_filling(length: int, zeros: int, ones: int, twins: Twins = ()) -> Iterator[int]:
    """The fillings, each given by its ones, in the order of their text."""
    if line := _agreed_without_twins(length, zeros, ones):
        for half in _halves(length, *line):
            yield from each_filling(length, *half, twins)
        if not empty_places(length, *line) and line[1] not in twins:
            yield line[1]


def count_fillings(length: int, zeros: int, ones: int, twins: Twins = ()) -> int:
    """How many fillings there are."""
    # For each way that a start of the line can end (a lone 0, two 0s, a lone 1, two 1s), a long
    # number whose k-th digit counts the starts with k ones. A shift adds a one to them all.
    lone0, two0, lone1, two1 = 0, 1, 0, 1
    for at in range(length):
        zero = (0, 0) if ones >> at & 1 else (lone1 + two1, lone0)
        one = (0, 0) if zeros >> at & 1 else (lone0 + two0 << _DIGIT, lone1 << _DIGIT)
        (lone0, two0), (lone1, two1) = zero, one
    ways = (lone0 + two0 + lone1 + two1 >> _DIGIT * quota(length)) % (1 << _DIGIT)
    return ways - len(within_reach(zeros, ones, twins))


def _halves(length: int, zeros: int, ones: int) -> list[Bits]:
    """The line with a zero, and with a one, in its first empty place."""
    empty = empty_places(length, zeros, ones)
    first = empty & -empty
    return [(zeros | first, ones), (zeros, ones | first)] if empty else []


@lru_cache(maxsize=1 << 14)
def _agreed_without_twins(length: int, zeros: int, ones: int) -> Bits | None:
    # Forwards: for each way that a start of the line can end, the set of its possible numbers
    # of ones, as bits. A shift adds a one to them all.
    lone0, two0, lone1, two1 = 0, 1, 0, 1
    starts = []
    bit = 1
    for _ in range(length):
        if ones & bit:
            lone0, two0, lone1, two1 = 0, 0, (lone0 | two0) << 1, lone1 << 1
        elif zeros & bit:
            lone0, two0, lone1, two1 = lone1 | two1, lone0, 0, 0
        else:
            lone0, two0, lone1, two1 = lone1 | two1, lone0, (lone0 | two0) << 1, lone1 << 1
        starts.append((lone0, two0, lone1, two1))
        bit <<= 1
    lone0 = two0 = lone1 = two1 = 1 << quota(length)
    # Backwards: keep the starts that can go on to end exactly at the quota.
    for a, b, c, d in reversed(starts):
        bit >>= 1
        lone0, two0, lone1, two1 = lone0 & a, two0 & b, lone1 & c, two1 & d
        if not (lone0 or two0):
            ones |= bit
        if not (lone1 or two1):
            zeros |= bit
        lone0, two0, lone1, two1 = two0 | lone1 >> 1, lone1 >> 1, lone0 | two1 >> 1, lone0
    return None if zeros & ones else (zeros, ones)
