"""Strokes that a game draws across several cells to show a mistake, found and painted out."""

import cv2
import numpy as np

from binairo_lab.pictures.arrays import CELL, Array, length, strongest

_LEAST_LENGTH = round(1.7 * CELL)
_HALF_WIDTH = 4


def without_strokes(straight: Array) -> tuple[Array, Array]:
    """The board with no such strokes, and which of its cells they ran through the middle of."""
    lines: Array = _level_strokes(straight) | _level_strokes(cv2.transpose(straight)).T
    middles = lines.reshape(-1, CELL, lines.shape[1] // CELL, CELL)[:, 16:-16, :, 16:-16]
    if not lines.any():
        return straight, middles.any(axis=(1, 3)).ravel()

    # A stroke in a colour of its own can be followed round its bends.
    colour = np.median(straight[lines > 0], axis=0).astype(np.float32)
    alike = (length(straight - colour) < 48).view(np.uint8)
    near: Array = cv2.dilate(lines, np.ones((CELL + 8, CELL + 8), np.uint8))
    if np.ptp(colour) > 60 and alike[near == 0].sum() < 0.05 * alike.sum():
        lines = lines | alike & near
    painted = cv2.inpaint(straight, cv2.dilate(lines, np.ones((3, 3), np.uint8)), 2, cv2.INPAINT_NS)
    return painted, middles.any(axis=(1, 3)).ravel()


def _level_strokes(image: Array) -> Array:
    """Long thin level runs of one colour, at heights where most rows of cells have none."""
    bar = np.ones((1, _LEAST_LENGTH), np.uint8)
    even = strongest(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, bar)) < 24
    above, below = (
        strongest(cv2.absdiff(image, np.roll(image, by, 0))) for by in (_HALF_WIDTH, -_HALF_WIDTH)
    )
    thin = cv2.blur((np.minimum(above, below) > 45).astype(np.float32), bar.shape[::-1]) > 0.7
    runs = cv2.dilate((even & thin).view(np.uint8), bar).reshape(-1, CELL, image.shape[1])
    is_ruling = runs.any(axis=2).mean(axis=0) > 0.55
    is_ruling[:3] = is_ruling[-3:] = True
    runs[:, is_ruling] = 0
    return runs.reshape(image.shape[:2])
