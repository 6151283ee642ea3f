"""A picture read as a puzzle, with the cells that a person should check."""

import os
from dataclasses import replace

from PIL import Image

from binairo_lab.core.clues import Clue, cells_and_edges, flipped
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.core.signs import Signs
from binairo_lab.core.symbols import SYMBOL_SETS
from binairo_lab.pictures.arrays import Array
from binairo_lab.pictures.finding import find_board, no_board
from binairo_lab.pictures.givens import splits
from binairo_lab.pictures.loading import PictureLike, load
from binairo_lab.pictures.naming import SURE
from binairo_lab.pictures.reading import Reading
from binairo_lab.pictures.result import MARGIN, Scan
from binairo_lab.pictures.second_look import (
    best_split,
    cells_where,
    clashing_clues,
    needs_twins,
    only_cells,
    solved,
)

_CLEAR, _BEYOND_SUSPICION = 0.65, 0.8
_MOST_SUSPECTS = 4
_MOST_FLAW_UNSOLVED = 0.4


def scan(picture: PictureLike, distinct: bool | None = None) -> Scan:
    """The board in a picture. Unless `distinct` is given, rule 3 is on where there are no signs."""
    try:
        return _scan(load(picture), distinct)
    except InputError as error:
        file = os.fsdecode(picture) if isinstance(picture, str | os.PathLike) else None
        raise InputError(error.reason, file) from error.__cause__


def _scan(pixels: Array, distinct: bool | None) -> Scan:
    reading, others = find_board(pixels)
    position, certainty = _position(reading, distinct), _certainty(reading)
    unclear = {clue: sure for clue, sure in certainty.items() if sure < _CLEAR}
    for clue in clashing_clues(position, unclear):
        position = flipped(position, clue)
        certainty[clue] = 0
    given, unsure = best_split(position, splits(reading.cells, reading.naming))
    puzzle = only_cells(position, given)

    notes = []
    doubts = [clue for clue, sure in certainty.items() if sure < SURE]
    found = solved(puzzle, 2)
    if found == [] and distinct is None and needs_twins(puzzle):
        puzzle, position = (replace(grid, distinct=False) for grid in (puzzle, position))
        notes.append("Rule 3 is taken to be off: the puzzle has a solution only without it.")
    elif found is not None and len(found) != 1:
        one_sided = reading.naming.is_one_sided and not puzzle.signs and puzzle.givens > 4
        if one_sided or (not found and reading.flaw > _MOST_FLAW_UNSOLVED):
            raise no_board()
        least_certain = sorted(certainty, key=certainty.__getitem__)[:_MOST_SUSPECTS]
        doubts += [clue for clue in least_certain if certainty[clue] < _BEYOND_SUSPICION]
    if not reading.naming.ordered:
        doubts.append(min(position.filled()))
        notes.append("Nothing shows which of the two symbols is 0, so they may be swapped.")
    if others:
        notes.append("This is one of several boards. Crop the picture to read another.")

    cells, edges = cells_and_edges(doubts)
    doubtful = {*cells, *cells_where(unsure, puzzle), *(cell for edge in edges for cell in edge)}
    symbols = reading.naming.kind if reading.naming.kind in SYMBOL_SETS else None
    shown = _cut_out(pixels, reading)
    return Scan(position, puzzle, tuple(sorted(doubtful)), shown, symbols, tuple(notes))


def _position(reading: Reading, distinct: bool | None) -> Grid:
    cells = "".join("01."[symbol] for symbol in reading.naming.symbols)
    rule_3 = not reading.signs if distinct is None else distinct
    return Grid(*reading.cells.size, cells, distinct=rule_3, signs=Signs(reading.signs))


def _certainty(reading: Reading) -> dict[Clue, float]:
    cols = reading.cells.size[1]
    cells = [(divmod(at, cols), sure) for at, sure in enumerate(reading.naming.certainty.tolist())]
    return dict([*cells, *[(edge, seen.certainty) for edge, seen in reading.sightings.items()]])


def _cut_out(pixels: Array, reading: Reading) -> Image.Image:
    cell = max(28, min(80, 800 // max(reading.cells.size))) // 2 * 2
    image = reading.lattice.straightened(pixels, reading.extent.widened(1), cell)
    trim = round((1 - MARGIN) * cell)
    return Image.fromarray(image[trim:-trim, trim:-trim])
