"""How well the middle of an edge matches = and x, at the size and shade that suit a whole board."""

from functools import cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from binairo_lab.pictures.arrays import CELL, Array, length

_HALF_SIZES = CELL * np.array([0.065, 0.08, 0.097, 0.117, 0.14, 0.17])
_CLEAR = 0.78
_PLAY = 3  # pixels by which a sign may lie off the middle


def match_signs(patches: Array, bare: list[Array]) -> tuple[Array, Array]:
    """For each patch, its correlation with = and with x, and its middle as a unit vector.

    `bare` holds parts of what the patches would show with no sign. Any mixture of those is
    discounted, so a sign may be drawn over the line or may interrupt it.
    """
    tries = [_matches(patches, bare, float(half)) for half in _HALF_SIZES]
    scores = np.array([each for each, _ in tries])  # by size, shade, patch and sign
    totals = (scores.max(axis=-1).clip(0) ** 6).sum(axis=-1)
    size, shade = map(int, np.unravel_index(totals.argmax(), totals.shape))
    near = scores[max(0, size - 1) : size + 2].max(axis=0)
    usual, other = near[shade], near[1 - shade]
    # Among clear signs, a broken one may be picked out in the opposite shade.
    is_reversed = other.max(axis=1) > np.maximum(_CLEAR, usual.max(axis=1) + 0.1)
    is_reversed &= np.count_nonzero(usual.max(axis=1) > _CLEAR) > is_reversed.sum()
    return np.where(is_reversed[:, None], other, usual), tries[size][1]


def _matches(patches: Array, bare: list[Array], half: float) -> tuple[Array, Array]:
    """The matches at one size, for pale signs and for dark ones, and the patches' middles."""
    support, drawings, is_cross = _drawings(half)
    start = (patches.shape[1] - len(support)) // 2 - _PLAY
    near = slice(start, patches.shape[1] - start)

    def windows(images: Array) -> Array:
        views = sliding_window_view(images[:, near, near], support.shape, axis=(1, 2))
        pixels = views[..., support].reshape(len(images), -1, drawings.shape[1])
        centred: Array = pixels - pixels.mean(axis=-1, keepdims=True)
        return centred

    seen = rest = windows(patches)
    explained = np.zeros((*seen.shape[:2], len(drawings)), np.float32)
    basis: list[Array] = []
    for part in map(windows, bare):
        for unit in basis:
            part = _less(part, unit)
        basis.append(part / np.hypot(length(part), 8)[..., None])
        rest = _less(rest, basis[-1])
        explained += (basis[-1] @ drawings.T) ** 2
    scale = (length(rest) + 0.08 * length(seen) + 1)[..., None]
    scores = rest @ drawings.T / scale / np.sqrt((1 - explained).clip(0.25))
    middles = seen[:, seen.shape[1] // 2]
    middles = middles / (length(middles)[:, None] + 1)
    shades = np.array([scores, -scores])
    best = [shades[..., kind].max(axis=(2, 3)) for kind in (~is_cross, is_cross)]
    return np.stack(best, axis=-1), middles


def _less(vectors: Array, unit: Array) -> Array:
    """Vectors without their part along a unit vector."""
    rest: Array = vectors - unit * np.einsum("...i,...i", vectors, unit)[..., None]
    return rest


@cache
def _drawings(half: float) -> tuple[Array, Array, Array]:
    """A round support, signs on it as unit vectors, and which of them are crosses."""
    reach = round(1.3 * half + 0.5)
    y, x = (np.mgrid[-reach:reach, -reach:reach] + 0.5) / half
    support = np.hypot(x, y) <= 1.3 + 0.2 / half
    away = [
        np.hypot((abs(along) - 0.9).clip(0), abs(aside) - gap)
        for (along, aside), gap in product(((x, y), (y, x)), (0.3, 0.42, 0.56, 0.7))
    ]
    along, aside = (abs(x) + abs(y)) / 2**0.5, (abs(x) - abs(y)) / 2**0.5
    away.append(np.hypot((along - 1.2).clip(0), aside))
    strokes = [(each, thick) for each in away for thick in (0.1, 0.22)]
    ink = np.array(
        [1 / (1 + np.exp((each[support] - thick) * half / 0.35)) for each, thick in strokes]
    )
    ink -= ink.mean(axis=1, keepdims=True)
    is_cross = np.arange(len(ink)) >= len(ink) - 2
    return support, (ink / length(ink)[:, None]).astype(np.float32), is_cross
