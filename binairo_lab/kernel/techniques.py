"""The techniques that look at one line. This is their one definition.

Each takes a line's length, the packed line, its packed signs, and the finished lines that it could
still copy. It returns the symbols that it settles in empty places, packed, or CLASH if it sees
that the line has no filling.
"""

from binairo_lab.kernel.board import CLASH, both, empty_places, halves, swapped, threes
from binairo_lab.kernel.fillings import supports_without
from binairo_lab.kernel.memory import Ints


def sign(length: int, line: int, signs: int, twins: Ints) -> int:
    """One cell of a sign is filled, and so the other is settled."""
    zeros, ones = halves(length, line)
    same, differ = halves(length, signs)
    to_zero = _across(zeros, same) | _across(ones, differ)
    to_one = _across(ones, same) | _across(zeros, differ)
    return _where_empty(length, line, to_zero, to_one)


def pair(length: int, line: int, signs: int, twins: Ints) -> int:
    """Next to two adjacent equal symbols, the empty cell at either end takes the other symbol."""
    zeros, ones = halves(length, line)
    return _where_empty(length, line, _ends(ones & ones >> 1), _ends(zeros & zeros >> 1))


def gap(length: int, line: int, signs: int, twins: Ints) -> int:
    """An empty cell between two equal symbols takes the other symbol."""
    zeros, ones = halves(length, line)
    return _where_empty(length, line, ones << 1 & ones >> 1, zeros << 1 & zeros >> 1)


def equal_pair(length: int, line: int, signs: int, twins: Ints) -> int:
    """Two empty cells joined by `=` both differ from a filled cell next to them."""
    zeros, ones = halves(length, line)
    empty = empty_places(length, line)
    joined = signs & empty & empty >> 1
    to_zero, to_one = joined & (ones << 1 | ones >> 2), joined & (zeros << 1 | zeros >> 2)
    return to_zero | to_zero << 1 | (to_one | to_one << 1) << length


def full_count(length: int, line: int, signs: int, twins: Ints) -> int:
    """In a line that holds its quota of one symbol, every empty cell takes the other."""
    zeros, ones = halves(length, line)
    if ones.bit_count() == length >> 1:
        return empty_places(length, line)
    if zeros.bit_count() == length >> 1:
        return empty_places(length, line) << length
    return 0


def twin(length: int, line: int, signs: int, twins: Ints) -> int:
    """A line one short of each symbol does not take the way that copies a finished line."""
    zeros, ones = halves(length, line)
    if len(twins) and zeros.bit_count() == ones.bit_count() == (length >> 1) - 1:
        return swapped(length, twins[0] & ~line)
    return 0


def one_left(length: int, line: int, signs: int, twins: Ints) -> int:
    """In a line exactly one short of a symbol, each cell that is the same in all its fillings."""
    zeros, ones = halves(length, line)
    short = (length >> 1) - 1
    if zeros.bit_count() != short and ones.bit_count() != short:
        return 0
    shift = length if ones.bit_count() == short else 0
    empty = empty_places(length, line)
    # Each filling is fixed by where the last symbol goes.
    places = _places_for_last(length, ones if shift else zeros, empty, signs)
    for each in twins:
        places &= ~(each >> shift)
    if not places:
        return CLASH
    return (0 if places & places - 1 else places << shift) | (empty & ~places) << length - shift


def whole_line(length: int, line: int, signs: int, twins: Ints) -> int:
    """In any line, each cell that is the same in all its fillings."""
    possible = supports_without(length, line, signs, twins)
    if not possible:
        return CLASH
    return possible & ~swapped(length, possible) & both(length, empty_places(length, line))


def _places_for_last(length: int, held: int, empty: int, signs: int) -> int:
    """Where one more of a symbol can go, if all the other empty places take the other symbol."""
    places = empty & ~(_ends(held & held >> 1) | held << 1 & held >> 1)
    alike = threes((1 << length) - 1 & ~held)
    while alike:  # it must break up each three of the other symbol
        places &= (alike & -alike) * 0b111
        alike &= alike - 1
    if signs:  # it must mend each sign that is broken without it, and touch no other
        same, differ = halves(length, signs)
        unlike = held ^ held >> 1
        broken = same & unlike | differ & ~unlike
        kept = (same | differ) & ~broken
        places &= ~(kept | kept << 1)
        while broken:
            places &= (broken & -broken) * 0b11
            broken &= broken - 1
    return places


def _across(places: int, edges: int) -> int:
    """The places on the other side of these edges from some places."""
    return (places & edges) << 1 | places >> 1 & edges


def _ends(pairs: int) -> int:
    """The places just before and after the pairs that begin at some places."""
    return pairs >> 1 | pairs << 2


def _where_empty(length: int, line: int, zeros: int, ones: int) -> int:
    empty = empty_places(length, line)
    return zeros & empty | (ones & empty) << length
