"""Cells named by likeness alone: two marks of shapes that we do not know, each many times over."""

import numpy as np

from binairo_lab.pictures.arrays import EMPTY, groups_within
from binairo_lab.pictures.cells import Cells
from binairo_lab.pictures.naming import Naming
from binairo_lab.pictures.shapes import likeness


def named_by_likeness(cells: Cells) -> Naming | None:
    """The two commonest shapes as the symbols. The rounder one is 0."""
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
