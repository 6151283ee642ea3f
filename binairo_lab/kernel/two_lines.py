"""The technique `two-lines`: what two parallel lines, 1 or 2 apart, settle together.

It is tried only where the one-line techniques have nothing left. No single cell breaks a rule
there, so a crossing line can object in just three ways, which are its *limits*: it cannot take two
equal symbols, it has a sign between the two cells, or it must not end the same as another crossing
line.

The pairs of fillings are never listed. What the two cells at each place may hold are the
*options*: two packed lines of the first line's symbols, `alike` where the second line has the same
symbol, and `unlike` where it has the other.
"""

from functools import lru_cache

from binairo_lab.kernel.board import (
    CLASH,
    Shape,
    both,
    empty_places,
    halves,
    length_of,
    lowest,
    parallel_to,
    signs_of,
    swapped,
    twin_lines,
    write,
)
from binairo_lab.kernel.fillings import supports
from binairo_lab.kernel.memory import Ints, scratch

PairOptions = tuple[int, int]

Limits = tuple[int, int, int, int]
"""The symbols that both lines cannot hold, packed, lest a crossing line have three alike; those
that would take it over its quota; the packed signs across; and the places of crossing lines that
these two lines finish, and that are equal so far."""


def partners(shape: Shape, first: int) -> range:
    """The lines after this one that `two-lines` takes with it."""
    return range(first + 1, min(first + 3, parallel_to(shape, first)[1]))


def limits_on(shape: Shape, board: Ints, first: int, second: int) -> Limits:
    length = length_of(shape, first)
    empty = empty_places(length, board[first] | board[second])
    start, stop = parallel_to(shape, first)
    thirds = board[first + 1]
    if second == first + 1:
        thirds = board[first - 1] if first > start else 0
        thirds |= board[second + 1] if second + 1 < stop else 0
    crossing, height = shape.rows - start, stop - start
    count, short = shape.rows + shape.cols, height // 2 - 1
    quota = signs = finishing = twins = 0
    rest = empty
    while rest:
        place = rest.bit_length() - 1
        rest ^= 1 << place
        line, across = board[crossing + place], board[count + crossing + place] >> first - start
        filled, ones = line.bit_count(), (line >> height).bit_count()
        quota |= (filled - ones == short) << place | (ones == short) << place + length
        if across and second == first + 1:
            signs |= (across & 1) << place | (across >> height & 1) << place + length
        if filled == height - 2 and shape.distinct:
            for later in range(place + 1, length):
                if finishing >> later & 1 and board[crossing + later] == line:
                    twins |= 1 << later | 1 << place
            finishing |= 1 << place
    return thirds & both(length, empty), quota, signs, twins


def settled_by_two(shape: Shape, board: Ints, first: int, second: int) -> tuple[int, int]:
    """What is settled in the first line and in the second, packed, or CLASH for both."""
    length = length_of(shape, first)
    if not empty_places(length, board[first] | board[second]):
        return 0, 0
    three, quota, signs, twins = limits = limits_on(shape, board, first, second)
    places = three | quota | signs | twins
    places = (places | places >> length) & (1 << length) - 1
    # One limit alone leaves each filling a partner, unless an `=` leaves it only its own twin.
    if not places & places - 1 and not (shape.distinct and signs & places):
        return 0, 0
    # If a line can keep clear of all limits by itself, each filling of the other has a partner.
    clear = swapped(length, three | quota)
    if (
        not signs | twins
        and _can_take(shape, board, first, clear)
        and _can_take(shape, board, second, clear)
    ):
        return 0, 0
    return settled_within(shape, board, first, second, limits)


def write_two_lines(shape: Shape, board: Ints, first: int, second: int, target: Ints) -> int:
    """Write into `target` what two lines of a board settle. Returns the changed lines, or CLASH."""
    in_first, in_second = settled_by_two(shape, board, first, second)
    if in_first == CLASH:
        return CLASH
    changed = write(shape, target, first, in_first) | 1 << first if in_first else 0
    return changed | (write(shape, target, second, in_second) | 1 << second if in_second else 0)


