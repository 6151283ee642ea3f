"""A straightened board cut into cells, with the light evened out."""

from dataclasses import dataclass

import cv2
import numpy as np

from binairo_lab.pictures.arrays import CELL, Array, length
from binairo_lab.pictures.marks import Mark, inner_mark, mark_in
from binairo_lab.pictures.retouching import evenly_lit, squared_slots, without_strokes


@dataclass(frozen=True)
class Cells:
    """A board's `image` in Lab colours, and what each cell shows, in reading order.

    A cell's `patch` is its `inside`, clear of lines and gaps, and its `ground` is the colour behind
    its mark. `inner` is the mark within a mark, such as a digit on a disc. `noise` is the least
    difference in colour that means something. A cell is `struck` if a stroke ran through it.
    """

    size: tuple[int, int]
    image: Array
    inside: tuple[slice, slice]
    patches: Array
    ground: Array
    noise: float
    marks: list[Mark | None]
    inner: list[Mark | None]
    struck: Array


def cut_cells(straight: Array) -> Cells:
    size = straight.shape[0] // CELL, straight.shape[1] // CELL
    straight, struck = without_strokes(straight)
    slots = squared_slots(_patches(straight))
    if slots is None:
        rows, cols = _inside(straight), _inside(straight.swapaxes(0, 1))
        patches = _patches(straight, rows, cols)
        straight = evenly_lit(straight, np.median(_corners(patches), axis=1))
        image = _lab(straight)
        patches = _patches(image, rows, cols)
    else:
        rows = cols = slice(3, CELL - 3)
        image, patches = _lab(straight), _patches(_lab(slots.reshape(-1, CELL, 3)), rows, cols)
    corners = _corners(patches)
    ground = np.median(corners, axis=1)
    noise = 9 + 4 * float(np.percentile(length(corners - ground[:, None]), 35))
    faintest = noise if slots is None else 2 * noise  # a slot's painted corners show no grain
    marks = [mark_in(*cell, faintest) for cell in zip(patches, ground, strict=True)]
    inner = [inner_mark(*cell, noise) for cell in zip(patches, marks, strict=True)]
    return Cells(size, image, (rows, cols), patches, ground, noise, marks, inner, struck)


def _lab(image: Array) -> Array:
    lab: Array = cv2.cvtColor(image, cv2.COLOR_RGB2LAB) - np.array([0, 128, 128], np.float32)
    return lab


def _patches(image: Array, rows: slice = slice(None), cols: slice = slice(None)) -> Array:
    whole = image.reshape(-1, CELL, image.shape[1] // CELL, CELL, 3).swapaxes(1, 2)
    cells = whole[:, :, rows, cols]
    return cells.reshape(-1, *cells.shape[2:])


def _inside(image: Array) -> slice:
    """The rows of pixels between the straight edges that nearly all cells have above and below."""
    patches = _patches(image)
    patches = patches[:: 1 + len(patches) // 200, :, 10:-10].astype(np.int16)
    low, high = np.percentile(np.diff(patches, axis=1), [20, 80], axis=2)
    straight = np.percentile(np.maximum(low, -high).max(axis=-1), 30, axis=0)
    edges = np.flatnonzero(straight > max(1.5, 0.2 * straight.max()))
    reach = CELL // 5
    start = max(edges[edges < reach], default=0) + 3
    end = min(edges[edges >= CELL - 1 - reach], default=CELL - 2) - 1
    return slice(int(start), int(end))


def _corners(patches: Array) -> Array:
    """The pixels near each patch's corners, where neither a symbol nor a sign reaches."""
    y, x = (abs(np.linspace(-1, 1, side)) for side in patches.shape[1:3])
    radius = np.hypot(y[:, None], x)
    return patches[:, (np.minimum(y[:, None], x) > 0.55) & (radius > 1.0) & (radius < 1.25)]
