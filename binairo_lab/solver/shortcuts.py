"""The counting arguments by which a person sees rungs 4 to 6, without writing fillings out.

In one line: so many suns are needed to keep the moons apart, and that is all the line has left.
In two: the crossing lines have room for so many suns, and the two lines need them all.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from binairo_lab.core.grid import EMPTY
from binairo_lab.core.places import Cell, Line
from binairo_lab.solver.fillings import Bits, Twins, agreed
from binairo_lab.solver.steps import Crossing, Fillings, Pairs, Step

_MOST_SHARED = 7
"""Nobody counts over more crossing lines than this."""


class Stretch(NamedTuple):
    """Some `places` that need a symbol, once for each of `homes`, to be free of three of the other.

    If they get no more than that, each goes in one of the places of its home.
    """

    places: range
    homes: tuple[tuple[int, ...], ...]

    def settles(self, at: int) -> bool:
        """Whether an empty place is then known: it is in no home, or is the whole of one."""
        return all(at not in home or len(home) == 1 for home in self.homes)


def stretches(text: str, symbol: int, wanted: Collection[int] = ()) -> list[Stretch]:
    """Stretches of a line, with no empty place in common, that need as many of a symbol as any do.

    Each is just three places long, unless it takes a longer one to settle the places `wanted`.
    """
    starts = [at for at in range(len(text) - 2) if str(symbol) not in text[at : at + 3]]
    threes = [Stretch(range(at, at + 3), (_empty(text, range(at, at + 3)),)) for at in starts]
    # Taking threes greedily from either end gives as many, and the k-th symbol lies in both k-th.
    groups: list[list[tuple[Stretch, Stretch]]] = []
    for left, right in zip(_apart(threes), _apart(threes[::-1])[::-1], strict=True):
        if not groups or not _empty(text, range(left.places.start, groups[-1][-1][1].places.stop)):
            groups.append([])
        groups[-1].append((left, right))
    found: list[Stretch] = []
    for group in groups:
        lefts, rights = zip(*group, strict=True)
        homes = tuple(tuple(at for at in a.homes[0] if at in b.places) for a, b in group)
        whole = Stretch(range(lefts[0].places.start, rights[-1].places.stop), homes)
        known = [at for at in wanted if whole.settles(at)]
        enough = (
            some
            for some in (lefts, rights)
            if all(each.settles(at) for each in some for at in known)
        )
        found += next(enough, [whole])
    return found


def _empty(text: str, places: range) -> tuple[int, ...]:
    return tuple(at for at in places if text[at] == EMPTY)


def _apart(threes: Sequence[Stretch]) -> list[Stretch]:
    """Each three that shares no empty place with the one taken before it."""
    taken: list[Stretch] = []
    for three in threes:
        if not taken or set(taken[-1].homes[0]).isdisjoint(three.homes[0]):
            taken.append(three)
    return taken


class Shares(NamedTuple):
    """Each of some `crossings` has room for its symbol once, and two lines share that room.

    `least` is what each line needs of it. With the other symbol in one of `cells`, that cell's
    line would need more than is left. `twins` says whether this rests on rule 3.
    """

    crossings: tuple[Crossing, ...]
    least: tuple[int, int]
    cells: tuple[Cell, ...]
    twins: bool


def shares(step: Step, pairs: Pairs) -> Shares | None:
    """The count that explains most of a rung 6 step, if any explains a cell of it."""
    crossings = sorted(
        (each for each in pairs.crossings if each.symbol is not None), key=lambda each: each.cells
    )
    if len(crossings) > _MOST_SHARED:
        return None
    with_twins = [False, True] if twins_relied_on(step, pairs) else [False]
    counts = (each for twins in with_twins for each in _counts(step, pairs, crossings, twins))
    return max(counts, key=lambda each: len(each.cells), default=None)


def twins_relied_on(step: Step, pairs: Pairs) -> list[Line]:
    """The finished lines that a rung 6 step needs its two lines not to copy."""
    return [twin for each in pairs.fillings for _, twin in each.struck if twin in step.lines]


def _counts(step: Step, pairs: Pairs, crossings: list[Crossing], twins: bool) -> Iterator[Shares]:
    """Each set of crossing lines whose count explains some cell, the smallest first."""
    ways = [list(_ways(step, each, crossings, twins)) for each in pairs.fillings]
    for size in range(2, len(crossings) + 1):
        for chosen in map(set, combinations(range(len(crossings)), size)):
            first, second = (
                min((len(used & chosen) for used, _ in each), default=size) for each in ways
            )
            cells = [
                cell
                for each, left in zip(ways, (size - second, size - first), strict=True)
                for cell in step.cells
                if all(cell in kept for used, kept in each if len(used & chosen) <= left)
            ]
            if cells and first + second <= size:
                some = tuple(crossings[at] for at in sorted(chosen))
                yield Shares(some, (first, second), tuple(cells), twins)


def _ways(
    step: Step, fillings: Fillings, crossings: list[Crossing], twins: bool
) -> Iterator[tuple[set[int], set[Cell]]]:
    """Each way for one line to fill its cells in the crossing lines.

    A way is the numbers of the crossings whose room it uses, and the step's cells that follow.
    """
    line, text = fillings.line, step.before.line_text(fillings.line)
    places = [line.place(each.cells[0]) for each in crossings]
    relied = [copy for copy, twin in fillings.struck if twins and twin in step.lines]
    banned = tuple(text_bits(copy)[1] for copy in relied)
    own = {
        cell: symbol for cell, symbol in step.cells.items() if line.cell(line.place(cell)) == cell
    }
    for held in _with_places_filled(len(text), text_bits(text), banned, sorted(set(places))):
        used = {n for n, each in enumerate(crossings) if held[each.symbol == 1] >> places[n] & 1}
        yield used, {cell for cell, symbol in own.items() if held[symbol] >> line.place(cell) & 1}


def _with_places_filled(length: int, bits: Bits, twins: Twins, places: list[int]) -> Iterator[Bits]:
    """The line with these places filled in each possible way, and all that follows from it."""
    if line := agreed(length, *bits, twins):
        zeros, ones = line
        if at := next((1 << at for at in places if not (zeros | ones) >> at & 1), 0):
            yield from _with_places_filled(length, (zeros | at, ones), twins, places)
            yield from _with_places_filled(length, (zeros, ones | at), twins, places)
        else:
            yield line


def text_bits(text: str) -> Bits:
    """The zeros and the ones of a line that is written out."""
    zeros, ones = (sum(1 << at for at, mark in enumerate(text) if mark == each) for each in "01")
    return zeros, ones
