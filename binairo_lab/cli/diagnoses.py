"""A diagnosis as `check --diagnose` prints it: a marked board and sentences, or JSON."""

import textwrap
from collections.abc import Collection, Mapping

from binairo_lab.cli.records import cells_record
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.places import Cell
from binairo_lab.setter.answers import Answer
from binairo_lab.setter.diagnosis import Diagnosis

_WIDTH = 96
_SHAPES = {"suns": "☀☾", "circles": "OX", "digits": "01"}


def diagnosis_record(found: Diagnosis) -> dict[str, object]:
    """The keys of the puzzle's verdict, then those that every diagnosis has."""
    keys: dict[str, dict[str, object]] = {
        "none": {
            "without_rule_3": found.without_rule_3,
            "clash": _by_name(found.clash),
            "flip": _by_name(found.flip),
            "remove": _by_name(found.remove),
        },
        "multiple": {
            "count": found.count,
            "count_complete": found.count_complete,
            "open": _by_name(dict.fromkeys(found.open or ())),
            "add": _by_name(found.add),
        },
        "unique": {"level": found.level, "redundant": _by_name(found.redundant)},
    }
    return keys.get(found.verdict, {}) | {
        "answer": found.answer and _answer_record(found.answer),
        "repair": _by_name(found.repair),
        "repaired": found.repaired and found.repaired.text,
        "proved": found.proved,
        "unproved": list(found.unproved),
    }


def diagnosis_lines(found: Diagnosis) -> list[str]:
    """The sentences, the board with a key to its marks, and the repaired puzzle."""
    marked: dict[tuple[str, str], Collection[Cell]] = {
        ("({})", "could go"): found.redundant or (),
        (" ? ", "open"): found.open or (),
        ("[{}]", "at fault"): found.at_fault,
    }
    forms = {cell: form for (form, _), cells in marked.items() for cell in cells}
    key = [f"{form.format(' ').strip()} {means}" for (form, means), at in marked.items() if at]
    lines = textwrap.wrap(found.say(), _WIDTH)
    if forms:
        lines += [*_board(found.puzzle, forms, _SHAPES[found.symbols]), "Key: " + ", ".join(key)]
    return lines + ([f"Repaired: {found.repaired}"] if found.repaired else [])


def _board(puzzle: Grid, forms: Mapping[Cell, str], shapes: str) -> list[str]:
    def drawn(cell: Cell) -> str:
        symbol = puzzle[cell]
        return forms.get(cell, " {} ").format(EMPTY if symbol is None else shapes[symbol])

    cols = range(puzzle.cols)
    head = "    " + "".join(f"{col + 1:>2} " for col in cols)
    rows = [
        f"{row + 1:>3} " + "".join(drawn((row, col)) for col in cols) for row in range(puzzle.rows)
    ]
    return [line.rstrip() for line in (head, *rows)]


def _answer_record(answer: Answer) -> dict[str, object]:
    contradicts = _by_name(answer.contradicts)
    return {"valid": answer.valid, "fits": answer.fits, "contradicts": contradicts}


def _by_name(cells: Mapping[Cell, object] | None) -> dict[str, object] | None:
    return None if cells is None else cells_record(cells)
