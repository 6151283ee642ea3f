"""Effort: one number that ranks puzzles, within a level and across levels.

The puzzle is solved in waves. A wave takes the easiest technique that has a step, and fills at
once every cell that it settles. So no order of scanning matters, and no symmetry changes a wave.
"""

from collections.abc import Iterator
from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.symbols import other
from binairo_lab.solver.position import Position
from binairo_lab.solver.techniques import LINE_TECHNIQUES, NOTHING, gap, pair
from binairo_lab.solver.two_lines import settled_pairs
from binairo_lab.solver.what_if import refuted

PAIR_OR_GAP = "pair-or-gap"
"""The book's rule A."""

WEIGHTS = {
    PAIR_OR_GAP: 1,
    "full-count": 2,
    "twin": 10,
    "one-left": 10,
    "whole-line": 20,
    "two-lines": 40,
    "what-if": 80,
    "search": 160,
}
"""What a wave of each technique costs, easiest first. `twin` is a case of `one-left`."""

FIRST_USE = 3
"""A technique's first wave costs this many times its weight: it must be thought of at all."""

PER_CELL = 8
"""What it costs to find and fill one cell, by any technique."""


class EffortWave(NamedTuple):
    """A wave's technique, the cells empty when it began, how many it filled, and its cost."""

    technique: str
    empty: int
    width: int
    cost: int


def effort(grid: Grid, deadline: Deadline | None = None) -> int:
    """The cost of all the waves of a puzzle that has one solution. It may raise OutOfTime."""
    return sum(wave.cost for wave in effort_waves(grid, deadline))


def effort_waves(grid: Grid, deadline: Deadline | None = None) -> Iterator[EffortWave]:
    """The waves of a puzzle that has one solution. One wave of `search` finishes the grid."""
    position, deadline = Position.of(grid), deadline or Deadline()
    empty = position.empty_count()
    # A line that has not changed has nothing new for the techniques that see only that line.
    unseen = {name: set(range(len(position.lines))) for name in (PAIR_OR_GAP, "full-count")}
    used: set[str] = set()
    while empty:
        for technique in WEIGHTS:
            if cells := _settled(position, technique, unseen.get(technique), deadline):
                break
        width = len(cells) or empty
        thought = WEIGHTS[technique] * (1 if technique in used else FIRST_USE)
        yield EffortWave(technique, empty, width, thought + PER_CELL * width)
        if technique == "search":
            return
        used.add(technique)
        empty -= width
        changed = position.put_all(cells)
        for lines in unseen.values():
            lines |= changed


def _settled(
    position: Position, technique: str, unseen: set[int] | None, deadline: Deadline
) -> dict[Cell, int]:
    """Every cell that one technique settles. It uses up `unseen`, the lines worth a look."""
    if technique == "search":
        return {}
    if technique == "two-lines":
        deadline.check()
        return {cell: found[cell] for *_, found in settled_pairs(position) for cell in found}
    if technique == "what-if":
        return {cell: other(symbol) for cell, symbol in refuted(position, deadline)}
    cells: dict[Cell, int] = {}
    rules = (pair, gap) if technique == PAIR_OR_GAP else (LINE_TECHNIQUES[technique],)
    for line in range(len(position.lines)) if unseen is None else unseen:
        length, zeros, ones = position.bits(line)
        if (zeros | ones).bit_count() < length:
            twins = position.twins(line) if unseen is None else ()
            for rule in rules:
                if (found := rule(length, zeros, ones, twins)) and found != NOTHING:
                    cells |= position.cells(line, found)
    if unseen:
        unseen.clear()
    return cells
