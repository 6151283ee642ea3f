"""A board as a browser needs it: the picture, its geometry, and a label for each cell."""

from collections.abc import Mapping
from typing import Any

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.signs import DIFFER, SAME
from binairo_lab.core.symbols import words_for
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.margins import view_box
from binairo_lab.draw.marks import NO_MARKS, Marks

_SIGN_WORDS = {SAME: "equals", DIFFER: "differs from"}


def board_view(
    position: Grid,
    *,
    givens: Grid | None = None,
    symbols: str = "suns",
    marks: Marks = NO_MARKS,
    numbers: bool = False,
    counts: bool = False,
    notes: Mapping[Cell, str] | None = None,
) -> dict[str, Any]:
    """What `board_view.js` draws, from the options of `board_svg`. `notes` end cells' labels."""
    svg = board_svg(
        position,
        givens=givens,
        symbols=symbols,
        palette="theme",
        marks=marks,
        numbers=numbers,
        counts=counts,
    )
    return {
        "svg": svg,
        "box": view_box(position, numbers, counts),
        "size": (position.rows, position.cols),
        "cells": _labels(position, givens or position, symbols, marks, notes or {}),
    }


def _labels(
    position: Grid, givens: Grid, symbols: str, marks: Marks, notes: Mapping[Cell, str]
) -> list[str]:
    """What a screen reader says of each cell after its name, such as `moon, given, equals r1c3`."""
    zero, one = words_for(symbols).singular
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
