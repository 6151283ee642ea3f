"""The PUZZLE arguments that commands share, and the loop over their puzzles."""

import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator

from binairo_lab.api.reading import note_of
from binairo_lab.cli.options import add_no_distinct
from binairo_lab.cli.output import BAD_INPUT, OK, show_json, tell
from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.progress import progress
from binairo_lab.formats.entry import Entry, Outcome, placed
from binairo_lab.formats.files import read_file, read_stream
from binairo_lab.formats.marks import plain, share_of_marks
from binairo_lab.formats.options import Options, checked_options
from binairo_lab.formats.values import read_value

STANDARD_INPUT = "<stdin>"
_EXTENSION = re.compile(r"\.(?![oxwbsm]+$)[a-z][a-z0-9]{0,6}$", re.IGNORECASE)
_PLAINLY_TEXT = re.compile(r"\n|^\s*([\[{]|bl[0-9]+-|[0-9]+x[0-9]+\w*:)", re.IGNORECASE)


def add_puzzle_arguments(
    parser: ArgumentParser,
    *,
    required: bool = True,
    size_help: str = "such as 10 or 8x12 (rows first), where the input leaves it open",
) -> None:
    """Add PUZZLE... (as `args.puzzles`), --size, --empty and --no-distinct."""
    parser.add_argument(
        "puzzles",
        nargs="+" if required else "*",
        metavar="PUZZLE",
        help="a file, - for standard input, or a puzzle's own text or code",
    )
    parser.add_argument("--size", help=size_help)
    parser.add_argument(
        "--empty", metavar="MARK", help="the mark of an empty cell, where the input leaves it open"
    )
    add_no_distinct(parser)


def puzzle_entries(args: Namespace) -> Iterator[Entry | InputError]:
    """Each puzzle of the PUZZLE arguments in order, or what is wrong with it."""
    options = checked_options(args.size, args.empty, args.distinct)
    for puzzle in args.puzzles:
        yield from outcomes_of(puzzle, options)


def outcomes_of(argument: str, options: Options) -> Iterable[Outcome]:
    """The puzzles in a file, in standard input for `-`, or in the argument's own text."""
    if argument == "-":
        return _read_standard_input(options)
    if os.path.lexists(argument):
        return read_file(argument, options)
    return _read_argument(argument, options)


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


def _read_argument(text: str, options: Options) -> list[Outcome]:
    """The puzzles in an argument that names no file, unless it was meant to name one."""
    outcomes = list(read_value(text, options))
    if not any(isinstance(outcome, Entry) for outcome in outcomes) and _is_file_name(text):
        return list(read_file(text, options))
    return outcomes or [InputError(f"{quoted(text)} is neither a file nor a puzzle.")]


def _is_file_name(text: str) -> bool:
    if not text.strip() or _PLAINLY_TEXT.search(text) or len(text) > 1000:
        return False
    cells = re.sub(r"[\s/,;|]|\+twins", "", plain(text))
    run_length = re.fullmatch("(z*[a-y]?[01]){3,}[a-z]*", text)
    unlike_a_puzzle = len(text) < 8 or share_of_marks(cells) < 0.6
    return bool(_EXTENSION.search(text)) or (unlike_a_puzzle and not run_length)
