"""`binairo-lab book`: a puzzle book, a worksheet or worked examples, as a PDF."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import fields

from binairo_lab.api.print_jobs import (
    DRILLS_A_TECHNIQUE,
    PUZZLES_A_LABEL,
    Job,
    Wish,
    finished_example,
)
from binairo_lab.cli import options
from binairo_lab.cli.inputs import add_puzzle_arguments, puzzle_entries
from binairo_lab.cli.output import NOT_UNIQUE, OK, tell
from binairo_lab.core.errors import InputError
from binairo_lab.draw.printing.layout import PAPERS
from binairo_lab.formats.entry import Outcome
from binairo_lab.solver.labels import GAME_LEVELS
from binairo_lab.teaching.book_puzzles import NotUnique
from binairo_lab.teaching.drills import DRILL_SIZES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", required=True, metavar="FILE.pdf", help="the file to write")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument(
        "--book", metavar="LABELS", help="on the puzzle book's scale (default: easy,medium,hard)"
    )
    kind.add_argument(
        "--level", metavar="LEVELS", help=f"on the game's scale, from {','.join(GAME_LEVELS)}"
    )
    kind.add_argument(
        "--drills", metavar="TECHNIQUES", help=f"a worksheet, from {', '.join(DRILL_SIZES)}"
    )
    kind.add_argument(
        "--worked", action="store_true", help="print each PUZZLE's worked example, and no book"
    )
    parser.add_argument(
        "--count",
        type=int,
        metavar="N",
        help=f"for each label (default: {PUZZLES_A_LABEL}) or technique ({DRILLS_A_TECHNIQUE})",
    )
    parser.add_argument("--seed", type=int, help="the same seed gives the same book")
    parser.add_argument("--title", help="printed as typed")
    parser.add_argument(
        "--paper", type=str.lower, choices=list(PAPERS), default="a4", help="(default: a4)"
    )
    parser.add_argument(
        "--no-solutions", dest="solutions", action="store_false", help="leave the answers out"
    )
    add_puzzle_arguments(
        parser,
        required=False,
        size_help="10, or 8x12 with rows first: of fresh puzzles (default: the label's own), "
        "or of a PUZZLE that leaves it open",
    )
    options.add_symbols(parser, default="circles")
    options.add_time_limit(parser)


def run(args: Namespace) -> int:
    job = Job.checked(args.out, args.title, args.paper, args.symbols, args.time_limit, tell)
    wish = Wish(*(getattr(args, option.name) for option in fields(Wish)))
    try:
        own = puzzle_entries(args) if args.puzzles else None
        made = _worked(job, wish, own) if args.worked else str(job.book(wish, own))
    except NotUnique as error:
        tell(str(error))
        return NOT_UNIQUE
    tell(f"Wrote {args.out}: {made}.")
    return OK


def _worked(job: Job, wish: Wish, own: Iterable[Outcome] | None) -> str:
    if own is None or not wish.solutions:
        raise InputError("--worked takes a PUZZLE, and always shows its solution.")
    wish.check(own=True)
    grades = job.graded(own)
    job.examples([finished_example(each.puzzle, "book", job) for each in grades])
    return f"{len(grades)} worked example{'s' * (len(grades) > 1)}"
