"""`binairo-lab explain`: the trace, in sentences."""

from argparse import ArgumentParser, Namespace

from binairo_lab.api.engine import trace
from binairo_lab.cli import options
from binairo_lab.cli.inputs import add_puzzle_arguments, for_each_puzzle
from binairo_lab.cli.output import show, show_json, status_of
from binairo_lab.cli.records import puzzle_record
from binairo_lab.cli.steps import step_record, step_text
from binairo_lab.formats.entry import Entry
from binairo_lab.solver.labels import BOOK_RULES, ORDERS
from binairo_lab.solver.tracing import Trace
from binairo_lab.words.keys import say_key, symbols_for


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle_arguments(parser)
    parser.add_argument(
        "--order",
        choices=list(ORDERS),
        default="game",
        help="the easiest technique first, or the book's A, B, C, D (default: %(default)s)",
    )
    options.add_time_limit(parser)
    options.add_symbols(parser, default=None)
    options.add_json(parser)


def run(args: Namespace) -> int:
    def explain(entry: Entry) -> int:
        symbols = args.symbols or symbols_for(entry.marks)
        steps = trace(entry.grid, order=args.order, symbols=symbols, time_limit=args.time_limit)
        if args.json:
            show_json(_trace_record(steps))
        else:
            show(_trace_text(steps, say_key(entry.marks, symbols)))
        return status_of(steps.verdict)

    return for_each_puzzle(args, explain)


def _trace_text(steps: Trace, key: str) -> str:
    lines = [f"{steps.puzzle}: {steps.verdict}", *[f"  {key}"] * bool(key)]
    for number, step in enumerate(steps, 1):
        rule = BOOK_RULES.get(step.technique) if steps.order == "book" else None
        name = f"{rule}: {step.technique}" if rule else step.technique
        lines.append(f"{number:4}. [{name}] {step_text(step, margin=6)}")
    return "\n".join([*lines, f"  {steps.ending}", f"  {steps.end}"])


def _trace_record(steps: Trace) -> dict[str, object]:
    return puzzle_record(steps.puzzle) | {
        "verdict": steps.verdict,
        "steps": [step_record(step) for step in steps],
        "ending": steps.ending,
        "timed_out": steps.timed_out,
        "symbols": steps.symbols,
    }
