"""A board as a browser needs it: the picture, its geometry, and a label for each cell."""

from collections.abc import Mapping
from typing import Any, TypedDict, Unpack

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.signs import DIFFER, SAME
from binairo_lab.core.symbols import words_for
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.margins import view_box
from binairo_lab.draw.marks import NO_MARKS, Marks

_SIGN_WORDS = {SAME: "equals", DIFFER: "differs from"}


class Look(TypedDict, total=False):
    """The options of `board_svg` that a board in a browser has too."""

    givens: Grid | None
    symbols: str
    marks: Marks
    numbers: bool
    counts: bool


def board_view(
    position: Grid, *, notes: Mapping[Cell, str] | None = None, **look: Unpack[Look]
) -> dict[str, Any]:
    """What `board_view.js` draws. `notes` end the cells' labels."""
    return {
        "svg": board_svg(position, palette="theme", **look),
        "box": view_box(position, look.get("numbers", False), look.get("counts", False)),
        "size": (position.rows, position.cols),
        "cells": _labels(position, look, notes or {}),
    }


def _labels(position: Grid, look: Look, notes: Mapping[Cell, str]) -> list[str]:
    """What a screen reader says of each cell after its name, such as `moon, given, equals r1c3`."""
    givens, marks = look.get("givens") or position, look.get("marks", NO_MARKS)
    zero, one = words_for(look.get("symbols", "suns")).singular
    entries = {".": "empty", "0": zero, "1": one}
    given = {".": "empty", "0": f"{zero}, given", "1": f"{one}, given"}
    pairs = zip(position.cells, givens.cells, strict=True)
    labels = [entries[mark] if start == "." else given[mark] for mark, start in pairs]
    remarks = [(cell, "corrected") for cell in marks.corrected]
    broken = {each.cells for each in marks.breaks if each.kind == "sign"}
    for edge, sign in (position.signs or givens.signs).items():
        state = " (broken)" * (edge in broken)
        for cell, other in (edge, edge[::-1]):
            remarks.append((cell, f"{_SIGN_WORDS[sign]} {cell_name(other)}{state}"))
    for (row, col), remark in [*remarks, *notes.items()]:
        labels[row * position.cols + col] += f", {remark}"
    return labels
