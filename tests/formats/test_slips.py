"""A sheet with one bad cell is refused, and never read as a smaller grid under a title."""

import pytest

import binairo_lab as bl

PUZZLE = bl.parse("0.1...1./....0.../.0....../00...0../......../....1.../.....0../........")


def sheet(separator, changes):
    rows = [[mark.strip(".") for mark in row] for row in PUZZLE.text.split("/")]
    for (row, col), text in changes.items():
        rows[row][col] = text
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("slip", ["about 1", "#DIV/0!", "7", "l"])
@pytest.mark.parametrize("cell", [(0, 0), (0, 6), (3, 0), (3, 5)])
def test_the_bad_cell_is_named(cell, slip, separator):
    with pytest.raises(bl.InputError, match=f"r{cell[0] + 1}c{cell[1] + 1} holds"):
        bl.parse(sheet(separator, {cell: slip}))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", [["Puzzle", "1"], ["Week 1", ""], ["", "No. 2"]])
def test_a_title_with_a_number_is_still_a_title(title, separator):
    text = separator.join(title + [""] * 6) + "\n" + sheet(separator, {(7, 7): "1"})
    assert bl.parse(text) == PUZZLE.with_cells({(7, 7): 1})
