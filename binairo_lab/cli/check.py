"""`binairo-lab check`: the verdict, by CP-SAT."""

from argparse import ArgumentParser, Namespace

from binairo_lab.api.engine import prove
from binairo_lab.cli import options
from binairo_lab.cli.inputs import add_puzzle_arguments, for_each_puzzle
from binairo_lab.cli.output import show, show_json, status_of
from binairo_lab.cli.records import puzzle_record
from binairo_lab.formats.entry import Entry


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle_arguments(parser)
    options.add_time_limit(parser)
    options.add_symbols(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    def check(entry: Entry) -> int:
        proof = prove(entry.grid, time_limit=args.time_limit)
        text = proof.say(symbols=args.symbols)
        if args.json:
            solutions = [solution.text for solution in proof.solutions]
            keys = {"verdict": proof.verdict, "solutions": solutions, "text": text}
            show_json(puzzle_record(entry.grid) | keys)
        else:
            lines = [f"{entry.grid}: {proof.verdict}", f"  {text}"]
            show("\n".join(lines + [f"  {solution}" for solution in proof.solutions]))
        return status_of(proof.verdict)

    return for_each_puzzle(args, check)
