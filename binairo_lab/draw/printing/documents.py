"""The documents that can be printed: a book, a worksheet, worked examples and a single puzzle."""

from collections.abc import Callable, Sequence

from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.draw.printing import layout
from binairo_lab.draw.printing.book_pages import book_data
from binairo_lab.draw.printing.page_setup import PARTS, PageSetup
from binairo_lab.draw.printing.parts import example_data
from binairo_lab.draw.printing.printed import Book
from binairo_lab.draw.printing.typesetting import typeset
from binairo_lab.draw.printing.worksheet_pages import arranged, worksheet_data
from binairo_lab.formats.entry import Entry
from binairo_lab.teaching.book_contents import contents_of
from binairo_lab.teaching.book_rules import techniques_in
from binairo_lab.teaching.example import WorkedExample
from binairo_lab.teaching.selection import Selection

Tell = Callable[[str], None]
"""Takes the messages that do not stop the work."""


def print_book(selection: Selection, setup: PageSetup, tell: Tell) -> Book:
    """A book of puzzles, or a worksheet of drills. What cannot fit is refused before it is made."""
    _check_imprint(setup, setup.has("cover") and not selection.techniques)
    for rows, cols in selection.sizes:
        blank = Grid(rows, cols, EMPTY * rows * cols)
        if selection.techniques:
            arranged(blank, setup)
        else:
            layout.paginate([blank], setup.puzzle_style, setup.paper)
    return (_worksheet if selection.techniques else _puzzle_book)(selection, setup, tell)


def print_examples(examples: Sequence[WorkedExample], setup: PageSetup, tell: Tell) -> bytes:
    """Worked examples by themselves, as a PDF."""
    _check_imprint(setup, has_cover=False)
    data = {"examples": [example_data(example, setup) for example in examples]}
    return typeset("examples", _title(setup, "A worked example"), setup, data, tell)


def puzzle_pdf(puzzle: Grid, symbols: str) -> bytes:
    """One puzzle on a page, and its answer on the next. It must have exactly one solution."""
    setup = PageSetup(symbols=symbols, per_page=1, leave_out=set(PARTS) - {"codes", "labels"})
    return print_book(Selection([Entry(puzzle)], keep_order=True), setup, lambda _: None).pdf


def _puzzle_book(selection: Selection, setup: PageSetup, tell: Tell) -> Book:
    contents = contents_of(
        selection.puzzles(tell),
        setup.symbols,
        selection.time_limit,
        by_label=setup.has("labels") and not selection.keep_order,
        with_rules=setup.has("rules"),
        with_example=setup.has("example"),
    )
    title = _title(setup, setup.name)
    pdf = typeset("book", title, setup, book_data(contents, setup, selection.seed), tell)
    puzzles = tuple(each.puzzle for each in contents.chosen.grades)
    taught = techniques_in(contents.rules)
    return Book(title, puzzles, taught, contents.example, selection.seed, pdf)


def _worksheet(selection: Selection, setup: PageSetup, tell: Tell) -> Book:
    drills, title = selection.drills(setup.symbols), _title(setup, f"{setup.name} drills")
    pdf = typeset("worksheet", title, setup, worksheet_data(drills, setup), tell)
    positions = tuple(drill.position for drill in drills)
    return Book(title, positions, tuple(selection.techniques), None, selection.seed, pdf)


def _title(setup: PageSetup, usual: str) -> str:
    return usual if setup.title is None else setup.title


def _check_imprint(setup: PageSetup, has_cover: bool) -> None:
    if setup.imprint and not has_cover:
        raise InputError("an imprint goes on the back of the title page, and here there is none.")
