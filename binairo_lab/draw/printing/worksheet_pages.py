"""A worksheet as the plain data that `worksheet.typ` sets."""

from collections.abc import Sequence
from itertools import groupby

from binairo_lab.core.grid import Grid
from binairo_lab.core.symbols import words_for
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.printing import layout
from binairo_lab.draw.printing.page_setup import PageSetup
from binairo_lab.draw.printing.parts import Data, board, fitting_cell, passage_data
from binairo_lab.teaching.book_rules import rules_with
from binairo_lab.teaching.drills import Drill
from binairo_lab.words.book import on_repeats, puzzle_rules
from binairo_lab.words.phrases import cells_are

_ARRANGEMENTS = [(3, 2), (2, 2), (2, 1), (1, 2), (1, 1)]
_DRILLS = layout.Style(_ARRANGEMENTS, least_cell=4, good_cell=4.6, greatest_cell=8, words=26)
_LEAST_COLUMN = 38
"""For the lines to answer on."""
_KEY_CELLS = (3.6, 5.5)


def worksheet_data(drills: Sequence[Drill], setup: PageSetup) -> Data:
    groups = groupby(enumerate(drills, 1), lambda each: (each[1].technique, each[1].size))
    return {
        "groups": [_group(list(group), setup) for _, group in groups],
        "words": _DRILLS.words * setup.paper.scale,
        "whole-pages": setup.per_page is not None,
        "solutions": setup.solutions,
    }


def arranged(position: Grid, setup: PageSetup) -> tuple[int, int, float]:
    """Drills across and down a page, and the size of a cell. Refuses what cannot fit."""
    paper, style = setup.paper, _DRILLS.with_per_page(setup.per_page)
    options = []
    for across, down in style.arrangements:
        height = (paper.text_height - paper.head) / down - style.words * paper.scale
        cell = fitting_cell(position, paper.column(across), height, style.greatest_cell)
        options.append((across, down, cell))
    options = [each for each in options if paper.column(each[0]) >= _LEAST_COLUMN]
    good = min(style.good_cell, max(cell for *_, cell in options))
    across, down, cell = next(each for each in options if each[2] >= good)
    layout.check_cell(position, cell, style.least_cell, paper, across * down)
    return across, down, cell


def _group(numbered: Sequence[tuple[int, Drill]], setup: PageSetup) -> Data:
    first, paper = numbered[0][1], setup.paper
    position = first.position
    holding = setup.symbols, position.distinct, bool(position.signs)
    (rule,) = rules_with([first.technique], "book" if first.technique == "twin" else "game")
    passage = rule.passage(*holding)
    if not setup.has("example"):
        passage = passage._replace(strips=(), tip="")
    rules = [each.statement for each in puzzle_rules(*holding) if setup.has("rules")]
    across, down, cell = arranged(position, setup)
    for key_across in (3, 2, 1):
        column = paper.column(key_across)
        key_cell = fitting_cell(position, column, 0.55 * paper.text_height, _KEY_CELLS[1])
        if key_cell >= _KEY_CELLS[0] and column >= _LEAST_COLUMN:
            break
    return {
        "heading": rule.title,
        "rules": list(filter(None, [*rules, on_repeats([position.distinct])])),
        "lesson": passage_data("", passage, setup),
        "across": across,
        "down": down,
        "least": _DRILLS.least_cell / cell,
        "drills": [_drill(number, drill, cell, setup) for number, drill in numbered],
        "key-across": key_across,
        "answers": [_answer(*each, key_cell) for each in numbered if setup.solutions],
    }


def _drill(number: int, drill: Drill, cell: float, setup: PageSetup) -> Data:
    return {
        "number": number,
        "origin": f"position {drill.number + 1} of seed {drill.seed}" * setup.has("seed"),
        "picture": board(drill.position, drill.symbols, cell, numbers=True),
    }


def _answer(number: int, drill: Drill, cell: float) -> Data:
    position, symbols, (easiest, *_) = drill.position, drill.symbols, drill.steps
    others = {at: symbol for at, symbol in drill.cells.items() if at not in easiest.cells}
    marks = Marks(filled=drill.cells)
    solved = position.with_cells(drill.cells)
    return {
        "number": number,
        "picture": board(solved, symbols, cell, givens=position, marks=marks, numbers=True),
        "text": easiest.text,
        "others": f"Also right: {cells_are(others, words_for(symbols))}." if others else "",
    }
