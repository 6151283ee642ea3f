"""A book's contents as the plain data that `book.typ` sets."""

from collections.abc import Iterator

from binairo_lab import __version__
from binairo_lab.core.errors import listed
from binairo_lab.core.grid import Grid
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.printing import layout
from binairo_lab.draw.printing.layout import Paper
from binairo_lab.draw.printing.parts import Data, board, example_data, picture, teaching_data
from binairo_lab.solver.grading import Grade
from binairo_lab.teaching import book_words
from binairo_lab.teaching.book_contents import Contents, Section, label_of

_COVER_SIDE = 118
_MOST_SIZES_NAMED = 3


def book_data(contents: Contents, paper: Paper, solutions: bool) -> Data:
    symbols, distinct, rules = contents.symbols, contents.distinct, contents.rules
    teachings = [book_words.teaching_of(rule, symbols, distinct) for rule in rules]
    puzzle_rules = book_words.puzzle_rules(symbols, distinct)
    return {
        "cover": _cover(contents),
        "scale": book_words.SCALES[contents.order],
        "task": book_words.task(symbols),
        "rules": [teaching_data(rule, symbols) for rule in puzzle_rules],
        "repeats": _on_repeats(contents),
        "deduction": book_words.deduction_opening(rules),
        "teachings": [teaching_data(teaching, symbols) for teaching in teachings],
        "method": book_words.how_to_solve(rules) if rules else [],
        "example": contents.example and example_data(contents.example, paper),
        "sections": [_section(section, contents, paper) for section in contents.sections],
        "solutions": list(_solution_pages(contents, paper)) if solutions else [],
        "colophon": _colophon(contents),
    }


def _cover(contents: Contents) -> Data:
    grades, labels = contents.grades, [section.label for section in contents.sections]
    sizes = sorted({(each.puzzle.rows, each.puzzle.cols) for each in grades})
    names = [f"{rows}×{cols}" for rows, cols in sizes]
    size = listed(names) if len(names) <= _MOST_SIZES_NAMED else f"{names[0]} to {names[-1]}"
    scale = book_words.SCALES[contents.order].capitalize() + "s" * (len(labels) > 1)
    puzzle = position = grades[0].puzzle
    if example := contents.example:  # half solved, to show what the reader is in for
        puzzle, position = example.puzzle, example.trace[len(example.trace) // 2].before
    svg = board_svg(
        position,
        givens=puzzle,
        symbols=contents.symbols,
        cell_size=_COVER_SIDE / max(puzzle.rows, puzzle.cols),
    )
    return {
        "picture": picture(svg),
        "count": f"{len(grades):,} logic puzzle{'s' * (len(grades) > 1)}",
        "facts": f"{size}  ·  {scale} {listed(labels)}",
    }


def _on_repeats(contents: Contents) -> str:
    if not contents.distinct:
        return "In this book two rows may be the same, and so may two columns."
    if all(each.puzzle.distinct for each in contents.grades):
        return ""
    return "Some puzzles leave out rule 3, and say so. In those, never reason from copies."


def _section(section: Section, contents: Contents, paper: Paper) -> Data:
    grades, pages = section.grades, []
    for page in layout.paginate([each.puzzle for each in grades], layout.TO_WRITE_IN, paper):
        column = paper.column(page.across)
        slots = [
            _puzzle(grades[at], section.first + at, cell, column, contents)
            for at, cell in enumerate(page.cells, page.start)
        ]
        pages.append({"across": page.across, "down": page.down, "slots": slots})
    return {
        "label": section.label,
        "meaning": book_words.label_meaning(contents.order, section.label, contents.symbols),
        "first": section.first,
        "last": section.first + len(grades) - 1,
        "pages": pages,
    }


def _puzzle(graded: Grade, number: int, cell: float, column: float, contents: Contents) -> Data:
    puzzle = graded.puzzle
    width = layout.caption_width(puzzle, cell, column)
    # A user's own puzzles were chosen on neither scale, so they show both.
    orders = book_words.SCALES if contents.seed is None else [contents.order]
    return {
        "number": number,
        "labels": [[book_words.SCALES[order], label_of(graded, order)] for order in orders],
        "picture": board(puzzle, contents.symbols, cell),
        "width": width,
        "code": layout.code_lines(puzzle, width),
        "note": "" if puzzle.distinct else _without_rule_3(contents),
    }


def _without_rule_3(contents: Contents) -> str:
    return "Rule 3 is off: lines may repeat." if contents.distinct else "Lines may repeat."


def _solution_pages(contents: Contents, paper: Paper) -> Iterator[Data]:
    grades = contents.grades
    for page in layout.paginate([each.puzzle for each in grades], layout.TO_LOOK_UP, paper):
        slots = [
            {"number": at + 1, "picture": _solved(grades[at], contents.symbols, cell)}
            for at, cell in enumerate(page.cells, page.start)
        ]
        yield {"across": page.across, "down": page.down, "slots": slots}


def _solved(graded: Grade, symbols: str, cell: float) -> Data:
    assert isinstance(graded.solution, Grid)  # a book holds no other puzzles
    return board(graded.solution, symbols, cell, givens=graded.puzzle)


def _colophon(contents: Contents) -> str:
    made = "Set by" if contents.seed is None else f"Made from seed {contents.seed} by"
    return (
        f"{made} Binairo Lab {__version__}. The code under a puzzle opens it there, "
        "to play on screen or to see each step explained."
    )
