"""All that the page may say of a puzzle, worked out beforehand.

A *card* has a `title`, a `text` and the `marks` to put on the board. One with `evidence` has also
the `summary` that then takes the place of its text.
"""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.symbols import other, words_for
from binairo_lab.draw.evidence import has_evidence
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.steps import step_marks
from binairo_lab.solver.steps import Step
from binairo_lab.solver.tracing import trace
from binairo_lab.teaching.drills import Drill
from binairo_lab.teaching.hints import hint
from binairo_lab.teaching.lessons import lesson_on
from binairo_lab.web.stamps import index_of, placing_of
from binairo_lab.widgets.step_panels import evidence_html

PageData = dict[str, Any]

_EVIDENCE_BYTES = 80_000
"""A puzzle's allowance for pictures of evidence. A step past it has its whole reason in words."""


def hint_cards(
    puzzle: Grid, solution: Grid, symbols: str, time_limit: float, first: Sequence[Step] = ()
) -> list[PageData]:
    """A card for each step from the puzzle to its solution, after any that are to come `first`.

    A cell that the time limit leaves unexplained gets a card that just gives it.
    """
    start = puzzle.with_cells({cell: step.cells[cell] for step in first for cell in step.cells})
    traced = trace(start, symbols=symbols, deadline=Deadline(time_limit))
    unexplained = [_bare_card(cell, solution, symbols) for cell in traced.end.empties()]
    return _step_cards([*first, *traced]) + unexplained


def mistake_texts(puzzle: Grid, solution: Grid, symbols: str) -> dict[int, str]:
    """For each empty cell, what Hint says when it holds the wrong symbol."""
    right = solution.filled()
    return {
        index_of(cell, puzzle): hint(
            puzzle.with_cells({cell: other(right[cell])}), solution, symbols=symbols
        ).why
        for cell in puzzle.empties()
    }


def miss_texts(drill: Drill) -> dict[int, str]:
    """For each empty cell of a drill, why the technique does not settle it, or not in that way."""
    wrong = {cell: other(symbol) for cell, symbol in drill.cells.items()}
    return {
        index_of(cell, drill.position): drill.judge(cell, wrong.get(cell)).text
        for cell in drill.position.empties()
    }


def _step_cards(steps: Iterable[Step]) -> list[PageData]:
    cards, room = [], _EVIDENCE_BYTES
    for step in steps:
        marks = placing_of(replace(step_marks(step), ghosts=step.cells), step.before)
        card = {"title": lesson_on(step).title, "text": step.text, "marks": marks}
        if room > 0 and has_evidence(step):
            evidence = _packed(evidence_html(step))
            if (room := room - len(evidence)) >= 0:
                card |= {"summary": step.summary, "evidence": evidence}
        cards.append(card)
    return cards


def _bare_card(cell: Cell, solution: Grid, symbols: str) -> PageData:
    symbol = solution.filled()[cell]
    return {
        "title": "No reason stored",
        "text": f"{cell_name(cell)} is {words_for(symbols).a(symbol)}.",
        "marks": placing_of(Marks(filled=[cell], ghosts={cell: symbol}), solution),
    }


def _packed(html: str) -> str:
    """Deflated, as pictures repeat their shapes so much that they shrink to about a tenth."""
    return b64encode(zlib.compress(html.encode(), 9)).decode()
