"""Blobs: a picture's closed regions, which could be cells, and islands, which could be symbols.

No one threshold suits both a faint line on a screen and a blurred one on paper, so the picture is
cut up several times, and each cut gives its own blobs.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from binairo_lab.pictures.arrays import Array, shrunk, strongest

_SQUARE = np.ones((3, 3), np.uint8)
_FINE_PIXELS, _COARSE_PIXELS = 2_600_000, 600_000
_LEAST_SIDE = 7
_MOST_BLOBS = 4000


class Blobs(NamedTuple):
    """Each blob's `centre` as x and y, its `size` as width and height, and `tilt` in radians."""

    centre: Array
    size: Array
    tilt: Array

    @property
    def side(self) -> Array:
        sides: Array = np.sqrt(self.size.prod(axis=1))
        return sides


class Cut(NamedTuple):
    """The blobs found at one threshold: four-sided or round `cells`, and `islands` of any shape."""

    cells: Blobs
    islands: Blobs


def cuts(pixels: Array) -> list[Cut]:
    return [_cut(flat, factor) for flat, factor in _flat_masks(pixels)]


def _flat_masks(pixels: Array) -> Iterator[tuple[Array, float]]:
    """Masks of where the picture has no edge, each with its scale."""
    area = pixels.shape[0] * pixels.shape[1]
    fine = min(2.0 if area < 300_000 else 1.0, (_FINE_PIXELS / area) ** 0.5)
    edges = _edges(shrunk(pixels, fine))
    for threshold in (4, 10, 24, 70):
        yield (edges < threshold).view(np.uint8), fine

    # Smaller and smoothed, for noise, broken lines and soft focus.
    coarse = min(1.0, (_COARSE_PIXELS / area) ** 0.5)
    smooth = cv2.GaussianBlur(shrunk(pixels, coarse), (0, 0), 1.0)
    edges = _edges(smooth)
    for threshold in (3, 7, 16):
        yield (edges < threshold).view(np.uint8), coarse
    grey = cv2.cvtColor(smooth, cv2.COLOR_RGB2GRAY).astype(np.float32)
    around = cv2.blur(grey, (11, 11))
    for darker in (0.985, 0.96):
        yield cv2.erode((grey > darker * around).view(np.uint8), _SQUARE), coarse


def _edges(image: Array) -> Array:
    return strongest(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _SQUARE))


def _cut(flat: Array, factor: float) -> Cut:
    opened = cv2.morphologyEx(flat, cv2.MORPH_OPEN, _SQUARE)
    outlines, _ = cv2.findContours(opened, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    cells, islands = [], []
    for outline in outlines:
        area = cv2.contourArea(outline, oriented=True)  # positive round a hole
        if not _LEAST_SIDE**2 <= abs(area) <= flat.size / 12:
            continue
        if area > 0:
            left, top, width, height = cv2.boundingRect(outline)
            if width < 1.4 * height < 8 * width:
                islands.append((left + (width - 1) / 2, top + (height - 1) / 2, width, height, 0))
        elif cell := _cell(outline, -area):
            cells.append(cell)
    return Cut(_blobs(cells, factor), _blobs(islands, factor))


def _cell(outline: Array, area: float) -> tuple[float, ...] | None:
    """A region's box, if it nearly fills it. The hull makes good what a sign has bitten out."""
    hull = cv2.convexHull(outline)
    (x, y), (width, height), degrees = cv2.minAreaRect(hull)
    filled = cv2.contourArea(hull) / (width * height)
    if filled < 0.72 or area < 0.55 * width * height or max(width / height, height / width) > 3.6:
        return None
    if filled < 0.83 and max(width / height, height / width) < 1.15:
        return x, y, width, height, 0  # a round cell has no tilt of its own
    turns = round(degrees / 90)
    width, height = (height, width) if turns % 2 else (width, height)
    return x, y, width, height, np.radians(degrees - 90 * turns)


def _blobs(found: Sequence[tuple[float, ...]], factor: float) -> Blobs:
    table = np.array(found, float).reshape(-1, 5)
    table = table[np.argsort(-table[:, 2] * table[:, 3], kind="stable")[:_MOST_BLOBS]]
    return Blobs((table[:, :2] + 0.5) / factor - 0.5, table[:, 2:4] / factor, table[:, 4])
