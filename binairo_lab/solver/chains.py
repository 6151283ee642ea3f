"""The chain of steps from a supposed symbol to its clash, cut to the steps that it needs."""

from typing import NamedTuple

from binairo_lab.core.places import Cell
from binairo_lab.solver.fillings import agreed, is_broken, places
from binairo_lab.solver.following import needed_links
from binairo_lab.solver.labels import LADDER
from binairo_lab.solver.position import Position
from binairo_lab.solver.uses import Use, line_uses

_RUNGS = LADDER[: LADDER.index("whole-line") + 1]


class Links(NamedTuple):
    """What follows from a supposition, in order, and the line in which it comes to a clash."""

    uses: list[Use]
    clash: int


def shows_break(position: Position, line: int) -> bool:
    """Whether a line has three alike, is over its quota, or is finished and has a twin."""
    finished = position.lines[line].bit_count() == position.shape.lengths[line]
    return is_broken(*position.bits(line)) or (finished and bool(position.twin_lines(line)))


def is_stuck(position: Position, line: int) -> bool:
    """Whether a line has no filling."""
    return agreed(*position.bits(line), position.twins(line)) is None


def follow(position: Position, cell: Cell, symbol: int) -> Links:
    """Follow a supposition known to fail: lowest rung first, and nearest consequences first.

    Only the steps whose cells the clash rests on are kept.
    """
    kept, clash = needed_links(position, cell, symbol)
    uses = []
    for link, needed in kept:
        step = Position(position.shape)
        step.lines[link.line] = dict(link.writes)[link.line]
        filled = step.cells(link.line, step.bits(link.line)[1:])
        cells = [divmod(at, position.shape.cols) for at in places(needed)]
        uses.append(Use(link.technique, (link.line,), {at: filled[at] for at in cells}))
    return Links(uses, clash)


def cut(position: Position, cell: Cell, symbol: int, links: Links) -> Links:
    """Drop one cell of the chain after another, for as long as it still comes to its clash."""
    start = position.copy()
    start.put(cell, symbol)
    uses, size = links.uses, None
    while size != (size := sum(len(use.cells) for use in uses)):
        for spare in reversed([each for use in uses for each in use.cells]):
            shorter = _replay(start, uses, spare, links.clash)
            uses = uses if shorter is None else shorter
    return Links(uses, links.clash)


def _replay(start: Position, uses: list[Use], spare: Cell, clash: int) -> list[Use] | None:
    """The chain without one cell, each step by the lowest rung that gives it. None if it fails."""
    trial, replayed = start.copy(), []
    for use in uses:
        if cells := {cell: symbol for cell, symbol in use.cells.items() if cell != spare}:
            open_now = (each for rung in _RUNGS for each in line_uses(trial, rung, use.lines))
            same = next((each for each in open_now if cells.items() <= each.cells.items()), None)
            if same is None:
                return None
            replayed.append(same._replace(cells=cells))
            trial.put_all(cells)
    return replayed if is_stuck(trial, clash) else None
