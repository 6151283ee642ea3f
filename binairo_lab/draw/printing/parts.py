"""The parts that printed documents share, as the plain data that `parts.typ` sets."""

from dataclasses import replace
from typing import Any

from binairo_lab.core.grid import Grid
from binairo_lab.draw.board import board_svg, strip_svg
from binairo_lab.draw.evidence import evidence_for
from binairo_lab.draw.marks import NO_MARKS, Marks
from binairo_lab.draw.printing.layout import Paper, code_lines
from binairo_lab.draw.shapes import size_of
from binairo_lab.draw.steps import step_marks
from binairo_lab.solver.steps import Step
from binairo_lab.teaching.book_words import Strip, Teaching
from binairo_lab.teaching.example import FirstUse, WorkedExample

Data = dict[str, Any]

_STRIP_CELL = 6.4
_PIXEL = 0.235
"""The millimetres to a pixel of a picture that was sized for a screen."""
_WIDEST_BESIDE_WORDS = 95
_SCENE = 0.265
"""A board's share of a page's height, so that three fit with the lines between them."""


def picture(svg: str, scale: float = 1) -> Data:
    """An SVG and its width on paper, at `scale` millimetres to a pixel."""
    return {"svg": svg, "width": size_of(svg)[0] * scale}


def board(
    position: Grid,
    symbols: str,
    cell: float,
    *,
    givens: Grid | None = None,
    marks: Marks = NO_MARKS,
    numbers: bool = False,
) -> Data:
    """A board in black and white, with cells of so many millimetres."""
    return picture(
        board_svg(
            position,
            givens=givens,
            symbols=symbols,
            palette="print",
            marks=marks,
            numbers=numbers,
            cell_size=cell,
        )
    )


def fitting_cell(grid: Grid, width: float, height: float, most: float) -> float:
    """The cell at which a board with its numbers fits a space."""
    return min(most, width / (grid.cols + 0.75), height / (grid.rows + 0.75))


def teaching_data(teaching: Teaching, symbols: str) -> Data:
    strips = [{"picture": _strip(each, symbols), "note": each.note} for each in teaching.strips]
    return teaching._asdict() | {"strips": strips}


def example_data(example: WorkedExample, paper: Paper) -> Data:
    """A worked example. A large grid stands above its words, and a small one beside them."""
    puzzle, symbols = example.puzzle, example.trace.symbols
    cell = max(3.8, fitting_cell(puzzle, 70, _SCENE * paper.text_height, 8))
    wide = cell * puzzle.cols > _WIDEST_BESIDE_WORDS
    cell = min(cell, fitting_cell(puzzle, paper.text_width, 0.62 * paper.text_height, cell))
    width = cell * (puzzle.cols + 0.75)
    room = paper.text_width - (0 if wide else width + 8)
    return {
        "wide": wide,
        "puzzle": board(puzzle, symbols, cell, numbers=True),
        "opening": example.opening,
        "code": code_lines(puzzle, room),
        "uses": [_use_data(use, puzzle, cell, room) for use in example.uses],
        "solution": board(example.solution, symbols, cell, givens=puzzle, numbers=True),
        "ending": example.trace.ending,
    }


def _use_data(use: FirstUse, puzzle: Grid, cell: float, room: float) -> Data:
    step = use.step
    marks = _plain_marks(step)
    data = {
        "number": use.number,
        "heading": use.heading,
        "board": board(step.after, step.symbols, cell, givens=puzzle, marks=marks, numbers=True),
        "text": step.text,
        "then": use.then_text,
        "evidence": None,
    }
    if evidence := evidence_for(step, "print"):
        drawn = [each for each in evidence.exhibits if each.picture]
        widest = max([size_of(each.picture)[0] for each in drawn], default=1)
        noted = any(each.note for each in drawn)
        tallest = max([size_of(each.picture)[1] for each in drawn], default=1)
        scale = min(_PIXEL, (room - 28 * noted) / widest, max(30, cell * puzzle.rows) / tallest)
        exhibits = [
            {"picture": picture(each.picture, scale) if each.picture else None, "note": note}
            for each in evidence.exhibits
            for note in each.folded or [each.note]  # paper cannot be asked to unfold
        ]
        summary = evidence.summary
        data["evidence"] = {"heading": evidence.heading, "exhibits": exhibits, "summary": summary}
    return data


def _plain_marks(step: Step) -> Marks:
    """In greys, marks on top of one another blur. Keep the bands or the thin frames, not both."""
    marks = step_marks(step)
    if step.evidence is None and marks.relied:
        return replace(marks, lines=())
    return replace(marks, relied=()) if marks.lines else marks


def _strip(strip: Strip, symbols: str) -> Data:
    return picture(
        strip_svg(
            strip.text,
            known=strip.known,
            symbols=symbols,
            palette="print",
            filled=strip.filled,
            relied=strip.relied,
            faulty=strip.faulty,
            struck_out=strip.struck_out,
            cell_size=_STRIP_CELL,
        )
    )
