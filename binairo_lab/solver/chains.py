"""The chain of steps from a supposed symbol to its clash, cut to the steps that it needs."""

from collections.abc import Iterable
from typing import NamedTuple

from binairo_lab.core.places import Cell
from binairo_lab.solver.fillings import agreed, is_broken
from binairo_lab.solver.findings import Finding, filled_cells, line_findings, relied_on
from binairo_lab.solver.labels import LADDER
from binairo_lab.solver.position import Position

_RUNGS = LADDER[: LADDER.index("whole-line") + 1]
_FIRST_WITH_FILLINGS = _RUNGS.index("one-left")


class Links(NamedTuple):
    """What follows from a supposition, in order, and the line in which it comes to a clash."""

    findings: list[Finding]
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
    trial = position.copy()
    waiting: list[dict[int, None]] = [{} for _ in _RUNGS]  # for each rung, lines in their turn
    taken: list[tuple[Finding, list[Cell]]] = []
    changed = trial.put(cell, symbol)
    while (clash := _first(trial, sorted(changed))) is None:
        _queue(trial, changed, waiting)
        finding, clash = _next_link(trial, waiting)
        if finding is None:
            break
        taken.append((finding, relied_on(trial, finding)))
        changed = trial.put_all(finding.cells)
    assert clash is not None, "the supposition does not fail"
    needed = set(filled_cells(trial, [clash, *trial.twin_lines(clash)]))
    kept = []
    for finding, because in reversed(taken):
        if cells := {each: value for each, value in finding.cells.items() if each in needed}:
            kept.append(finding._replace(cells=cells))
            needed.update(because)
    return Links(kept[::-1], clash)


def cut(position: Position, cell: Cell, symbol: int, links: Links) -> Links:
    """Drop one cell of the chain after another, for as long as it still comes to its clash."""
    start = position.copy()
    start.put(cell, symbol)
    findings, size = links.findings, None
    while size != (size := sum(len(finding.cells) for finding in findings)):
        for spare in reversed([each for finding in findings for each in finding.cells]):
            shorter = _replay(start, findings, spare, links.clash)
            findings = findings if shorter is None else shorter
    return Links(findings, links.clash)


def _first(position: Position, lines: Iterable[int]) -> int | None:
    return next((line for line in lines if shows_break(position, line)), None)


def _queue(position: Position, changed: set[int], waiting: list[dict[int, None]]) -> None:
    shape = position.shape
    for rung, lines in enumerate(waiting):
        for line in sorted(changed):
            lines[line] = None
            finished = position.lines[line].bit_count() == shape.lengths[line]
            if finished and rung >= _FIRST_WITH_FILLINGS:  # a new twin for all its parallels
                lines.update(dict.fromkeys(shape.directions[line >= shape.rows]))


def _next_link(
    position: Position, waiting: list[dict[int, None]]
) -> tuple[Finding | None, int | None]:
    """The next step, or else a line with no filling."""
    for rung, lines in enumerate(waiting):
        if rung == _FIRST_WITH_FILLINGS:
            stuck = next((line for line in lines if is_stuck(position, line)), None)
            if stuck is not None:
                return None, stuck
        for line in list(lines):
            if finding := next(line_findings(position, _RUNGS[rung], [line]), None):
                return finding, None
            del lines[line]
    return None, None


def _replay(
    start: Position, findings: list[Finding], spare: Cell, clash: int
) -> list[Finding] | None:
    """The chain without one cell, each step by the lowest rung that gives it. None if it fails."""
    trial, replayed = start.copy(), []
    for finding in findings:
        if cells := {cell: symbol for cell, symbol in finding.cells.items() if cell != spare}:
            uses = (use for rung in _RUNGS for use in line_findings(trial, rung, finding.lines))
            use = next((use for use in uses if cells.items() <= use.cells.items()), None)
            if use is None:
                return None
            replayed.append(use._replace(cells=cells))
            trial.put_all(cells)
    return replayed if is_stuck(trial, clash) else None
