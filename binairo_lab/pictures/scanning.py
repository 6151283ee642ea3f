"""A picture read as a puzzle, with the cells that a person should check."""

import os
from dataclasses import replace

import numpy as np
from PIL import Image

from binairo_lab.core.clues import Clue, cells_and_edges, flipped
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.signs import Signs
from binairo_lab.pictures.arrays import Array
from binairo_lab.pictures.finding import find_board
from binairo_lab.pictures.givens import splits
from binairo_lab.pictures.loading import PictureLike, load
from binairo_lab.pictures.naming import SURE
from binairo_lab.pictures.reading import Reading
from binairo_lab.pictures.result import MARGIN, Scan
from binairo_lab.pictures.second_look import best_split, clashing_clues, only_cells

_CLEAR = 0.65


def scan(picture: PictureLike, distinct: bool | None = None) -> Scan:
    """The board in a picture. Unless `distinct` is given, rule 3 is on where there are no signs."""
    try:
        pixels = load(picture)
        reading, others = find_board(pixels)
    except InputError as error:
        file = os.fsdecode(picture) if isinstance(picture, str | os.PathLike) else None
        raise InputError(error.reason, file) from error.__cause__

    position, certainty = _position(reading), _certainty(reading)
    if distinct is not None:
        position = replace(position, distinct=distinct)
    unclear = {clue: sure for clue, sure in certainty.items() if sure < _CLEAR}
    for clue in clashing_clues(position, unclear):
        position = flipped(position, clue) if certainty[clue] < SURE else position
        certainty[clue] = 0

    given, unsure = best_split(position, splits(reading.cells, reading.naming))
    puzzle = only_cells(position, given)
    cells, edges = cells_and_edges(clue for clue, sure in certainty.items() if sure < SURE)
    doubtful = {*cells, *_cells(unsure, reading), *(cell for edge in edges for cell in edge)}

    notes = []
    if not reading.naming.ordered:
        doubtful.add(min(position.filled()))
        notes.append("Nothing shows which of the two symbols is 0, so they may be swapped.")
    if others:
        notes.append(f"This is one of {others + 1} boards. Crop the picture to read another.")
    kind = reading.naming.kind
    symbols = kind if kind in ("digits", "circles") else "suns"
    shown = _cut_out(pixels, reading)
    return Scan(position, puzzle, tuple(sorted(doubtful)), shown, symbols, tuple(notes))


def _position(reading: Reading) -> Grid:
    cells = "".join("01."[symbol] for symbol in reading.naming.symbols)
    return Grid(*reading.cells.size, cells, distinct=not reading.signs, signs=Signs(reading.signs))


def _certainty(reading: Reading) -> dict[Clue, float]:
    cols = reading.cells.size[1]
    cells = [(divmod(at, cols), sure) for at, sure in enumerate(reading.naming.certainty.tolist())]
    return dict([*cells, *[(edge, seen.certainty) for edge, seen in reading.sightings.items()]])


def _cells(chosen: Array, reading: Reading) -> list[Cell]:
    return [divmod(at, reading.cells.size[1]) for at in np.flatnonzero(chosen).tolist()]


def _cut_out(pixels: Array, reading: Reading) -> Image.Image:
    cell = max(28, min(80, 800 // max(reading.cells.size))) // 2 * 2
    image = reading.lattice.straightened(pixels, reading.extent.widened(1), cell)
    trim = round((1 - MARGIN) * cell)
    return Image.fromarray(image[trim:-trim, trim:-trim])
