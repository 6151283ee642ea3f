"""`binairo-lab hint`: the next step from a player's own position, and no more."""

from argparse import ArgumentParser, Namespace
from itertools import islice
from textwrap import indent

from binairo_lab.api.engine import grade
from binairo_lab.api.reading import note_of, position_in
from binairo_lab.cli import options
from binairo_lab.cli.inputs import add_reading_options, for_each_puzzle, outcomes_of, puzzle_entries
from binairo_lab.cli.output import NOT_UNIQUE, OK, show, show_json, tell
from binairo_lab.cli.records import cells_record, puzzle_record
from binairo_lab.cli.steps import step_record, step_text
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import cell_name
from binairo_lab.core.progress import on_terminal
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.options import checked_options
from binairo_lab.formats.writers import lattice
from binairo_lab.teaching.hints import Hint, hint
from binairo_lab.words.hints import why_no_hint
from binairo_lab.words.keys import names_a_symbol, say_key, symbols_for

_STAGES = ("where", "which", "why")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "puzzles",
        nargs=1,
        metavar="PUZZLE",
        help="a file, a picture, an Unruly save, - for standard input, or a puzzle's text or code",
    )
    parser.add_argument(
        "position",
        nargs="?",
        metavar="POSITION",
        help="the grid with your entries in it too; a picture or a save brings its own",
    )
    parser.add_argument(
        "--say",
        choices=_STAGES,
        default="why",
        help="where to look, which technique too, or the whole step (default: %(default)s)",
    )
    add_reading_options(parser)
    options.add_time_limit(parser)
    options.add_symbols(parser, default=None)
    options.add_json(parser)


def run(args: Namespace) -> int:
    def give(entry: Entry) -> int:
        puzzle, played = entry.grid, entry if args.position is None else _position(args)
        position = position_in(puzzle, played.position or played.grid)
        if (entry.scanned or played.scanned) and on_terminal():
            tell(_as_read(position))
        marks = played.marks or entry.marks
        symbols = args.symbols or symbols_for(marks)
        graded = grade(puzzle, time_limit=args.time_limit)
        record = puzzle_record(puzzle) | {"position": position.text, "verdict": graded.verdict}
        if graded.solution is None:
            tell(why_no_hint(puzzle, graded.verdict, symbols))
            if args.json:
                show_json(record | dict.fromkeys((*_STAGES, "step")) | {"cells": {}, "wrong": []})
            return NOT_UNIQUE
        found = hint(position, graded.solution, symbols=symbols, patience=args.time_limit)
        if args.json:
            show_json(record | _hint_record(found))
        else:
            show(_hint_text(found, args.say, say_key(marks, symbols)))
        return OK

    outcomes = None
    if args.position is not None:
        if args.position == args.puzzles[0] == "-":
            raise InputError("standard input can hold the puzzle or the position, not both.")
        outcomes = list(islice(puzzle_entries(args), 2))
        if len(outcomes) > 1:
            raise InputError("a POSITION goes with one puzzle, and PUZZLE holds several.")
    return for_each_puzzle(args, give, outcomes)


def _position(args: Namespace) -> Entry:
    reading = checked_options(args.size, args.empty, args.distinct)
    first, *others = islice(outcomes_of(args.position, reading), 2)
    if isinstance(first, InputError):
        raise type(first)(f"the position cannot be read: {first.reason}", first.file, first.line)
    if others:
        raise InputError("POSITION holds several grids, and a hint takes one.", first.file)
    if first.note:
        tell(note_of(first))
    return first


def _as_read(position: Grid) -> str:
    """A misreading may raise no doubt, and on a terminal only this would show it."""
    lines = lattice(position)[:: 1 if position.signs else 2]
    board = indent("\n".join(lines), "  ")
    return f"The board as it was read, with 0 for a sun or an O:\n\n{board}\n"


def _hint_text(found: Hint, last: str, key: str) -> str:
    why = step_text(found.step) if found.step else found.why
    said = [found.where, found.which, why][: _STAGES.index(last) + 1]
    text = "\n".join(dict.fromkeys(said))
    return f"{text}\n{key}" if key and names_a_symbol(text, found.symbols) else text


def _hint_record(found: Hint) -> dict[str, object]:
    return {stage: getattr(found, stage) for stage in _STAGES} | {
        "cells": cells_record(found.step.cells if found.step else {}),
        "wrong": [cell_name(cell) for cell in found.wrong],
        "step": found.step and step_record(found.step),
        "symbols": found.symbols,
    }
