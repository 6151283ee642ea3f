"""`binairo-lab grade`: the verdict and both labels."""

from argparse import ArgumentParser, Namespace

from binairo_lab.cli import options
from binairo_lab.cli.inputs import add_puzzle_arguments, for_each_puzzle
from binairo_lab.cli.output import show, show_json, status_of
from binairo_lab.cli.records import grade_record
from binairo_lab.core.deadline import Deadline
from binairo_lab.formats.entry import Entry
from binairo_lab.kernel.engine import Pace
from binairo_lab.solver.grading import grade


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle_arguments(parser)
    options.add_time_limit(parser)
    options.add_symbols(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    pace = Pace()

    def grade_one(entry: Entry) -> int:
        deadline = Deadline(args.time_limit)
        with pace as compiled:
            result = grade(entry.grid, deadline, compiled=compiled)
            record = args.json and grade_record(result, deadline.left, compiled=compiled)
        if record:
            show_json(record)
        else:
            show(f"{entry.grid}: {result}")
        return status_of(result.verdict)

    return for_each_puzzle(args, grade_one)
