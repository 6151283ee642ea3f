"""Lattices from the spacing of the symbols, for an upright board with no lines to go by."""

from collections.abc import Iterator

import cv2
import numpy as np

from binairo_lab.pictures.arrays import Array, groups_within, length
from binairo_lab.pictures.blobs import Blobs, Cut
from binairo_lab.pictures.lattice import Lattice
from binairo_lab.pictures.tiling import covers, spread

_LEAST_SYMBOLS = 8
_MOST_LATTICES = 5


def spaced_lattices(cuts: list[Cut]) -> list[Lattice]:
    """The lattices on which islands of one height lie, the most crowded first."""
    sets = [blobs for cut in cuts[1:4] for blobs in (cut.islands, cut.cells)]  # a disc is both
    found = [
        (lattice, height)
        for blobs in sets
        for centres, height in _crowds(blobs)
        for lattice in _lattices_in(centres, height)
    ]
    found.sort(key=lambda each: -len(each[0].nodes) * each[0].pitch)
    every = Blobs(*map(np.concatenate, zip(*sets, strict=True)))
    lattices: list[Lattice] = []
    for seed, height in found:
        if len(lattices) < _MOST_LATTICES and not any(covers(known, seed) for known in lattices):
            like = abs(np.log(every.size[:, 1] / height)) < 0.25
            lattices.append(spread(seed, every.centre[like], reach=2))
    return lattices


def _crowds(islands: Blobs) -> Iterator[tuple[Array, float]]:
    """The centres of islands of one height that lie near each other, with that height."""
    if len(islands.centre) < _LEAST_SYMBOLS:
        return
    heights = islands.size[:, 1]
    groups = groups_within(np.log(heights)[:, None], 0.14)
    for group in np.flatnonzero(np.bincount(groups) >= _LEAST_SYMBOLS)[:5]:
        centres, height = islands.centre[groups == group], np.median(heights[groups == group])
        x, y = (centres / height).astype(int).T
        plan = np.zeros((y.max() + 1, x.max() + 1), np.uint8)
        plan[y, x] = 1
        crowds = cv2.connectedComponents(cv2.dilate(plan, np.ones((9, 9), np.uint8)))[1][y, x]
        for crowd in np.flatnonzero(np.bincount(crowds) >= _LEAST_SYMBOLS):
            yield centres[crowds == crowd], float(height)


def _lattices_in(centres: Array, height: float, partings: int = 3) -> Iterator[Lattice]:
    """A crowd's lattice. If other text spoils it, those on either side of its widest gap."""
    if len(centres) < _LEAST_SYMBOLS:
        return
    if lattice := _lattice_of(centres, height):
        yield lattice
    elif partings:
        places = np.sort(centres, axis=0)
        at, axis = divmod(int(np.diff(places, axis=0).argmax()), 2)
        before = centres[:, axis] <= places[at, axis]
        for side in (before, ~before):
            yield from _lattices_in(centres[side], height, partings - 1)


def _lattice_of(centres: Array, height: float) -> Lattice | None:
    across, down = (_period(axis, height) for axis in centres.T)
    if not (across and down):
        return None
    exact = (centres - (across[1], down[1])) / (across[0], down[0])
    on = length(exact - exact.round()) < 0.16
    if on.mean() < 0.75 or on.sum() < _LEAST_SYMBOLS:
        return None
    return Lattice.fitted(exact[on].round().astype(int), centres[on])


def _period(places: Array, height: float) -> tuple[float, float] | None:
    """The longest step that most places are a whole number of apart, and where it starts."""
    span = np.ptp(places)
    if span < 2.5 * height:
        return None
    steps = 1 / np.arange(1 / min(4 * height, span / 2.8), 1 / (0.7 * height), 0.04 / span)
    phases = (2 * np.pi * places / steps[:, None]).astype(np.float32)  # far quicker than complex
    waves = np.cos(phases).mean(axis=1) + 1j * np.sin(phases).mean(axis=1)
    strength = abs(waves)
    if not len(steps) or strength.max() < 0.7:
        return None
    best = int(np.argmax(strength > 0.75 * strength.max()))
    best += int(np.argmax(strength[best : best + 25]))
    return steps[best], np.angle(waves[best]) / (2 * np.pi) * steps[best]
