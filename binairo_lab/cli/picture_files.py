"""`convert --out`: a picture's file for each puzzle, and on request for each solution."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from binairo_lab.cli.inputs import Numbered, for_each_puzzle, puzzle_entries
from binairo_lab.cli.output import NOT_UNIQUE, OK, tell
from binairo_lab.core.errors import InputError, listed
from binairo_lab.core.grid import Grid
from binairo_lab.core.verdicts import VERDICT_WORDS
from binairo_lab.core.writing import made_folder, write_whole
from binairo_lab.formats.entry import Entry
from binairo_lab.prover.exports import MODEL_ENDINGS
from binairo_lab.words.phrases import counted

PICTURE_FORMS = ("svg", "png", "pdf")


def add_picture_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("pictures, as a file for each puzzle").add_argument
    add("--out", metavar="FOLDER", help="write puzzle-001.svg and so on here")
    add("--width", help="in pixels, such as 600, or as a length, such as 80mm or 3in")
    add("--solutions", action="store_true", help="write solution-001.svg and so on too")
    add("--black", action="store_true", help="use no colour, as in a book")


def wants_files(args: Namespace) -> bool:
    """Whether pictures are to go to a folder. Refuses their options where they cannot."""
    names = ("out", "width", "solutions", "black")
    given = [f"--{name}" for name in names if getattr(args, name) not in (None, False)]
    if args.to in MODEL_ENDINGS:  # these may go to a folder too
        given = [option for option in given if option != "--out"]
    if given and args.to not in PICTURE_FORMS:
        forms = [*PICTURE_FORMS, *(MODEL_ENDINGS if given == ["--out"] else ())]
        raise InputError(
            f"{given[0]} is for a file for each puzzle. Add --to {listed(forms, 'or')}."
        )
    if args.out is None and (given or args.to in PICTURE_FORMS[1:]):
        asked = given[0] if given else f"--to {args.to}"
        raise InputError(f"{asked} is for a file for each puzzle. Add --out FOLDER.")
    return args.out is not None


def write_files(args: Namespace, caution: Callable[[Grid], None]) -> int:
    """Files are numbered by the puzzles' places in the input, so one that fails leaves a gap."""
    from binairo_lab.draw.artwork import artwork, checked_width
    from binairo_lab.draw.board import board_svg
    from binairo_lab.solver.grading import grade

    width = None if args.width is None else checked_width(args.width)
    folder, puzzles, written = made_folder(args.out), Numbered(puzzle_entries(args)), 0

    unanswered: list[Path] = []

    def path(name: str) -> Path:
        return folder / f"{name}-{puzzles.number:03}.{args.to}"

    def save(name: str, position: Grid, puzzle: Grid) -> None:
        nonlocal written
        palette = "print" if args.black else "light"
        svg = board_svg(position, givens=puzzle, symbols=args.symbols, palette=palette)
        write_whole(path(name), artwork(svg, args.to, width))
        written += 1

    def write(entry: Entry) -> int:
        save("puzzle", entry.grid, entry.grid)
        caution(entry.grid)
        unanswered.append(path("solution"))
        if not args.solutions:
            return OK
        if (graded := grade(entry.grid)).solution is None:
            reason = (
                f"puzzle {puzzles.number} gets no solution's file: {VERDICT_WORDS[graded.verdict]}."
            )
            tell(str(InputError(reason, entry.file, entry.line if entry.file else None)))
            return NOT_UNIQUE
        save("solution", graded.solution, entry.grid)
        unanswered.pop()
        return OK

    status = for_each_puzzle(args, write, puzzles)
    more = "" if args.solutions or not written else " Add --solutions for the answers too."
    tell(f"Wrote {counted(written, 'file')} to {args.out}.{more}")
    if older := [each for each in unanswered if each.exists()]:
        others = f", like {len(older) - 1} more," if older[1:] else ""
        tell(f"{older[0]}{others} is from an earlier run, and may answer another puzzle.")
    return status
