"""Pick the command, run it, and turn whatever a user can cause into a message and a status."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from types import ModuleType

from binairo_lab import __version__
from binairo_lab.cli.dashes import shield_puzzles
from binairo_lab.cli.output import BAD_INPUT, flush, spell_plainly, tell
from binairo_lab.core.errors import InputError

COMMANDS = {
    "check": "say whether each puzzle has exactly one solution, by CP-SAT",
    "grade": "give each puzzle's verdict, level and book label",
    "explain": "solve each puzzle step by step, in sentences",
    "hint": "give the next step from your own position, and no more",
    "generate": "make fresh puzzles of a level or book label",
    "convert": "write puzzles in another form",
    "play": "serve the game as a plain page, on this machine only",
    "book": "print a puzzle book or a worksheet as a PDF",
    "page": "make a web page that plays puzzles or drills in any browser",
    "study": "measure many puzzles into one CSV or Parquet file",
}
"""Each has a module in `command_module`, with `add_arguments(parser)` and `run(args) -> int`."""

_INTERRUPTED = 128 + signal.SIGINT
_PIPE_CLOSED = 141  # as a shell reports SIGPIPE, which Windows lacks


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    spell_plainly()
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        flush()
    except InputError as error:
        tell(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _abandon_output()
        return _PIPE_CLOSED
    except OSError as error:
        tell(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
        _abandon_output()
        return BAD_INPUT
    return status


def _run(argv: list[str]) -> int:
    if not argv or argv[0] == "--":
        from binairo_lab.cli.lab import open_lab

        return open_lab(argv[1:])
    if argv[0] not in COMMANDS:
        _overview().parse_args(argv[:1])  # prints help, the version or an error, and exits
    command = command_module(argv[0])
    summary = COMMANDS[argv[0]]
    parser = argparse.ArgumentParser(
        prog=f"binairo-lab {argv[0]}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        allow_abbrev=False,  # so that a new option never changes what an old command line means
    )
    command.add_arguments(parser)
    return int(command.run(parser.parse_intermixed_args(shield_puzzles(argv[1:]))))


def command_module(name: str) -> ModuleType:
    """The module of one of the `COMMANDS`. No other is imported, so each starts quickly."""
    module: ModuleType
    match name:
        case "check":
            from binairo_lab.cli import check as module
        case "grade":
            from binairo_lab.cli import grade as module
        case "explain":
            from binairo_lab.cli import explain as module
        case "hint":
            from binairo_lab.cli import hint as module
        case "generate":
            from binairo_lab.cli import generate as module
        case "convert":
            from binairo_lab.cli import convert as module
        case "play":
            from binairo_lab.cli import play as module
        case "book":
            from binairo_lab.cli import book as module
        case "page":
            from binairo_lab.cli import page as module
        case "study":
            from binairo_lab.cli import study as module
    return module


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="binairo-lab",
        description="A workbench for the Binairo (Takuzu) puzzle. With no command it opens "
        "JupyterLab on the first notebook; arguments after -- go to JupyterLab.",
        epilog="Exit status: 0; 1 when a puzzle is not proved unique; 2 for bad input or usage.",
    )
    parser.add_argument("--version", action="version", version=f"binairo-lab {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _abandon_output() -> None:
    """Write what can be written, and keep Python from complaining of the rest as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
