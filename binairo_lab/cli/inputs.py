"""The PUZZLE arguments that commands share, and the loop over their puzzles."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from binairo_lab.api.reading import entries, parse_entry
from binairo_lab.cli.options import add_no_distinct
from binairo_lab.cli.output import BAD_INPUT, OK, progress, show_json, tell
from binairo_lab.core.errors import InputError
from binairo_lab.formats.entry import Entry


def add_puzzle_arguments(parser: ArgumentParser, *, required: bool = True) -> None:
    """Add PUZZLE... (as `args.puzzles`), --size, --empty and --no-distinct."""
    parser.add_argument("puzzles", nargs="+" if required else "*", metavar="PUZZLE")
    parser.add_argument("--size")
    parser.add_argument("--empty")
    add_no_distinct(parser)


def puzzle_entries(args: Namespace) -> Iterator[Entry | InputError]:
    for puzzle in args.puzzles:
        try:
            if puzzle == "-" or os.path.exists(puzzle):
                path = "/dev/stdin" if puzzle == "-" else puzzle
                yield from entries(path, size=args.size, empty=args.empty, distinct=args.distinct)
            else:
                yield parse_entry(puzzle, size=args.size, empty=args.empty, distinct=args.distinct)
        except InputError as error:
            yield error


def for_each_puzzle(args: Namespace, handle: Callable[[Entry], int]) -> int:
    status = OK
    for outcome in progress(puzzle_entries(args)):
        try:
            if isinstance(outcome, InputError):
                raise outcome
            status = max(status, handle(outcome))
        except InputError as error:
            tell(str(error))
            if getattr(args, "json", False):
                show_json({"error": error.reason, "file": error.file, "line": error.line})
            status = BAD_INPUT
    return status
