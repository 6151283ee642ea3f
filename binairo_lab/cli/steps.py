"""Steps as the commands print them, in lines and in JSON."""

from binairo_lab.cli.records import cells_record
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import cell_name
from binairo_lab.core.reasons import Case, Cases, Chain, Clash, Reason
from binairo_lab.core.signs import sign_name
from binairo_lab.solver.steps import Step
from binairo_lab.words.reasons import paragraphs, say, say_clash


def step_text(step: Step, margin: int = 0) -> str:
    """The step's text with each link of a chain on a line, and all but the first set in."""
    moves = paragraphs(step.reason, step.symbols)
    return f"\n{' ' * margin}".join("  " * depth + text for depth, text in moves)


def step_record(step: Step) -> dict[str, object]:
    return _reason_record(step.reason, step.before, step.symbols)


def _reason_record(reason: Reason, position: Grid, symbols: str) -> dict[str, object]:
    record: dict[str, object] = {
        "technique": reason.technique,
        "cells": cells_record(reason.cells),
        "text": say(reason, symbols),
        **_grounds_record(reason, position),
    }
    if isinstance(reason, Chain):
        record |= _case_record(reason.case, position, symbols)
    if isinstance(reason, Cases):
        record["cases"] = [_case_record(case, position, symbols) for case in reason.cases]
    return record


def _case_record(case: Case, position: Grid, symbols: str) -> dict[str, object]:
    return {
        "suppose": cells_record(case.supposed),
        "chain": [_reason_record(link, position, symbols) for link in case.links],
        "clash": {"text": say_clash(case.clash, symbols), **_grounds_record(case.clash, position)},
    }


def _grounds_record(grounds: Reason | Clash, position: Grid) -> dict[str, object]:
    return {
        "lines": [str(line) for line in grounds.lines],
        "because": [cell_name(cell) for cell in grounds.because],
        "signs": [sign_name(edge, position.signs[edge]) for edge in grounds.signs],
    }
