"""The chain of steps from a supposed symbol to its clash, cut to the steps that it needs."""

from typing import NamedTuple

from binairo_lab.core.places import Cell
from binairo_lab.solver.fillings import agreed, is_broken, places
from binairo_lab.solver.findings import Finding, line_findings
from binairo_lab.solver.following import needed_links
from binairo_lab.solver.labels import LADDER
from binairo_lab.solver.position import Position

_RUNGS = LADDER[: LADDER.index("whole-line") + 1]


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
    kept, clash = needed_links(position, cell, symbol)
    findings = []
    for link, needed in kept:
        step = Position(position.shape)
        step.lines[link.line] = dict(link.writes)[link.line]
        filled = step.cells(link.line, step.bits(link.line)[1:])
        cells = [divmod(at, position.shape.cols) for at in places(needed)]
        findings.append(Finding(link.technique, (link.line,), {at: filled[at] for at in cells}))
    return Links(findings, clash)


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
