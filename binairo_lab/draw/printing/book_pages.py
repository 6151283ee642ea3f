"""A book's contents as the plain data that `book.typ` sets."""

from collections.abc import Iterator, Sequence

from binairo_lab import __version__
from binairo_lab.core.errors import listed
from binairo_lab.core.grid import Grid
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.printing import layout
from binairo_lab.draw.printing.page_setup import PageSetup
from binairo_lab.draw.printing.parts import Data, board, example_data, passage_data, picture
from binairo_lab.solver.grading import Grade
from binairo_lab.teaching.book_contents import Contents, Section
from binairo_lab.teaching.lessons import lesson
from binairo_lab.teaching.selection import Chosen
from binairo_lab.words import book as words
from binairo_lab.words.phrases import counted, sizes_named


def book_data(contents: Contents, setup: PageSetup, seed: int | None) -> Data:
    """A part that is left out is None or empty."""
    grades, example = contents.chosen.grades, contents.example
    seed = seed if setup.has("seed") else None
    return {
        "cover": _cover(contents, setup) if setup.has("cover") else None,
        "rules": _rules(contents, setup) if setup.has("rules") else None,
        "example": example and example_data(example, setup),
        "sections": [_section(section, contents, setup) for section in contents.sections],
        "solutions": list(_solution_pages(grades, setup)) if setup.solutions else [],
        "scale": words.SCALES[contents.chosen.scale] if contents.sections[0].label else "",
        "seed": "" if seed is None else f"Seed {seed}",
        "colophon": _colophon(seed, setup.has("codes")),
    }


def _size_names(grades: Sequence[Grade]) -> list[str]:
    sizes = sorted({(each.puzzle.rows, each.puzzle.cols) for each in grades})
    return [f"{rows}×{cols}" for rows, cols in sizes]


def _cover(contents: Contents, setup: PageSetup) -> Data:
    chosen, paper = contents.chosen, setup.paper
    grades, names = chosen.grades, _size_names(chosen.grades)
    facts = [sizes_named(names)]
    if setup.has("labels"):
        labels = list(dict.fromkeys(map(chosen.label, grades)))
        scale = words.SCALES[chosen.scale].capitalize() + "s" * (len(labels) > 1)
        facts.append(f"{scale} {listed(labels)}")
    puzzle = position = grades[0].puzzle
    example = contents.example
    if example and f"{example.puzzle.rows}×{example.puzzle.cols}" in names:
        # Half solved, to show what the reader is in for.
        puzzle, position = example.puzzle, example.trace[len(example.trace) // 2].before
    side = min(0.66 * paper.text_width, 0.44 * paper.text_height)
    svg = board_svg(
        position,
        givens=puzzle,
        symbols=setup.symbols,
        palette="print" if setup.black else "light",
        cell_size=side / max(puzzle.rows, puzzle.cols),
    )
    count = counted(len(grades), "logic puzzle")
    return {"picture": picture(svg), "count": count, "facts": facts}


def _rules(contents: Contents, setup: PageSetup) -> Data:
    puzzles, rules = [each.puzzle for each in contents.chosen.grades], contents.rules
    distinct = [each.distinct for each in puzzles]
    holding = setup.symbols, any(distinct), any(each.signs for each in puzzles)
    last = rules[-1].techniques[0] if rules else ""
    slow = lesson(last).level != "easy" and last != "twin"
    return {
        "task": words.task(setup.name, setup.symbols),
        "puzzle": [
            passage_data(str(number), rule, setup)
            for number, rule in enumerate(words.puzzle_rules(*holding), 1)
        ],
        "repeats": words.on_repeats(distinct),
        "opening": words.deduction_opening([rule.letter for rule in rules if rule.letter]),
        "deduction": [passage_data(rule.letter, rule.passage(*holding), setup) for rule in rules],
        "method": words.how_to_solve([str(rule) for rule in rules], slow) if rules else [],
    }


def _section(section: Section, contents: Contents, setup: PageSetup) -> Data:
    chosen, label = contents.chosen, section.label
    heading = meaning = None
    if label:
        several_sizes = len(_size_names(chosen.grades)) > 1
        heading = label.capitalize() + f" {_size_names(section.grades)[0]}" * several_sizes
        if section is next(each for each in contents.sections if each.label == label):
            meaning = words.label_meaning(chosen.scale, label, setup.symbols)
    return {
        "heading": heading,
        "meaning": meaning,
        "first": section.first,
        "last": section.first + len(section.grades) - 1,
        "pages": list(_puzzle_pages(section, chosen, setup)),
    }


def _puzzle_pages(section: Section, chosen: Chosen, setup: PageSetup) -> Iterator[Data]:
    puzzles, scale = [each.puzzle for each in section.grades], words.SCALES[chosen.scale]
    rules_say_it = setup.has("rules") and not any(each.puzzle.distinct for each in chosen.grades)
    notes = ["" if each.distinct or rules_say_it else words.REPEATS for each in puzzles]
    style = setup.puzzle_style._replace(note=any(notes))
    for page in layout.paginate(puzzles, style, setup.paper):
        slots = []
        for at, cell in enumerate(page.cells, page.start):
            width = layout.caption_width(puzzles[at], cell, setup.paper.column(page.across))
            slots.append(
                {
                    "number": section.first + at,
                    "label": [scale, chosen.label(section.grades[at])] * setup.has("labels"),
                    "picture": board(puzzles[at], setup.symbols, cell),
                    "width": width,
                    "note": notes[at],
                    "code": layout.code_lines(puzzles[at], width) if style.codes else [],
                }
            )
        yield {"across": page.across, "down": page.down, "slots": slots}


def _solution_pages(grades: Sequence[Grade], setup: PageSetup) -> Iterator[Data]:
    for page in layout.paginate([each.puzzle for each in grades], layout.TO_LOOK_UP, setup.paper):
        slots = [
            {"number": at + 1, "picture": _solved(grades[at], setup.symbols, cell)}
            for at, cell in enumerate(page.cells, page.start)
        ]
        yield {"across": page.across, "down": page.down, "slots": slots}


def _solved(graded: Grade, symbols: str, cell: float) -> Data:
    assert isinstance(graded.solution, Grid)  # a book holds no other puzzles
    return board(graded.solution, symbols, cell, givens=graded.puzzle)


def _colophon(seed: int | None, codes: bool) -> str:
    if seed is None and not codes:
        return ""
    made = "Set by" if seed is None else f"Made from seed {seed} by"
    use = " The code under a puzzle opens it there, to play or to see each step explained."
    return f"{made} Binairo Lab {__version__}.{use * codes}"
