"""A worksheet as the plain data that `worksheet.typ` sets."""

from collections.abc import Sequence
from itertools import groupby

from binairo_lab.core.symbols import words_for
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.printing.layout import Paper
from binairo_lab.draw.printing.parts import Data, board, fitting_cell, teaching_data
from binairo_lab.teaching import book_words
from binairo_lab.teaching.book_drills import Worksheet
from binairo_lab.teaching.book_rules import rules_with
from binairo_lab.teaching.drills import Drill
from binairo_lab.words.phrases import cells_are

_LEAST_CELL = 5.5
_LEAST_KEY_CELL = 3.6


def worksheet_data(sheet: Worksheet, paper: Paper, solutions: bool) -> Data:
    numbered = list(enumerate(sheet.drills, 1))
    groups = [list(group) for _, group in groupby(numbered, lambda each: each[1].technique)]
    return {
        "rules": [rule.statement for rule in book_words.puzzle_rules(sheet.symbols)],
        "groups": [_group(group, paper, solutions) for group in groups],
        "solutions": solutions,
    }


def _group(numbered: Sequence[tuple[int, Drill]], paper: Paper, solutions: bool) -> Data:
    first = numbered[0][1]
    technique, symbols = first.technique, first.symbols
    (rule,) = rules_with([technique], "book" if technique == "twin" else "game")
    across, cell = _arranged(first, paper, _LEAST_CELL, 8)
    key_across, key_cell = _arranged(first, paper, _LEAST_KEY_CELL, 5.5)
    return {
        "heading": rule.heading,
        "teaching": teaching_data(book_words.teaching_of(rule, symbols), symbols),
        "across": across,
        "drills": [_drill(number, drill, cell) for number, drill in numbered],
        "key-across": key_across,
        "answers": [_answer(number, drill, key_cell) for number, drill in numbered if solutions],
    }


def _arranged(drill: Drill, paper: Paper, least: float, most: float) -> tuple[int, float]:
    """As many across as leave the cells large enough, and their size."""
    for across in (3, 2, 1):
        cell = fitting_cell(drill.position, paper.column(across), 0.55 * paper.text_height, most)
        if cell >= least:
            break
    return across, cell


def _drill(number: int, drill: Drill, cell: float) -> Data:
    return {
        "number": number,
        "origin": f"position {drill.number + 1} of seed {drill.seed}",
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
