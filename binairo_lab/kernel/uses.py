"""The choice of a step, seen in cells and lines."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line, lines_through
from binairo_lab.core.reasons import Own
from binairo_lab.kernel import step_order
from binairo_lab.kernel.board import cell_clue, clue_parts, lowest
from binairo_lab.kernel.chain_lengths import SHORT_CHAIN as SHORT_CHAIN
from binairo_lab.kernel.chain_lengths import best_what_if, breaks_within, could_copy
from binairo_lab.kernel.memory import NONE, ints
from binairo_lab.kernel.packing import cells_in, index_of, line_at, places
from binairo_lab.kernel.position import Position
from binairo_lab.kernel.table import NAMES, as_bits

_BY_FILLINGS = as_bits(["one-left", "whole-line"])


class Use(NamedTuple):
    """One use of a technique: the `cells` that it fills, and the line or two that it works in.

    `burden` is the fillings to write out. Only a user's technique brings its `own` reason along.
    """

    technique: str
    lines: tuple[Line, ...]
    cells: Mapping[Cell, int]
    burden: int = 0
    own: Own | None = None


def next_use(
    position: Position, group: Iterable[str], deadline: Deadline, forced: Position | None = None
) -> Use | None:
    """The use of some techniques that is easiest to see. `search` chooses a cell of `forced`."""
    shape, board = position.shape, position.board
    technique, at, beside, found = step_order.next_use(
        shape, board, as_bits(group), (forced or position).board, deadline
    )
    if not technique:
        return None
    lines = tuple(line_at(shape, each) for each in sorted({at, beside} - {NONE}))
    burden = sum(map(position.count_fillings, lines)) if technique & _BY_FILLINGS else 0
    return Use(NAMES[lowest(technique)], lines, cells_in(shape, at, found), burden)


def lines_affected(position: Position, cells: Iterable[Cell]) -> list[Line]:
    """The lines through cells just filled, and those that could copy a line so finished."""
    shape = position.shape
    changed = sum({1 << index_of(shape, line) for cell in cells for line in lines_through(cell)})
    return [
        line_at(shape, at) for at in places(changed | could_copy(shape, position.board, changed))
    ]


def short_chain(grid: Grid, supposed: Mapping[Cell, int]) -> dict[Cell, int] | None:
    """The fewest cells by which the easy techniques lead from one symbol to a broken rule.

    None if that takes more than SHORT_CHAIN.
    """
    position, chain = Position(grid), ints(SHORT_CHAIN + 2)
    shape, (((row, col), symbol),) = position.shape, supposed.items()
    for most in range(SHORT_CHAIN + 1):
        if breaks_within(shape, position.board, cell_clue(shape, row, col, symbol), most, chain):
            parts = [clue_parts(shape, clue) for clue in chain[1 : chain.index(NONE)]]
            return {(row, col): symbol for row, col, symbol in parts}
    return None


def way_on(grid: Grid, deadline: Deadline) -> dict[Cell, int]:
    """The what-if to try where a supposition has stalled. There must be one."""
    position = Position(grid)
    _, clue = best_what_if(position.shape, position.board, deadline)
    row, col, symbol = clue_parts(position.shape, clue)
    return {(row, col): symbol}
