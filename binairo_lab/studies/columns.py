"""A study's columns, and their values as text, which is how rows travel and are kept."""

import json
import re
from collections.abc import Collection, Iterable
from typing import Literal

from binairo_lab.solver.labels import BOOK_LABELS, LADDER, LEVELS

FORMAT = 1
"""The version of the study file, and of the journal from which a study goes on."""

Kind = Literal["text", "bool", "int", "float", "label"]
Columns = dict[str, Kind]

Row = list[str]
"""One value for each column. A missing one is empty."""

SCALES = {"level": LEVELS, "hardest": LADDER, "book": BOOK_LABELS}
"""The columns that are ordered categories, each from easiest to hardest."""

OWN = "own"
"""The `sampler` of a puzzle that the user brought."""

STEPS = "steps_"
INPUT = "input_"
"""Goes before the name of a user's column, if the study has one of that name."""

MEASURED: Columns = {
    "puzzle": "text",
    "distinct": "bool",
    "rows": "int",
    "cols": "int",
    "givens": "int",
    "verdict": "text",
    "level": "label",
    "hardest": "label",
    "book": "label",
    "tightest": "int",
    "effort": "int",
}
SOLVER_WORK: Columns = {"conflicts": "int", "branches": "int", "deterministic_time": "float"}
ORIGIN: Columns = {
    "sampler": "text",
    "seed": "int",
    "grid_id": "text",
    "rejected": "int",
    "solution": "text",
    "equal_neighbours": "int",
}
DRAWN: Columns = {"grids": "text", "techniques": "text", "number": "int"}
"""Only a study that draws its puzzles has these."""

CONSTANT: Columns = {"format": "int", "version": "text", "parameters": "text"}

_INT = re.compile("0|-?[1-9][0-9]{0,14}")
_FLOAT = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[+-][0-9]+)?")


def steps_column(technique: str) -> str:
    return STEPS + technique.replace("-", "_")


def kept_names(names: Iterable[str], taken: Collection[str]) -> dict[str, str]:
    """For each column of the user's, its name beside the study's own, which are `taken`."""
    kept = {name: name for name in names}
    for name in kept:
        if name in taken or name in SOLVER_WORK or name.startswith(STEPS):
            free = INPUT + name
            while free in kept or free in kept.values():
                free = INPUT + free
            kept[name] = free
    return kept


def as_text(value: object) -> str:
    """A value as a row holds it."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    text = "" if value is None else str(value)
    if not isinstance(value, str) and text in ("nan", "<NA>", "NaT"):
        return ""
    return text.encode(errors="backslashreplace").decode().replace("\0", "")


def kind_of(text: str, so_far: Kind | None) -> Kind | None:
    """The kind of a user's column, after one more value.

    Text is a number only if no digit would be lost: `007` and a 20-digit ID stay text.
    """
    if not text or so_far == "text":
        return so_far
    kind: Kind = "text"
    if text in ("True", "False"):
        kind = "bool"
    elif _INT.fullmatch(text):
        kind = "int"
    elif _FLOAT.fullmatch(text) and not re.fullmatch("-?(0[0-9].*|[0-9]+)", text):
        kind = "float"
    if so_far in (None, kind):
        return kind
    return "float" if {kind, so_far} == {"int", "float"} else "text"
