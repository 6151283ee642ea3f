"""Cells named by colour: tiles that fill the cell, or discs and other marks of two colours."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from binairo_lab.pictures.arrays import EMPTY, Array, groups_within, length
from binairo_lab.pictures.cells import Cells
from binairo_lab.pictures.naming import Naming, breakage

_MOST_ANCHORS = 6
_LEAST_APART = 22
_CLOSE_CALL = 0.06


class _Grouping(NamedTuple):
    """Cells sorted round `anchors`: the colours of the two symbols, then that of an empty cell."""

    cost: float
    symbols: Array
    certainty: Array
    anchors: Array


def named_by_tile(cells: Cells) -> Naming | None:
    everywhere = np.ones(len(cells.ground), bool)
    naming = _named(cells, cells.ground, everywhere, "tiles")
    if naming is None:
        return None
    large = np.array([bool(mark and mark.height > 0.35) for mark in cells.marks])
    on_empty = large[naming.symbols == EMPTY]
    if on_empty.any() and 0.1 < on_empty.mean() < 0.9:
        return None  # the marks tell the cells apart, and the tiles do not
    return naming


def named_by_disc(cells: Cells) -> Naming | None:
    heights = np.array([mark.height if mark else 0 for mark in cells.marks])
    if np.count_nonzero(heights > 0.33) < 2:
        return None
    share = heights / np.percentile(heights[heights > 0], 80)
    colours = np.array([mark.body if mark else np.zeros(3) for mark in cells.marks])
    naming = _named(cells, colours, share > 0.55, "discs")
    if naming is None:
        return None
    shapes = np.array([mark.shape for mark in cells.marks if mark])
    for own in (shapes[naming.symbols[heights > 0] == symbol] for symbol in (0, 1)):
        if np.mean(groups_within(own, 0.6) == 0) < 0.55:
            return None  # one symbol has one shape, and these marks have many
    twin = np.ones(len(share))  # a mark that is like no other may be no symbol at all
    twin[heights > 0] = np.sort(shapes @ shapes.T, axis=1)[:, -2]
    typical = np.minimum(abs(share - 0.55) / 0.3, (twin - 0.75) / 0.25)
    return naming._replace(certainty=np.minimum(naming.certainty, typical).clip(0, 1))


def _named(cells: Cells, colours: Array, among: Array, kind: str) -> Naming | None:
    """The best grouping of the cells `among` by their colours. The other cells are empty."""
    groupings = sorted(_groupings(cells, colours, among), key=lambda each: each.cost)
    if not groupings:
        return None
    best = groupings[0]
    certainty = best.certainty
    for rival in groupings[1:]:
        if rival.cost < best.cost + _CLOSE_CALL:
            swapped = _swapped(rival.symbols)
            differ = min(rival.symbols != best.symbols, swapped != best.symbols, key=np.sum)
            certainty = np.where(differ, np.minimum(certainty, 0.3), certainty)
    first, second = map(_zero_likeness, best.anchors[:2])
    symbols = best.symbols if first > second else _swapped(best.symbols)
    return Naming(symbols, certainty, cells.marks, kind, ordered=abs(first - second) > 0.4)


def _swapped(symbols: Array) -> Array:
    return np.where(symbols == EMPTY, EMPTY, 1 - symbols)


def _groupings(cells: Cells, colours: Array, among: Array) -> Iterator[_Grouping]:
    """A grouping for each choice of the commonest colours as the two symbols and the empty cell."""
    looks = groups_within(colours[among], cells.noise)
    counts = np.bincount(looks)
    means = np.column_stack([np.bincount(looks, axis) / counts for axis in colours[among].T])
    vivid = means[(length(means[:, 1:]) > 30) & (counts > 0.06 * len(looks)), 1:]
    if len(vivid) and groups_within(vivid / length(vivid)[:, None], 0.45).max() >= 3:
        return  # four hues or more
    common = range(min(len(counts), _MOST_ANCHORS))
    for pair in combinations(common, 2):
        empties = [[look] for look in common if look not in pair] if among.mean() > 0.9 else []
        for empty in [[], *empties]:
            anchors = means[[*pair, *empty]]
            apart = [length(one - other) for one, other in combinations(anchors, 2)]
            if apart[0] < 2 * _LEAST_APART or min(apart) < _LEAST_APART:
                continue
            far = length(_by_hue(means)[:, None] - _by_hue(anchors))
            nearest, second = np.sort(far, axis=1).T[:2]
            symbols, certainty = np.full(len(among), EMPTY), np.ones(len(among))
            symbols[among] = np.array([0, 1, EMPTY])[far.argmin(axis=1)][looks]
            sure = np.minimum(1.6 * (1 - nearest / second), (78 - nearest) / 70)
            certainty[among] = sure.clip(0, 1)[looks]
            cost = float(np.mean((nearest / second)[looks]))
            cost += (2 + 0.02 * (symbols >= 0).sum()) * breakage(symbols, cells.size)
            cost += _oddness(symbols, anchors)
            yield _Grouping(cost, symbols, certainty, anchors)


def _oddness(symbols: Array, anchors: Array) -> float:
    """A cost for what boards seldom have: far more of one symbol, or a vivid empty cell."""
    zeros, ones = np.count_nonzero(symbols == 0), np.count_nonzero(symbols == 1)
    cost = 0.25 * max(0, abs(zeros - ones) / (zeros + ones) - 0.3)
    if len(anchors) == 3:
        chroma = length(anchors[:, 1:])
        cost += 0.3 * np.tanh((chroma[2] - chroma.min()) / 30)
        between = min(anchors[:2, 0]) < anchors[2, 0] < max(anchors[:2, 0])
        cost += 0.12 * (chroma.max() < 15 and not between)
        cost += 0.1 * (np.count_nonzero(symbols == EMPTY) < max(zeros, ones))
    return float(cost)


def _by_hue(colours: Array) -> Array:
    """Colours placed so that a pale red lies nearer to red than to white."""
    chroma = length(colours[:, 1:])[:, None] + 1e-6
    vivid = 60 * np.tanh((chroma / 22) ** 1.5)
    return np.hstack([0.4 * colours[:, :1], colours[:, 1:] / chroma * vivid])


def _zero_likeness(colour: Array) -> float:
    """Above zero for white, yellow, orange and red, and below it for blue and black."""
    lightness, red, yellow = colour
    if np.hypot(red, yellow) < 16:
        return float((lightness - 135) / 120)
    hue = np.degrees(np.arctan2(yellow, red)) % 360
    warmth = 1 if hue < 112 or hue > 345 else -1 if 185 < hue < 315 else 0
    return float(warmth * 0.9 + (lightness - 135) / 1200)
