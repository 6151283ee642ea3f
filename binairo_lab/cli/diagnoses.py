"""A diagnosis as `check --diagnose` prints it: a marked board and sentences, or JSON."""

import textwrap
from collections.abc import Mapping
from functools import partial
from typing import Any

from binairo_lab.core.clues import Clue, clue_name, clues_of
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.words.diagnoses import marked

_WIDTH = 96
_SHAPES = {"suns": "☀☾", "circles": "OX", "digits": "01"}
_FORMS = {"faulty": "[{}]", "open": " ? ", "relied": "({})"}


def diagnosis_record(found: Diagnosis) -> dict[str, object]:
    """The keys of the puzzle's verdict, then those that every diagnosis has."""
    by_name, answer = partial(_by_name, found.puzzle), found.answer
    keys: dict[str, dict[str, object]] = {
        "none": {
            "without_rule_3": found.without_rule_3,
            "clash": by_name(found.clash),
            "flip": by_name(found.flip),
            "remove": by_name(found.remove),
        },
        "multiple": {
            "count": found.count,
            "count_complete": found.count_complete,
            "open": by_name(dict.fromkeys(found.open or ())),
            "flip": by_name(found.flip),
            "add": by_name(found.add),
        },
        "unique": {"level": found.level, "redundant": by_name(found.redundant)},
    }
    checked = answer and {
        "valid": answer.valid,
        "fits": answer.fits,
        "contradicts": by_name(answer.contradicts),
    }
    return keys.get(found.verdict, {}) | {
        "answer": checked,
        "repair": by_name(found.repair),
        "repaired": found.repaired and found.repaired.text,
        "proved": found.proved,
        "unproved": list(found.unproved),
    }


def diagnosis_lines(found: Diagnosis) -> list[str]:
    """The sentences, the board with a key to its marks, and the repaired puzzle."""
    marks = marked(found)
    forms = {clue: _FORMS[mark.kind] for mark in reversed(marks) for clue in mark.clues}
    key = [f"{_FORMS[mark.kind].format(' ').strip()} {mark.meaning}" for mark in marks]
    lines = textwrap.wrap(found.say(), _WIDTH)
    if forms:
        lines += [*_board(found.puzzle, forms, _SHAPES[found.symbols]), "Key: " + ", ".join(key)]
    return lines + ([f"Repaired: {found.repaired}"] if found.repaired else [])


def _board(puzzle: Grid, forms: Mapping[Clue, str], shapes: str) -> list[str]:
    """Three characters for each cell, and in a puzzle with signs for each edge too."""
    clues, cols = clues_of(puzzle), range(puzzle.cols)

    def drawn(at: Clue, absent: str) -> str:
        clue = clues.get(at, absent)
        return forms.get(at, " {} ").format(shapes[clue] if isinstance(clue, int) else clue)

    gap = "   " if puzzle.signs else ""
    lines = ["    " + gap.join(f"{col + 1:>2} " for col in cols)]
    for row in range(puzzle.rows):
        cells = [
            drawn((row, col), EMPTY) + (gap and drawn(((row, col), (row, col + 1)), " "))
            for col in cols
        ]
        lines.append(f"{row + 1:>3} " + "".join(cells))
        if gap and row + 1 < puzzle.rows:
            below = [drawn(((row, col), (row + 1, col)), " ") for col in cols]
            lines.append("    " + gap.join(below))
    return [line.rstrip() for line in lines]


def _by_name(puzzle: Grid, clues: Mapping[Any, object] | None) -> dict[str, object] | None:
    """`{"r5c3": 0, "r1c2=r1c3": "="}`."""
    return None if clues is None else {clue_name(puzzle, at): clues[at] for at in clues}
