"""What a mark looks like, by its likeness to shapes that are drawn here from a few strokes."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import cv2
import numpy as np

from binairo_lab.pictures.arrays import Array

_SIDE, _FILLED = 20, 15
_CANVAS, _UNIT = 64, 22


def shape_of(ink: Array, mask: Array) -> Array:
    """A mark at a standard place and size, as a unit vector, so that a product is a likeness."""
    left, top, width, height = cv2.boundingRect(mask)
    step = max(width, height) / _FILLED
    x, y = left + (width - 1) / 2, top + (height - 1) / 2
    half = step * (_SIDE - 1) / 2
    move = np.array([[step, 0, x - half], [0, step, y - half]])
    smooth = cv2.GaussianBlur(ink.astype(np.float32), (0, 0), 0.75 * step, borderType=0)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    small = cv2.warpAffine(smooth, move, (_SIDE, _SIDE), flags=flags).ravel()
    small -= small.mean()
    shape: Array = small / (np.linalg.norm(small) + 1e-9)
    return shape


def likeness(shapes: Array, *names: str) -> Array:
    """How like each shape is to the nearest drawing of any of these names: 1 at best."""
    best: Array = (shapes @ np.concatenate([_drawings(name) for name in names]).T).max(axis=-1)
    return best


@cache
def _drawings(name: str) -> Array:
    return np.array([shape_of(ink, (ink > 0.3).view(np.uint8)) for ink in _DRAWERS[name]()])


def _drawn(*strokes: object, thick: float, fill: float = 0, slant: float = 0) -> Array:
    """Strokes through points from -1 to 1. `fill` is how strongly the first one is coloured in."""
    canvas = np.zeros((_CANVAS, _CANVAS), np.uint8)
    lean = np.array([[1, 0], [-slant, 1]])
    lines = [(np.array(each) @ lean * _UNIT + _CANVAS / 2).round().astype(int) for each in strokes]
    cv2.fillPoly(canvas, lines[:1], [255 * fill])
    cv2.polylines(canvas, lines, False, [255], max(1, round(thick * _UNIT)))
    return canvas / 255


def _oval(width: float = 1, height: float = 1, squareness: float = 1) -> Array:
    turn = np.linspace(0, 2 * np.pi, 33)
    points = np.column_stack([np.cos(turn), np.sin(turn)])
    oval: Array = np.sign(points) * abs(points) ** (1 / squareness) * (width, height)
    return oval


def _rings() -> Iterator[Array]:
    for width, thick in product((0.42, 0.55, 0.68, 0.82, 1), (0.12, 0.3, 0.5)):
        for squareness, slant in ((1, 0), (1.6, 0), (1, 0.2)):
            yield _drawn(_oval(width, 1, squareness), thick=thick, slant=slant)
    yield _drawn(_oval(0.9, 0.9), thick=0.8)
    yield _drawn(_oval(1, 0.8), thick=0.2)


def _barred_rings() -> Iterator[Array]:
    """The slashed and the dotted zero of fixed-width type."""
    for width, thick in product((0.5, 0.65), (0.2, 0.36)):
        yield _drawn(_oval(width), [(-width, 0.6), (width, -0.6)], thick=thick)
        yield _drawn(_oval(width), [(0, -0.1), (0, 0.1)], thick=thick)


def _ones() -> Iterator[Array]:
    stem = [(0, -1), (0, 1)]
    for thick, slant in product((0.14, 0.32, 0.52), (0, 0.2)):
        yield _drawn(stem, thick=thick, slant=slant)
        yield _drawn(stem, thick=thick, slant=0.08 - 1.2 * slant)
        yield _drawn(stem, thick=thick, slant=0.08 + 1.5 * slant)
        for flag in ((-0.35, -0.75), (-0.55, -0.55), (-0.5, -0.85), (-0.7, -0.2)):
            trunk = _drawn(stem, thick=thick, slant=slant)
            for foot in (0, 0.5):
                serifs = [flag, (0, -1)], [(-foot, 1), (foot, 1)]
                yield np.maximum(trunk, _drawn(*serifs, thick=0.75 * thick, slant=slant))


def _crosses() -> Iterator[Array]:
    for width, thick, slant in product((0.65, 0.82, 1), (0.14, 0.35, 0.6), (0, 0.2)):
        strokes = [(-width, -1), (width, 1)], [(-width, 1), (width, -1)]
        yield _drawn(*strokes, thick=thick, slant=slant)


def _discs() -> Iterator[Array]:
    for fill in (0.5, 1):
        yield _drawn(_oval(), thick=0.2, fill=fill)


def _suns() -> Iterator[Array]:
    for count, core, fill in product((8, 12), (0.45, 0.62), (0, 0.6, 1)):
        turn = np.arange(count) * 2 * np.pi / count
        rays = [
            [np.array(end) * (core + 0.25), end]
            for end in zip(np.cos(turn), np.sin(turn), strict=True)
        ]
        yield _drawn(_oval(core, core), *rays, thick=0.14, fill=fill)


def _crescents() -> Iterator[Array]:
    spans_and_hollows = (130, 0.05), (125, -0.3), (105, -0.4), (110, -0.15)
    for degrees, (span, hollow) in product(range(0, 360, 20), spans_and_hollows):
        turn = np.radians(np.linspace(-span, span, 21))
        outer = np.exp(1j * turn)
        along = np.linspace(-1, 1, 21)
        depth = -hollow - outer[0].real
        bulge = np.sqrt(1 - 0.9 * along**2) - np.sqrt(0.1)
        inner = outer[0].real + depth * bulge / bulge.max() - 1j * along * outer[-1].imag
        points = np.concatenate([outer, inner]) * np.exp(1j * np.radians(degrees))
        outline = np.column_stack([points.real, points.imag])
        for fill in (0, 1):
            yield _drawn(outline, thick=0.15 - 0.05 * fill, fill=fill)


_DRAWERS = {
    "ring": _rings,
    "barred ring": _barred_rings,
    "one": _ones,
    "cross": _crosses,
    "disc": _discs,
    "sun": _suns,
    "crescent": _crescents,
}
