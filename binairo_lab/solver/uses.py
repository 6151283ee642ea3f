"""Every use of a one-line technique in a position, and which is the easiest to see."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from binairo_lab.core.places import Cell
from binairo_lab.solver.fillings import Bits, count_fillings, places
from binairo_lab.solver.position import Position
from binairo_lab.solver.techniques import LINE_TECHNIQUES, NOTHING, SEE_TWINS


class Use(NamedTuple):
    """One use of one technique at one place. `burden` is what there is to list or to follow.

    Only a user's own technique brings its reason along, in `because` and `text`.
    """

    technique: str
    lines: tuple[int, ...]
    cells: dict[Cell, int]
    burden: int = 0
    because: tuple[Cell, ...] = ()
    text: str = ""


def easiest(uses: Iterable[Use]) -> Use | None:
    """The use with the least burden, and of those the first in reading order."""
    return min(uses, key=lambda each: (each.burden, min(each.cells), each.lines), default=None)


def line_uses(position: Position, technique: str, lines: Iterable[int]) -> Iterator[Use]:
    """The uses of a one-line technique on some lines."""
    lengths = position.shape.lengths
    for line in lines:
        if position.lines[line].bit_count() == lengths[line]:
            continue
        if technique not in SEE_TWINS:
            for found in separate_uses(technique, lengths[line], position.lines[line]):
                yield Use(technique, (line,), position.cells(line, found))
            continue
        bits, twins = position.bits(line), position.twins(line)
        settled = LINE_TECHNIQUES[technique](*bits, twins)
        if settled and settled != NOTHING:
            burden = 0 if technique == "twin" else count_fillings(*bits, twins)
            yield Use(technique, (line,), position.cells(line, settled), burden)


def relied_on(position: Position, use: Use) -> list[Cell]:
    """The filled cells that a one-line use rests on."""
    (line,) = use.lines
    if use.technique in SEE_TWINS:
        return filled_cells(position, [line, *position.twin_lines(line)])
    name = position.shape.names[line]
    cell, symbol = next(iter(use.cells.items()))
    found = (0, 1 << name.place(cell)) if symbol else (1 << name.place(cell), 0)
    relied = relied_places(use.technique, *position.bits(line)[1:], found)
    return [name.cell(place) for place in places(relied)]


def relied_places(technique: str, zeros: int, ones: int, found: Bits) -> int:
    """The places of its own line that one use of a technique rests on."""
    filled, opposite = found[0] | found[1], zeros if found[1] else ones
    first = filled & -filled
    match technique:
        case "pair":
            after = first << 1 | first << 2
            return after if opposite & after == after else first >> 1 | first >> 2
        case "gap":
            return first << 1 | first >> 1
        case "full-count":
            return opposite
    return zeros | ones


def filled_cells(position: Position, lines: Iterable[int]) -> list[Cell]:
    return [cell for line in lines for cell in position.cells(line, position.bits(line)[1:])]


@lru_cache(maxsize=1 << 15)
def separate_uses(technique: str, length: int, packed: int) -> tuple[Bits, ...]:
    """What one of rungs 1 to 3 settles in a line, split into its separate uses."""
    zeros, ones = packed & (1 << length) - 1, packed >> length
    found = LINE_TECHNIQUES[technique](length, zeros, ones, ()) or NOTHING
    match technique:
        case "pair":  # one use is the two ends of one pair
            ends = [
                (symbol, 0b1001 << at >> 1)
                for symbol, held in enumerate((ones, zeros))
                for at in places(held & held >> 1)
            ]
        case "gap":
            ends = [(symbol, 1 << at) for symbol in (0, 1) for at in places(found[symbol])]
        case _:
            ends = [(symbol, -1) for symbol in (0, 1)]
    uses = [(0, found[1] & end) if symbol else (found[0] & end, 0) for symbol, end in ends]
    return tuple(use for use in uses if use != NOTHING)
