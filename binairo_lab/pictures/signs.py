"""The signs between cells: what stands out from the line and the cells at an edge's middle."""

from typing import NamedTuple

import cv2
import numpy as np

from binairo_lab.core.signs import DIFFER, SAME, Edge
from binairo_lab.pictures.arrays import CELL, Array, groups_within, length
from binairo_lab.pictures.cells import Cells
from binairo_lab.pictures.marks import Mark, inner_mark, mark_from
from binairo_lab.pictures.naming import Naming
from binairo_lab.pictures.shapes import likeness

_REACH = round(0.3 * CELL)
_LEAST_SIZE = 0.11


class Sighting(NamedTuple):
    """The sign on an edge, or None for a mark that is probably no sign, and how certain that is."""

    sign: str | None
    certainty: float


def read_signs(cells: Cells, naming: Naming) -> dict[Edge, Sighting]:
    covered = _symbol_pixels(cells, naming)
    ground = cells.ground.reshape(*cells.size, 3)
    marks = {
        ((r, c), (r, c + 1)): m for r, c, m in _marks(cells.image, ground, covered, cells.noise)
    }
    turned = cells.image.swapaxes(0, 1), ground.swapaxes(0, 1), covered.T
    marks |= {((r, c), (r + 1, c)): m for c, r, m in _marks(*turned, cells.noise)}
    return dict(zip(marks, _named(list(marks.values())), strict=True)) if marks else {}


def _symbol_pixels(cells: Cells, naming: Naming) -> Array:
    """Where in the board's image the symbols lie, each taken to have its kind's usual outline."""
    covered = np.zeros((len(cells.marks), CELL, CELL), np.uint8)
    for symbol in (0, 1):
        own = np.flatnonzero(naming.symbols == symbol)
        outlines = [mark.silhouette for at in own if (mark := cells.marks[at])]
        if outlines and naming.kind != "tiles":
            usual = (np.mean(outlines, axis=0) > 0.6).view(np.uint8)
            covered[own, *cells.inside] = usual
    whole = covered.reshape(*cells.size, CELL, CELL).swapaxes(1, 2).reshape(cells.image.shape[:2])
    return cv2.dilate(whole, np.ones((3, 3), np.uint8))


def _marks(
    image: Array, ground: Array, covered: Array, noise: float
) -> list[tuple[int, int, Mark]]:
    """The mark on each edge that has one, with the row and column of the cell on its left."""
    found = []
    middle = slice(CELL // 2 - _REACH, CELL // 2 + _REACH)
    for col in range(ground.shape[1] - 1):
        across = slice((col + 1) * CELL - _REACH, (col + 1) * CELL + _REACH)
        strips = image[:, across].reshape(-1, CELL, 2 * _REACH, 3)
        patches = strips[:, middle]

        # A pixel is ink if it is unlike both cells, and unlike the line above and below the sign.
        ends = strips[:, middle.start - 1], strips[:, middle.stop]
        plain = [end[:, None] for end in ends] + [ground[:, col + at, None, None] for at in (0, 1)]
        ink = np.minimum.reduce([length(patches - colours) for colours in plain])
        ink *= 1 - covered[:, across].reshape(-1, CELL, 2 * _REACH)[:, middle]
        near = slice(_REACH - CELL // 8, _REACH + CELL // 8)
        for row in np.flatnonzero(ink[:, near, near].max(axis=(1, 2)) > 1.5 * noise).tolist():
            if mark := _mark(patches[row], ink[row], noise):
                found.append((row, col, mark))
    return found


def _mark(patch: Array, ink: Array, noise: float) -> Mark | None:
    mark = mark_from(patch, ink, 1.5 * noise, 0.06 * CELL, off_centre=0.15)
    if mark is None or max(mark.width, mark.height) < _LEAST_SIZE:
        return None
    left, top, width, height = cv2.boundingRect(mark.silhouette)
    if max(abs(left + width / 2 - _REACH), abs(top + height / 2 - _REACH)) > 0.1 * CELL:
        return None
    return inner_mark(patch, mark, noise, least=0.22) or mark


def _named(marks: list[Mark]) -> list[Sighting]:
    shapes = np.array([mark.shape for mark in marks])
    scores = np.column_stack([likeness(shapes, "equals"), likeness(shapes, "cross")])
    best, margin = scores.max(axis=1), np.ptp(scores, axis=1)
    differ = scores.argmax(axis=1) == 1
    certainty = np.minimum((best - 0.5) / 0.35, margin / 0.16)
    clear = certainty > 0.6
    if not clear.any():
        return [Sighting(None, float(np.clip(3.2 - 4 * each, 0, 1))) for each in best]

    # Where = is clear and no cross is, one other mark that is repeated, or stands alone, means x.
    unknown = best < 0.72
    if unknown.any() and not (clear & differ).any():
        side = round(shapes.shape[1] ** 0.5)
        first = shapes[unknown][groups_within(shapes[unknown], 0.5).argmin()]
        turned = first.reshape(side, side).T.ravel()
        like = unknown & (np.maximum(shapes @ first, shapes @ turned) > 0.75)
        differ |= like
        certainty[like] = 0.7 if like.sum() > 1 or likeness(first, "equals") < 0.6 else 0.4

    sizes = np.array([max(mark.width, mark.height) for mark in marks])
    contrasts = np.array([mark.contrast for mark in marks])
    presence = np.minimum(
        sizes / np.median(sizes[clear]), 1.6 * contrasts / np.median(contrasts[clear])
    )
    return [
        Sighting(DIFFER if x else SAME, float(np.clip(min(sure, 2.5 * there - 1.2), 0, 1)))
        if there > 0.55
        else Sighting(None, float(min(1, 2.5 - 4 * there)))
        for x, sure, there in zip(differ, certainty, presence, strict=True)
    ]
