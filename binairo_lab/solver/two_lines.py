"""Rung 6: what two parallel lines, 1 or 2 apart, settle together.

It is tried only where rungs 1 to 5 have nothing left. No single cell breaks a rule there, so a
crossing line can object in just two ways, which are its *limits*: it cannot take two equal
symbols, or it must not end the same as another crossing line. Nor does it matter there that the
two lines must differ: a filling that meets no limit has at least two partners, and any other
differs from its partners at that limit.

The pairs of fillings are never listed. What the two cells at one place may still hold is four
bits, one for each of 00, 10, 01 and 11, and *options* are those for all places in one integer.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from binairo_lab.core.places import Cell
from binairo_lab.core.rules import quota
from binairo_lab.solver.fillings import empty_places, places
from binairo_lab.solver.position import Position

_ANY = 0b1111
_HOLDING = ((0b0101, 0b1010), (0b0011, 0b1100))  # [first line or second][symbol]
_BOTH = (0b0001, 0b1000)  # [symbol]
_UNLIKE = (0b0010, 0b0100)

# The last two places of both lines are a state; this is the state after each further option.
_NEXT = [
    [
        (option, last << 2 | option)
        for option in range(4)
        if (earlier ^ last) | (last ^ option) == 0b11  # neither line gets three alike
    ]
    for earlier in range(4)
    for last in range(4)
]


class Limit(NamedTuple):
    """At one place the two lines cannot both hold `symbol`; or, for twins, two places differ."""

    kind: Literal["three", "quota", "twins"]
    places: tuple[int, ...]
    symbol: int | None


def settled_pairs(position: Position) -> Iterator[tuple[int, int, dict[Cell, int]]]:
    """Each two lines that settle something, and the cells that they settle."""
    directions = position.shape.directions
    for parallel, crossing in (directions, directions[::-1]):
        short = _one_short(position, crossing)
        for first in parallel:
            for second in range(first + 1, min(first + 3, parallel.stop)):
                limits = _limits(position, first, second, short)
                # A limit at one place alone always leaves each filling a partner.
                if len({at for limit in limits for at in limit.places}) > 1 and (
                    cells := settled(position, first, second, limits)
                ):
                    yield first, second, cells


def limits_on(position: Position, first: int, second: int) -> list[Limit]:
    crossing = position.shape.directions[first < position.shape.rows]
    return _limits(position, first, second, _one_short(position, crossing))


def settled(position: Position, first: int, second: int, limits: list[Limit]) -> dict[Cell, int]:
    """The empty cells that are the same in all pairs of fillings within the limits.

    If there is no such pair the puzzle has no solution, and any one cell leads to the clash.
    """
    length = position.shape.lengths[first]
    everything = (1 << 4 * length) - 1
    options, banned = everything, []
    for side, line in enumerate((first, second)):
        options &= _holding(side, *position.bits(line))
        banned += [_holding(side, length, ~twin, twin) for twin in position.twins(line)]
    for limit in limits:
        if limit.symbol is not None:
            options &= ~(_BOTH[limit.symbol] << 4 * limit.places[0])
        else:
            banned += [
                everything & ~sum((_ANY ^ option) << 4 * at for at in limit.places)
                for option in _UNLIKE
            ]
    kept = _kept(length, options, banned, 0)
    cells = {
        position.shape.names[line].cell(at): symbol
        for side, line in enumerate((first, second))
        for at in places(empty_places(*position.bits(line)))
        for symbol in (0, 1)
        if not kept >> 4 * at & _HOLDING[side][1 - symbol]
    }
    return dict(sorted(cells.items())[: None if kept else 1])


def _one_short(position: Position, lines: range) -> list[int]:
    """For each symbol, the set of these lines that need just one more."""
    short = [0, 0]
    for at, line in enumerate(lines):
        length, *held = position.bits(line)
        for symbol in (0, 1):
            short[symbol] |= (held[symbol].bit_count() == quota(length) - 1) << at
    return short


def _limits(position: Position, first: int, second: int, short: list[int]) -> list[Limit]:
    shape, lines = position.shape, position.lines
    length, both = shape.lengths[first], lines[first] | lines[second]
    empty = empty_places(length, both, both >> length)
    if empty.bit_count() < 2:
        return []
    parallel = shape.directions[first >= shape.rows]
    thirds = 0
    for line in (first - 1, second + 1) if second == first + 1 else (first + 1,):
        thirds |= lines[line] if line in parallel else 0
    limits = []
    for symbol in (0, 1):
        three = thirds >> symbol * length & empty
        for at in places(three | short[symbol] & empty):
            limits.append(Limit("three" if three >> at & 1 else "quota", (at,), symbol))
    if shape.distinct and (finishing := empty & short[0] & short[1]):
        crossing = shape.directions[first < shape.rows]
        for one, another in combinations(places(finishing), 2):
            if lines[crossing[one]] == lines[crossing[another]]:
                limits.append(Limit("twins", (one, another), None))
    return limits


def _holding(side: int, length: int, zeros: int, ones: int) -> int:
    """The options in which the first or the second line holds these zeros and ones."""
    options = (1 << 4 * length) - 1
    for at in places((zeros | ones) & (1 << length) - 1):
        options &= ~(_HOLDING[side][zeros >> at & 1] << 4 * at)
    return options


def _kept(length: int, options: int, banned: list[int], known: int) -> int:
    """`known`, and the options of each pair that does not lie wholly within a banned set."""
    options = _within_rules(length, options)
    if not options & ~known:
        return known
    banned = [
        ban for ban in banned if all((ban & options) >> 4 * at & _ANY for at in range(length))
    ]
    if not banned:
        return known | options
    escapes = min((options & ~ban for ban in banned), key=int.bit_count)
    if not escapes:
        return known
    # Split at one place: the pairs that escape the ban there, and those that have yet to.
    place = _ANY << next(places(escapes)) // 4 * 4
    known = _kept(length, options & (escapes | ~place), banned, known)
    return _kept(length, options & ~(escapes & place), banned, known)


@lru_cache(maxsize=1 << 13)
def _within_rules(length: int, options: int) -> int:
    """The options used by some pair of lines that both keep rules 1 and 2."""
    # For each state, the possible numbers of ones in the two lines are a table of bits.
    shifts = (0, 1, length + 1, length + 2)
    reached = {(x ^ 3) << 2 | x: 1 << shifts[x] for x in range(4) if options >> x & 1}
    moves = []
    for at in range(1, length):
        here = options >> 4 * at
        after: dict[int, int] = {}
        made = []
        for state, counts in reached.items():
            for option, following in _NEXT[state]:
                if here >> option & 1:
                    after[following] = after.get(following, 0) | counts << shifts[option]
                    made.append((state, counts, option, following))
        moves.append(made)
        reached = after
    # Backwards from both quotas, keeping the moves that lead there.
    alive = [1 << quota(length) * shifts[3]] * 16
    kept = 0
    for made in reversed(moves):
        before = [0] * 16
        for state, counts, option, following in made:
            if counts := counts & alive[following] >> shifts[option]:
                before[state] |= counts
                kept |= 1 << option
        alive, kept = before, kept << 4
    return kept | sum(1 << (state & 3) for state in range(16) if alive[state])
