"""`binairo-lab convert`: write puzzles in another form."""

from argparse import ArgumentParser, Namespace
from itertools import islice

from binairo_lab.cli.inputs import Numbered, add_puzzle_arguments, for_each_puzzle, puzzle_entries
from binairo_lab.cli.options import add_symbols
from binairo_lab.cli.output import OK, show, tell
from binairo_lab.cli.picture_files import (
    PICTURE_FORMS,
    add_picture_arguments,
    wants_files,
    write_files,
)
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import TWINS_SUFFIX, Grid
from binairo_lab.core.writing import made_folder, write_whole
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.unruly import SMALLEST_SIDE
from binairo_lab.formats.writers import TEXT_FORMS, Writer
from binairo_lab.prover.exports import MODEL_ENDINGS, to_model


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle_arguments(parser)
    parser.add_argument(
        "--to",
        choices=[*TEXT_FORMS, *MODEL_ENDINGS, *PICTURE_FORMS],
        default="text",
        help="the form to write (default: text, which is canonical and one a line)",
    )
    parser.add_argument(
        "--json", dest="to", action="store_const", const="json", help="the same as --to json"
    )
    add_symbols(parser)
    add_picture_arguments(parser)


def run(args: Namespace) -> int:
    args.json = args.to == "json"
    told: set[str] = set()

    def caution(grid: Grid) -> None:
        if (caveat := _caveat(args.to, grid)) and caveat not in told:
            told.add(caveat)
            tell(caveat)

    to_folder = wants_files(args)
    if args.to in MODEL_ENDINGS:
        return _write_models(args)
    if to_folder:
        return write_files(args, caution)
    writer = None if args.to == "svg" else Writer(args.to)
    to_draw: list[Grid] = []

    def write(entry: Entry) -> int:
        if writer:
            show(writer.write(entry.grid))
        else:
            to_draw.append(entry.grid)
        caution(entry.grid)
        return OK

    status = for_each_puzzle(args, write)
    if to_draw:
        show(_picture(to_draw, args.symbols))
    return status


def _write_models(args: Namespace) -> int:
    """A solver takes one model, so several puzzles need a folder."""
    if args.out is None:
        outcomes = list(islice(puzzle_entries(args), 2))
        if len(outcomes) > 1:
            raise InputError("a model holds one puzzle. Add --out FOLDER for a file for each.")
    puzzles = Numbered(outcomes if args.out is None else puzzle_entries(args))
    folder = None if args.out is None else made_folder(args.out)

    def write(entry: Entry) -> int:
        model = to_model(entry.grid, args.to)
        if folder:
            name = f"puzzle-{puzzles.number:03}.{MODEL_ENDINGS[args.to]}"
            write_whole(folder / name, model.encode())
        else:
            show(model.rstrip())
        return OK

    return for_each_puzzle(args, write, puzzles)


def _caveat(form: str, grid: Grid) -> str | None:
    """What the user should know about this puzzle in this form."""
    if form == "unruly" and min(grid.rows, grid.cols) < SMALLEST_SIDE:
        return f"Unruly itself opens no grid with a side under {SMALLEST_SIDE}."
    if form == "grid" and not grid.distinct and not grid.signs:
        return f"Rule 3 is off, which rows cannot carry, so a {TWINS_SUFFIX} line follows them."
    if form in PICTURE_FORMS and not grid.distinct:
        return "Rule 3 is off, which a picture cannot carry. Say so beside it."
    return None


def _picture(grids: list[Grid], symbols: str) -> str:
    """One SVG document, however many puzzles there are."""
    from binairo_lab.api.drawing import svg
    from binairo_lab.draw.sheet import sheet_svg

    if len(grids) == 1:
        return str(svg(grids[0], symbols=symbols))
    return str(sheet_svg(grids, symbols=symbols))
