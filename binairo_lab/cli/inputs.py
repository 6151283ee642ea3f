"""The PUZZLE arguments that commands share, and the loop over their puzzles."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator

from binairo_lab.api.reading import note_of
from binairo_lab.cli.options import add_distinct
from binairo_lab.cli.output import BAD_INPUT, OK, show_json, tell
from binairo_lab.core.errors import InputError
from binairo_lab.core.progress import progress
from binairo_lab.formats.entry import Entry, Outcome, placed
from binairo_lab.formats.files import read_stream
from binairo_lab.formats.options import Options, checked_options
from binairo_lab.formats.sources import read_file_or_text

STANDARD_INPUT = "<stdin>"
_SIZE_HELP = "such as 10 or 8x12 (rows first), where the input leaves it open"


def add_puzzle_arguments(
    parser: ArgumentParser,
    *,
    required: bool = True,
    size_help: str = _SIZE_HELP,
) -> None:
    """Add PUZZLE... (as `args.puzzles`), --size, --empty and the switch of rule 3."""
    parser.add_argument(
        "puzzles",
        nargs="+" if required else "*",
        metavar="PUZZLE",
        help="a file, - for standard input, or a puzzle's own text or code",
    )
    add_reading_options(parser, size_help)


def add_reading_options(parser: ArgumentParser, size_help: str = _SIZE_HELP) -> None:
    parser.add_argument("--size", help=size_help)
    parser.add_argument(
        "--empty", metavar="MARK", help="the mark of an empty cell, where the input leaves it open"
    )
    add_distinct(parser)


def puzzle_entries(args: Namespace) -> Iterator[Outcome]:
    """Each puzzle of the PUZZLE arguments in order, or what is wrong with it."""
    options = checked_options(args.size, args.empty, args.distinct)
    for puzzle in args.puzzles:
        yield from outcomes_of(puzzle, options)


def outcomes_of(argument: str, options: Options) -> Iterable[Outcome]:
    """The puzzles in a file, in standard input for `-`, or in the argument's own text."""
    if argument == "-":
        return _read_standard_input(options)
    return read_file_or_text(argument, options)


class Numbered:
    """Outcomes, with the `number` of the one last given. Unreadable puzzles count too."""

    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self._outcomes = outcomes
        self.number = 0

    def __iter__(self) -> Iterator[Outcome]:
        for outcome in self._outcomes:
            self.number += 1
            yield outcome


def announced(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """The outcomes, with a progress bar. A note is told unless it repeats the last one."""
    last_note = None
    for outcome in progress(outcomes):
        if isinstance(outcome, Entry) and outcome.note:
            if (note := (outcome.file, outcome.note)) != last_note:
                tell(note_of(outcome))
            last_note = note
        yield outcome


def for_each_puzzle(
    args: Namespace, handle: Callable[[Entry], int], outcomes: Iterable[Outcome] | None = None
) -> int:
    """Call `handle` on each puzzle, report those that fail, and return the highest status."""
    status = OK
    for outcome in announced(puzzle_entries(args) if outcomes is None else outcomes):
        if isinstance(outcome, Entry):
            try:
                status = max(status, handle(outcome))
                continue
            except InputError as error:
                outcome = placed(error, outcome.file, outcome.line)
        tell(str(outcome))
        if isinstance(outcome, InputError) and getattr(args, "json", False):
            show_json({"error": outcome.reason, "file": outcome.file, "line": outcome.line})
        status = BAD_INPUT
    return status


def _read_standard_input(options: Options) -> Iterator[Outcome]:
    stream = getattr(sys.stdin, "buffer", None)
    if not isinstance(stream, io.BufferedIOBase):  # closed, or replaced by a stream of text
        stream = io.BytesIO(sys.stdin.read().encode(errors="replace") if sys.stdin else b"")
    return read_stream(stream, STANDARD_INPUT, options)