def steps_by_two(shape: Shape, board: Ints, first: int, second: int) -> tuple[int, int]:
    """As `settled_by_two`. But where there is a clash, any one cell leads to it, and is given."""
    in_first, in_second = settled_by_two(shape, board, first, second)
    if in_first == CLASH:
        return 1 << lowest(empty_places(length_of(shape, first), board[first])), 0
    return in_first, in_second


def _can_take(shape: Shape, board: Ints, at: int, symbols: int) -> bool:
    """Whether a line that could copy no other has a filling with some packed symbols."""
    possible = supports(length_of(shape, at), board[at] | symbols, signs_of(shape, board, at))
    return possible != 0 and not twin_lines(shape, board, at)


def settled_within(
    shape: Shape, board: Ints, first: int, second: int, limits: Limits
) -> tuple[int, int]:
    """What is the same in all pairs of fillings that keep these limits."""
    length = length_of(shape, first)
    three, quota, signs, _ = limits
    same, differ = halves(length, signs)
    everything = both(length, (1 << length) - 1)
    free = everything & ~swapped(length, board[first])
    alike = free & ~swapped(length, board[second]) & ~(three | quota | both(length, differ))
    unlike = free & ~board[second] & ~both(length, same)
    alike, unlike = _kept(
        length,
        (alike, unlike),
        _banned(shape, board, first, second, limits),
        (signs_of(shape, board, first), signs_of(shape, board, second)),
    )
    if not alike | unlike:
        return CLASH, CLASH
    in_first, in_second = alike | unlike, alike | swapped(length, unlike)
    return (
        in_first & ~swapped(length, in_first) & ~board[first],
        in_second & ~swapped(length, in_second) & ~board[second],
    )


def _banned(
    shape: Shape, board: Ints, first: int, second: int, limits: Limits
) -> list[PairOptions]:
    """Rule 3, as sets of options: no pair of fillings may lie wholly within one of them."""
    length = length_of(shape, first)
    everything = both(length, (1 << length) - 1)
    # Without an `=` across, a filling that has partners has one that differs from it.
    banned = [(everything if shape.distinct and halves(length, limits[2])[0] else 0, 0)]
    for at in first, second:
        twins = twin_lines(shape, board, at)
        while twins:
            twin = board[lowest(twins)]
            twins &= twins - 1
            banned.append((twin, twin if at == first else swapped(length, twin)))
    crossing, rest = shape.rows if first < shape.rows else 0, limits[3]
    while rest:
        one = lowest(rest)
        rest ^= 1 << one
        for another in range(one + 1, length):
            if rest >> another & 1 and board[crossing + one] == board[crossing + another]:
                places = 1 << one | 1 << another
                elsewhere = everything & ~both(length, places)
                banned.append((elsewhere, elsewhere | places))
                banned.append((elsewhere, elsewhere | places << length))
    return banned


def _kept(
    length: int, options: PairOptions, banned: list[PairOptions], signs: tuple[int, int]
) -> PairOptions:
    """The options used by some pair of fillings that lies within no banned set."""
    kept_alike = kept_unlike = 0
    untried = [options]
    while untried:
        alike, unlike = untried.pop()
        alike, unlike = _within_rules(length, alike, unlike, signs[0], signs[1])
        if not alike & ~kept_alike | unlike & ~kept_unlike:
            continue
        fewest, out_alike, out_unlike = 4 * length + 1, 0, 0
        for ban_alike, ban_unlike in banned:
            if not empty_places(length, alike & ban_alike | unlike & ban_unlike):
                ways_out = (alike & ~ban_alike).bit_count() + (unlike & ~ban_unlike).bit_count()
                if ways_out < fewest:
                    fewest, out_alike, out_unlike = (
                        ways_out,
                        alike & ~ban_alike,
                        unlike & ~ban_unlike,
                    )
        if fewest > 4 * length:
            kept_alike, kept_unlike = kept_alike | alike, kept_unlike | unlike
        elif fewest:  # split at one place: the pairs that leave the ban there, and the rest
            place = both(length, 1 << lowest(out_alike | out_unlike) % length)
            untried.append((alike & ~(out_alike & place), unlike & ~(out_unlike & place)))
            untried.append((alike & (out_alike | ~place), unlike & (out_unlike | ~place)))
    return kept_alike, kept_unlike


