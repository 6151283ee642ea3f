"""Cells named by the shapes of their marks: digits, circles and crosses, or suns and moons."""

import numpy as np

from binairo_lab.pictures.arrays import EMPTY, Array, groups_within
from binairo_lab.pictures.cells import Cells
from binairo_lab.pictures.marks import Mark
from binairo_lab.pictures.naming import Naming
from binairo_lab.pictures.shapes import likeness

_KINDS = {
    "digits": (("ring", "barred ring"), ("one",)),
    "circles": (("ring",), ("cross",)),
    "suns": (("disc", "ring", "sun"), ("crescent",)),
}
_LEAST_FIT = 0.74


def named_by_shape(cells: Cells) -> Naming | None:
    """The kind of symbols that fits the marks best, if one does. It may find only one symbol."""
    layers = [cells.marks]
    if any(cells.inner):
        layers.append(cells.inner)
        layers.append(
            [inner or outer for inner, outer in zip(cells.inner, cells.marks, strict=True)]
        )
    tries = [_named(marks, kind) for marks in layers if any(marks) for kind in _KINDS]
    fit, naming = max(tries, key=lambda each: each[0], default=(0, None))
    return naming if fit > 0 else None


def _named(marks: list[Mark | None], kind: str) -> tuple[float, Naming]:
    marked = np.flatnonzero([mark is not None for mark in marks])
    found = [mark for mark in marks if mark]
    shapes = np.array([mark.shape for mark in found])
    scores = np.column_stack([likeness(shapes, *names) for names in _KINDS[kind]])

    # Marks that look alike are judged together, which evens out noise.
    looks = groups_within(shapes, 0.3)
    crowd = np.bincount(looks)[looks]
    scores = np.column_stack([np.bincount(looks, score)[looks] / crowd for score in scores.T])
    symbol, best, margin = scores.argmax(axis=1), scores.max(axis=1), np.ptp(scores, axis=1)
    certainty = np.minimum(
        (best - np.where(crowd > 2, 0.5, 0.56)) / 0.3, margin / np.where(crowd > 2, 0.08, 0.24)
    )

    heights = np.array([mark.height for mark in found])
    contrasts = np.array([mark.contrast for mark in found])
    usual = best >= np.median(best)
    presence = np.ones(len(found))
    for own in (symbol == 0, symbol == 1):
        like = own & usual if (own & usual).sum() > 1 else usual
        presence[own] = np.minimum(
            heights[own] / np.median(heights[like]) / 0.5,
            contrasts[own] / np.median(contrasts[like]) / 0.2,
        )
    stray = (presence < 1) | ((presence < 1.8) & (best < 0.65))
    certainty = np.where(
        stray, np.maximum(1.3 - presence, 3 * (0.8 - best)), np.minimum(certainty, presence - 0.7)
    )

    symbols, sure = np.full(len(marks), EMPTY), np.ones(len(marks))
    symbols[marked], sure[marked] = np.where(stray, EMPTY, symbol), certainty.clip(0, 1)
    return _fit(symbol[~stray], best[~stray]), Naming(symbols, sure, marks, kind)


def _fit(symbol: Array, best: Array) -> float:
    """How well the symbols are matched, or 0 if either is not. Finding both counts for more."""
    fits = [float(np.mean(best[symbol == each])) for each in np.unique(symbol)]
    if not fits or min(fits) < _LEAST_FIT:
        return 0
    both = len(fits) == 2 and np.bincount(symbol).min() >= 0.08 * len(symbol)
    return float(np.mean(fits)) + 0.3 * both + 0.1 * np.log(len(symbol))
