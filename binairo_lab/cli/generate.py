"""`binairo-lab generate`: fresh puzzles, one a line."""

from argparse import ArgumentParser, Namespace

from binairo_lab.cli import options
from binairo_lab.cli.output import OK, progress, show, show_json
from binairo_lab.core.errors import whole_number
from binairo_lab.generator.puzzles import make, request, settled_seed
from binairo_lab.solver.labels import BOOK_LABELS, GAME_LEVELS


def add_arguments(parser: ArgumentParser) -> None:
    label = parser.add_mutually_exclusive_group()
    label.add_argument("--level", choices=GAME_LEVELS, help="on the game's scale (default: normal)")
    label.add_argument("--book", choices=BOOK_LABELS[:-1], help="on the puzzle book's scale")
    parser.add_argument("--size", help="10, or 8x12 with rows first (default: the label's own)")
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many (default: 1)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same puzzles")
    parser.add_argument(
        "--no-proof",
        dest="proof",
        action="store_false",
        help="skip CP-SAT: a grid that the techniques finish has one solution",
    )
    options.add_no_distinct(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    wanted = request(args.level, book=args.book, size=args.size, distinct=args.distinct)
    count, seed = whole_number("count", args.count), settled_seed(args.seed)
    for number in progress(range(count), count):
        puzzle = make(wanted, seed, number, proof=args.proof)
        if args.json:
            from binairo_lab.cli.records import grade_record
            from binairo_lab.solver.grading import grade

            show_json(grade_record(grade(puzzle)) | {"seed": seed})
        else:
            show(str(puzzle))
    return OK