_FOLLOWERS = tuple(
    sum(1 << option for option in range(4) if (earlier ^ last) | (last ^ option) == 0b11)
    for earlier in range(4)
    for last in range(4)
)
"""An option is two bits here, the first line's symbol and above it the second's. A state is the
last two options. For each state, the options that give neither line three alike."""


@lru_cache(maxsize=1 << 14)
def _within_rules(length: int, alike: int, unlike: int, signs1: int, signs2: int) -> PairOptions:
    """The options used by some pair of lines that both keep rules 1 and 2 and their signs."""
    # Each state holds, as bits, the possible values of `ones in the first line + stride * ones in
    # the second`, less the average. No line strays far from the average, so they fit in a word.
    stride = length // 2 - length // 3 + 1
    origin = (length // 12 + 2) * (stride + 1)
    window = (2 << 2 * origin) - 1
    shifts = (0, 1, stride, stride + 1)
    reached = scratch(16 * length + 16)  # for each place and state
    states = scratch(length)  # for each place, the states that were reached
    live = 0b0001_0010_0100_1000  # each first option, as if its opposite came before it
    for place in range(length):
        allowed = alike >> place & 1 | (unlike >> place & 1) << 2
        allowed |= (unlike >> length + place & 1) << 1 | (alike >> length + place & 1) << 3
        here, back, after = 16 * place, (place & 1) * (stride + 1), 0
        while live:
            state = live.bit_length() - 1
            live ^= 1 << state
            if not place:
                options, counts, last = allowed & 1 << (state & 3), 1 << origin, state >> 2
            else:
                options, counts, last = (
                    allowed & _FOLLOWERS[state],
                    reached[here + state],
                    state & 3,
                )
                if signs1 | signs2:
                    options &= _keeping_signs(length, place - 1, last, signs1, signs2)
            while options:
                option = options.bit_length() - 1
                options ^= 1 << option
                following = last << 2 | option
                more = counts << shifts[option] >> back & window
                if after >> following & 1:
                    more |= reached[here + 16 + following]
                reached[here + 16 + following] = more
                after |= 1 << following
        states[place] = live = after
    # Backwards from both quotas, keeping in each state the values that lead there.
    alike = unlike = alive = 0
    for place in range(length - 1, -1, -1):
        live, here, used, before = states[place], 16 * place + 16, 0, 0
        back = (~place & 1) * (stride + 1)
        while live:
            state = live.bit_length() - 1
            live ^= 1 << state
            last, wanted = state & 3, 1 << origin if place == length - 1 else 0
            options = alive >> 4 * last & _FOLLOWERS[state]
            while options:
                option = options.bit_length() - 1
                options ^= 1 << option
                wanted |= reached[here + 16 + (last << 2 | option)] << back >> shifts[option]
            reached[here + state] &= wanted
            if reached[here + state]:
                before |= 1 << state
                used |= 1 << last
        alive = before
        alike |= (used & 1 | (used >> 3 & 1) << length) << place
        unlike |= (used >> 2 & 1 | (used >> 1 & 1) << length) << place
    return alike, unlike


def _keeping_signs(length: int, place: int, last: int, signs1: int, signs2: int) -> int:
    """The options that may follow the option `last` over the signs after a place."""
    same = signs1 >> place & 1 | (signs2 >> place & 1) << 1
    differ = signs1 >> length + place & 1 | (signs2 >> length + place & 1) << 1
    options = 0
    for option in range(4):
        options |= ((last ^ option) & (same | differ) == differ) << option
    return options
