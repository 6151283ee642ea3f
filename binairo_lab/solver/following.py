"""Follow a supposition to its clash, quickly: a trace follows every one to find the shortest.

A set of cells is one integer here, with a bit for each cell in reading order. What a technique
does to a line is remembered, as the chains from one position pass through the same lines.
"""

from functools import lru_cache
from typing import NamedTuple

from binairo_lab.core.places import Cell
from binairo_lab.solver.fillings import Bits, Twins, is_broken, places
from binairo_lab.solver.labels import LADDER
from binairo_lab.solver.position import Position, Shape
from binairo_lab.solver.techniques import NOTHING, SEE_TWINS, one_left, whole_line
from binairo_lab.solver.uses import relied_places, separate_uses

_AT_A_GLANCE = LADDER[:3]
_remembered = lru_cache(maxsize=1 << 13)


class Link(NamedTuple):
    """One step on a line: the cells that it `fills`, and those that it rests on `because`.

    `writes` holds each line that changes, in order, with the bits that it gains.
    """

    technique: str
    line: int
    fills: int
    because: int
    writes: tuple[tuple[int, int], ...]


def needed_links(position: Position, cell: Cell, symbol: int) -> tuple[list[tuple[Link, int]], int]:
    """Each step that the clash rests on, with the cells needed of it, and the line of the clash."""
    trial = position.copy()
    first = tuple((line, 0) for line in sorted(trial.put(cell, symbol)))
    taken, clash = _to_the_clash(trial, first)
    needed = _filled(trial, [clash, *trial.twin_lines(clash)])
    kept = []
    for link in reversed(taken):
        if cells := link.fills & needed:
            kept.append((link, cells))
            needed |= link.because
    return kept[::-1], clash


def _to_the_clash(trial: Position, writes: tuple[tuple[int, int], ...]) -> tuple[list[Link], int]:
    """Take the lowest rung first, and on each rung the line that has waited longest."""
    shape, lines, lengths = trial.shape, trial.lines, trial.shape.lengths
    waiting: list[dict[int, None]] = [{} for _ in range(5)]
    pairs, gaps, counts, lasts, wholes = waiting
    glancing = list(zip(_AT_A_GLANCE, waiting, strict=False))
    finished = {packed for packed, n in zip(lines, lengths, strict=True) if packed.bit_count() == n}
    taken: list[Link] = []
    while True:
        for line, bits in writes:
            lines[line] |= bits
        for line, _ in writes:
            packed = lines[line]
            if _is_broken(lengths[line], packed):
                return taken, line
            if packed.bit_count() < lengths[line]:
                pairs[line] = gaps[line] = counts[line] = lasts[line] = wholes[line] = None
                continue
            if trial.twin_lines(line):
                return taken, line
            finished.add(packed)
            for parallel in shape.directions[line >= shape.rows]:  # each may have a new twin
                lasts[parallel] = wholes[parallel] = None
        link = _next_at_a_glance(trial, glancing) or _next_by_fillings(
            trial, lasts, wholes, finished
        )
        if isinstance(link, int):
            return taken, link
        taken.append(link)
        writes = link.writes


def _next_at_a_glance(trial: Position, waiting: list[tuple[str, dict[int, None]]]) -> Link | None:
    shape, lines = trial.shape, trial.lines
    for technique, queue in waiting:
        if queue:
            for line in list(queue):
                if link := _glance(shape, technique, line, lines[line]):
                    return link
                del queue[line]
    return None


def _next_by_fillings(
    trial: Position, lasts: dict[int, None], wholes: dict[int, None], finished: set[int]
) -> Link | int:
    """A line with no filling, or else the next step of rung 4 or 5."""
    shape, lines, lengths = trial.shape, trial.lines, trial.shape.lengths
    for at, queue in enumerate((lasts, wholes)):
        first = None
        for line in list(queue):
            packed = lines[line]
            twins: Twins = ()
            if packed.bit_count() < lengths[line]:
                for each in finished:
                    if each & packed == packed:
                        twins = trial.twins(line)
                        break
            links = _by_fillings(shape, line, packed, twins)
            if links is None:
                return line
            if first:
                continue
            if not (first := links[at]):
                del queue[line]
            elif twins:
                first = first._replace(because=_filled(trial, [line, *trial.twin_lines(line)]))
        if first:
            return first
    raise AssertionError("the supposition does not fail")


@_remembered
def _glance(shape: Shape, technique: str, line: int, packed: int) -> Link | None:
    uses = separate_uses(technique, shape.lengths[line], packed)
    return _link(shape, technique, line, packed, uses[0]) if uses else None


@_remembered
def _by_fillings(shape: Shape, line: int, packed: int, twins: Twins) -> list[Link | None] | None:
    bits = _unpacked(shape.lengths[line], packed)
    if (whole := whole_line(*bits, twins)) is None:
        return None
    if whole == NOTHING:
        return [None, None]
    return [
        _link(shape, technique, line, packed, found) if found and found != NOTHING else None
        for technique, found in zip(SEE_TWINS[1:], (one_left(*bits, twins), whole), strict=True)
    ]


def _link(shape: Shape, technique: str, line: int, packed: int, found: Bits) -> Link:
    length, zeros, ones = _unpacked(shape.lengths[line], packed)
    added = found[0] | found[1] << length
    writes = sorted([(line, added), *[shape.crossings[line][at] for at in places(added)]])
    fills = _cells(shape, line, found[0] | found[1])
    because = _cells(shape, line, relied_places(technique, zeros, ones, found))
    return Link(technique, line, fills, because, tuple(writes))


def _filled(position: Position, lines: list[int]) -> int:
    cells = 0
    for line in lines:
        _, zeros, ones = position.bits(line)
        cells |= _cells(position.shape, line, zeros | ones)
    return cells


def _cells(shape: Shape, line: int, along: int) -> int:
    """Some places of a line as cells."""
    if line < shape.rows:
        return along << line * shape.cols
    return _downwards(along, shape.cols) << line - shape.rows


@_remembered
def _downwards(along: int, cols: int) -> int:
    return sum(1 << at * cols for at in places(along))


@_remembered
def _is_broken(length: int, packed: int) -> bool:
    return is_broken(*_unpacked(length, packed))


def _unpacked(length: int, packed: int) -> tuple[int, int, int]:
    return length, packed & (1 << length) - 1, packed >> length
