"""`binairo-lab explain`: the trace, in sentences."""

from argparse import ArgumentParser, Namespace

from binairo_lab.api.engine import trace
from binairo_lab.cli import options
from binairo_lab.cli.inputs import add_puzzle_arguments, for_each_puzzle
from binairo_lab.cli.output import show, show_json, status_of
from binairo_lab.cli.records import cells_record, puzzle_record
from binairo_lab.core.places import cell_name
from binairo_lab.formats.entry import Entry
from binairo_lab.solver.labels import BOOK_RULES, ORDERS
from binairo_lab.solver.steps import Chain, Step
from binairo_lab.solver.tracing import Trace


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle_arguments(parser)
    parser.add_argument(
        "--order",
        choices=list(ORDERS),
        default="game",
        help="lowest rung first, or the book's A, B, C, D (default: %(default)s)",
    )
    options.add_time_limit(parser)
    options.add_symbols(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    def explain(entry: Entry) -> int:
        steps = trace(
            entry.grid, order=args.order, symbols=args.symbols, time_limit=args.time_limit
        )
        if args.json:
            show_json(_trace_record(steps))
        else:
            show(_trace_text(steps))
        return status_of(steps.verdict)

    return for_each_puzzle(args, explain)


def _trace_text(steps: Trace) -> str:
    lines = [f"{steps.puzzle}: {steps.verdict}"]
    for number, step in enumerate(steps, 1):
        rule = BOOK_RULES.get(step.technique) if steps.order == "book" else None
        lines.append(f"{number:4}. [{f'{rule}: ' if rule else ''}{step.technique}] {step.text}")
    return "\n".join([*lines, f"  {steps.ending}", f"  {steps.end}"])


def _trace_record(steps: Trace) -> dict[str, object]:
    return puzzle_record(steps.puzzle) | {
        "verdict": steps.verdict,
        "steps": [_step_record(step) for step in steps],
        "ending": steps.ending,
        "timed_out": steps.timed_out,
    }


def _step_record(step: Step) -> dict[str, object]:
    record: dict[str, object] = {
        "technique": step.technique,
        "cells": cells_record(step.cells),
        "text": step.text,
        "lines": [str(line) for line in step.lines],
        "because": [cell_name(cell) for cell in step.because],
    }
    if isinstance(step.evidence, Chain):
        record["chain"] = [_step_record(link) for link in step.evidence.steps]
    return record
