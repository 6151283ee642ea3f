"""The mark in a patch: whatever stands out from the ground near its middle, and its measures."""

from typing import NamedTuple

import cv2
import numpy as np

from binairo_lab.pictures.arrays import CELL, Array, length
from binairo_lab.pictures.shapes import shape_of

_LEAST_SIZE = 0.2 * CELL


class Mark(NamedTuple):
    """A mark's `shape`, its `silhouette` in the patch, and its `width` and `height` in cells.

    `ink` is the colour that stands out most, by `contrast`, and `body` the colour that fills the
    silhouette. `stroke` is the thickness of its lines, in cells.
    """

    shape: Array
    silhouette: Array
    width: float
    height: float
    ink: Array
    body: Array
    contrast: float
    stroke: float


def mark_in(patch: Array, ground: Array, noise: float) -> Mark | None:
    mark = mark_from(patch, length(patch - ground), noise)
    return mark if mark and mark.height * CELL >= _LEAST_SIZE else None  # a dash means empty


def inner_mark(patch: Array, outer: Mark | None, noise: float, least: float = 0.45) -> Mark | None:
    """The mark on a disc or a plate that is at least `least` of a cell wide."""
    if outer is None or min(outer.width, outer.height) < max(least, 0.85 * outer.height):
        return None
    depth = cv2.distanceTransform(np.pad(outer.silhouette, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    radius = CELL * outer.height / 2
    if depth.max() < 0.75 * radius:
        return None
    inside = depth > 0.2 * radius
    plate = _median(patch[inside & (depth < 0.36 * radius)])
    return mark_from(patch, length(patch - plate) * inside, 2 * noise, 0.6 * radius)


def mark_from(
    patch: Array,
    ink: Array,
    noise: float,
    least_size: float = _LEAST_SIZE,
    off_centre: float = 0.33,
) -> Mark | None:
    """The mark, given how far each pixel stands out."""
    rows, cols = ink.shape
    peak = float(ink[rows // 6 : -(rows // 6), cols // 6 : -(cols // 6)].max())
    if peak < noise:
        return None
    mask = _middle_part((ink > max(0.4 * peak, 0.7 * noise)).view(np.uint8), off_centre)
    if (mask is None or max(cv2.boundingRect(mask)[2:]) < least_size) and peak > 4 * noise:
        # Something stronger, such as a cursor or a dot, may have hidden it.
        others = cv2.dilate((ink > 0.4 * peak).view(np.uint8), np.ones((5, 5), np.uint8))
        return mark_from(patch, ink * (1 - others), 1.5 * noise, least_size, off_centre)
    if mask is None:
        return None
    _, _, width, height = cv2.boundingRect(mask)
    if max(width, height) < least_size:
        return None
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    silhouette = cv2.drawContours(np.zeros_like(mask), outlines, -1, [1], cv2.FILLED)
    own = ink * cv2.dilate(mask, np.ones((3, 3), np.uint8))
    contrast = float(own.max())
    slope = np.hypot(*cv2.spatialGradient((own * (255 / contrast)).astype(np.uint8))).sum() / 8
    return Mark(
        shape=shape_of(np.minimum(own / (0.75 * contrast), 1), mask),
        silhouette=silhouette,
        width=width / CELL,
        height=height / CELL,
        ink=patch[own > 0.8 * contrast].mean(axis=0),
        body=_median(patch[silhouette > 0]),
        contrast=contrast,
        stroke=float(2 * own.sum() * 255 / contrast / slope / CELL),
    )


def _middle_part(mask: Array, off_centre: float) -> Array | None:
    """The pieces of a mask that make up the thing in its middle, without frames and intruders."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask)
    rows, cols = mask.shape
    pieces = []
    for label, (left, top, width, height, area) in enumerate(boxes.tolist()):
        off = max(abs(left + width / 2 - cols / 2), abs(top + height / 2 - rows / 2))
        touches = left == 0 or top == 0 or left + width == cols or top + height == rows
        if label and off < off_centre * (0.6 if touches else 1) * CELL:
            if min(width / cols, height / rows) > 0.8 and _is_frame(labels == label):
                continue
            pieces.append((area, label, left, top, left + width, top + height))
    if not pieces:
        return None
    most, _, x0, y0, x1, y1 = max(pieces)
    kept = np.zeros(len(boxes), np.uint8)
    for area, label, left, top, right, bottom in pieces:
        gap = max(left - x1, x0 - right, top - y1, y0 - bottom)
        kept[label] = gap < -1 or (area > 0.25 * most and gap < 0.14 * CELL)
    part: Array = kept[labels]
    return part


def _is_frame(piece: Array) -> bool:
    """Whether a large piece hugs the patch's sides or corners, as a cursor or a bevel does."""
    y, x = (abs(np.linspace(-1, 1, side)) for side in piece.shape)
    reach = np.maximum(y[:, None], x)[piece]
    return bool(reach.min() > 0.55 and np.hypot(y[:, None], x)[piece].max() > 1.12)


def _median(colours: Array) -> Array:
    middle: Array = np.sort(colours, axis=0)[len(colours) // 2]
    return middle
