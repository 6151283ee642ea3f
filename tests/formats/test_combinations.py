"""Symbols, empties, separators, labels and surroundings, in every combination.

The puzzles are written out here by code that shares nothing with the reader.
"""

import random
from string import ascii_uppercase

import pytest

from binairo_lab.api.reading import entries_in
from binairo_lab.core.errors import InputError
from tests.reference import grid_of

PUZZLES = [
    "0..0/.1../..1./1..0",
    "1..0../..00.1/.00..1/....../00.1../.1..00",
    "....../1.1..0/..0.0./.1...1/0..11./.0...1",
    "11...0../...1..0./.0....0./0.0.1.../......../.1..11../0......./..0.0.1.",
    "0..1..1./.11...1./...0...0/1..0.0../.0....../0.0..11.",
    "0.0..1/.1..../..11../0....0/0.1.../...0.1/.11.../1...00",
]
SYMBOLS = ["01", "01", "01", "OX", "ox", "WB", "wb", "SM", "○×", "☀☾", "12"]
LAYOUTS = {
    "packed": "".join,
    "spaces": " ".join,
    "tabs": "\t".join,
    "commas": ",".join,
    "commas and spaces": ", ".join,
    "semicolons": ";".join,
    "quoted": lambda cells: ",".join(f'"{cell}"' for cell in cells),
    "bars": lambda cells: "|" + "|".join(cells) + "|",
    "wide bars": lambda cells: "| " + " | ".join(cell or " " for cell in cells) + " |",
    "framed": lambda cells: "|" + "".join(cells) + "|",
    "framed spaces": lambda cells: "| " + " ".join(cells) + " |",
}
FIELDS = {"tabs", "commas", "commas and spaces", "semicolons", "quoted", "bars", "wide bars"}
TITLES = ["Puzzle of the week", "Binairo 12", "No. 7", "# a comment", "Rätsel 2021-01-12", "Easy"]


def written(rng, grid, layout):
    """A puzzle as someone might write it, and whether that tells its edges for sure."""
    symbols = rng.choice(SYMBOLS)
    own_empties = {"01": "x2", "12": "0"}.get(symbols, "")
    empties = [*"._-?", "" if layout in FIELDS else " ", *own_empties]
    empty = rng.choice([*empties, empties[4]])
    marks = {"0": symbols[0], "1": symbols[1], ".": empty}
    if symbols == "01" and layout in FIELDS and rng.random() < 0.3:
        marks.update({"0": "0.0", "1": "1.0"})
    rows = [[marks[cell] for cell in row] for row in grid.text.split("/")]
    labelled = rng.random() < 0.3 and grid.cols <= 26
    if labelled and layout in FIELDS:
        rows = [[str(at + 1), *row] for at, row in enumerate(rows)]
        rows.insert(0, ["", *ascii_uppercase[: grid.cols]])
    lines = [LAYOUTS[layout](row) for row in rows]
    if labelled and layout not in FIELDS:
        lines = [f"{at + 1:2} {line}" for at, line in enumerate(lines)]
        lines.insert(0, "   " + LAYOUTS[layout](ascii_uppercase[: grid.cols]).replace("|", " "))
    if layout == "wide bars" and labelled:
        lines.insert(1, "|" + "---|" * (grid.cols + 1))
    elif "|" in lines[-1] and rng.random() < 0.3:
        rule = "+" + "-" * (len(lines[-1]) - 2) + "+"
        lines = [*lines[:labelled], rule, *lines[labelled:], rule]
    if rng.random() < 0.3 and layout in ("packed", "spaces"):
        lines = [line.rstrip() for line in lines]
    if rng.random() < 0.3:
        lines.insert(0, rng.choice(["{} {}", "{}x{}"]).format(grid.rows, grid.cols))
    if rng.random() < 0.4:
        lines[:0] = [rng.choice(TITLES)] + [""] * rng.randint(0, 1)
    sure = bool(empty.strip()) or labelled or "|" in lines[-1]
    if sure:
        lines = [""] * rng.randint(0, 1) + lines + [""] * rng.randint(0, 2)
    return "\n".join(lines) + "\n", sure and empty not in ("0", "2") and grid.cols not in (16, 36)


def verdict(text, grids):
    """`right`, `refused`, or how it was misread."""
    found = list(entries_in(text))
    if not found or any(isinstance(each, InputError) for each in found):
        return "refused"
    if [entry.grid for entry in found] == grids:
        return "right"
    return "misread with a note" if any(entry.note for entry in found) else "misread"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_puzzle_is_read_right_or_refused_and_right_when_its_edges_are_sure(layout):
    rng = random.Random(layout)
    for grid in map(grid_of, PUZZLES * 15):
        text, sure = written(rng, grid, layout)
        assert verdict(text, [grid]) in (["right"] if sure else ["right", "refused"]), text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_blocks_between_blank_lines_or_comments(layout):
    rng = random.Random(layout)
    for _ in range(15):
        grids = [grid_of(text) for text in rng.sample(PUZZLES, 3)]
        texts, sure = zip(*[written(rng, grid, layout) for grid in grids], strict=True)
        text = rng.choice(["\n", "# next\n"]).join(texts)
        assert verdict(text, grids) in (["right"] if all(sure) else ["right", "refused"]), text
