"""Cells named by their marks' shapes: digits, circles and crosses, suns and moons, or any two."""

import numpy as np

from binairo_lab.pictures.arrays import EMPTY, Array, groups_within
from binairo_lab.pictures.cells import Cells
from binairo_lab.pictures.marks import Mark, is_plate
from binairo_lab.pictures.naming import Naming
from binairo_lab.pictures.shapes import likeness

_KINDS = {
    "digits": (("ring", "barred ring"), ("one",)),
    "circles": (("ring",), ("cross",)),
    "suns": (("disc", "ring", "sun"), ("crescent",)),
}
_LEAST_FIT = 0.77


def named_by_shape(cells: Cells) -> Naming | None:
    """The kind of symbols that fits the marks best, if one does. It may find only one symbol."""
    tries = [_named(cells.marks, kind) for kind in _KINDS if any(cells.marks)]
    if any(cells.inner):
        # A plate with nothing on it may be an empty slot. A mark with no plate is read itself.
        layer = [
            inner or (None if is_plate(outer) and not _is_ring(outer) else outer)
            for inner, outer in zip(cells.inner, cells.marks, strict=True)
        ]
        tries += [_named(layer, kind) for kind in ("digits", "circles")]
    fit, naming = max(tries, key=lambda each: each[0], default=(0, None))
    return naming if fit > 0 else None


def _is_ring(mark: Mark | None) -> bool:
    return bool(mark and likeness(mark.shape, "ring") > likeness(mark.shape, "disc"))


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
    full_margin = np.select([crowd > 2, best > 0.85], [0.12, 0.18], 0.28)
    certainty = np.minimum((best - 0.6) / 0.3, margin / full_margin)
    for own in (symbol == 0, symbol == 1):  # a 3 or a 6 is like a 0, but far less so than a 0 is
        typeset = own & (crowd > 1)
        if kind != "suns" and typeset.sum() > 0.7 * own.sum():
            behind = best[typeset].max() - best[own]
            ceiling = np.where((crowd[own] == 1) & (behind > 0.07), 0.7, 1)
            certainty[own] = np.minimum.reduce([certainty[own], 1.3 - 5 * behind, ceiling])
    presence = _presence(found, symbol)
    stray = (presence < 0.7) | ((presence < 1.2) & (best < 0.65))
    presence += 0.2 * ((best > 0.9) & ~stray)
    certainty = np.where(stray, 1.4 - 1.6 * presence, np.minimum(certainty, 2 * presence - 1.3))

    heights = np.array([mark.height for mark in found])
    certainty[(heights > 1.9 * np.median(heights)) & (crowd < 4)] = 0

    symbols, sure = np.full(len(marks), EMPTY), np.ones(len(marks))
    symbols[marked], sure[marked] = np.where(stray, EMPTY, symbol), certainty.clip(0, 1)
    return _fit(symbol[~stray], best[~stray], margin[~stray]), Naming(symbols, sure, marks, kind)


def _presence(marks: list[Mark], symbol: Array) -> Array:
    """Below 1 for a mark that is too small or too faint to be one of the symbols."""
    measures = np.array([(mark.height, mark.contrast) for mark in marks])
    usual = np.median(measures, axis=0)
    for own in (symbol == 0, symbol == 1):
        measures[own] /= np.median(measures[own], axis=0) if own.sum() > 3 else usual
    presence: Array = (measures / (0.6, 0.22)).min(axis=1)
    return presence


def _fit(symbol: Array, best: Array, margin: Array) -> float:
    """How well the symbols are matched, or 0 if either is not. Finding both counts for more."""
    held = [symbol == each for each in np.unique(symbol)]
    fits = [float(np.median(best[own])) for own in held]
    if not fits or min(fits) < _LEAST_FIT or min(np.median(margin[own]) for own in held) < 0.05:
        return 0
    both = len(fits) == 2 and np.bincount(symbol).min() >= 0.08 * len(symbol)
    return float(np.mean(fits) + best.mean()) / 2 + 0.3 * both + 0.1 * float(np.log(len(symbol)))


def named_by_likeness(cells: Cells) -> Naming | None:
    """The two commonest shapes as the symbols, whatever they are. The rounder one is 0."""
    marked = np.flatnonzero([mark is not None for mark in cells.marks])
    if len(marked) < 5:
        return None
    shapes = np.array([mark.shape for mark in cells.marks if mark])
    looks = groups_within(shapes, 0.45)
    if looks.max() < 1 or (looks == 1).sum() < 2 or (looks < 2).mean() < 0.75:
        return None
    means = np.array([shapes[looks == look].mean(axis=0) for look in (0, 1)])
    roundness = likeness(means, "ring", "disc", "sun") - likeness(means, "one", "cross", "crescent")
    scores = shapes @ means[np.argsort(-roundness)].T

    symbols, certainty = np.full(len(cells.marks), EMPTY), np.ones(len(cells.marks))
    symbols[marked] = scores.argmax(axis=1)
    sure = np.minimum((scores.max(axis=1) - 0.7) / 0.25, np.ptp(scores, axis=1) / 0.15)
    certainty[marked] = sure.clip(0, 1)
    ordered = roundness.max() > 0.05 and np.ptp(roundness) > 0.15
    return Naming(symbols, certainty, cells.marks, "shapes", ordered=bool(ordered))
