"""Givens told from entries, by the ground behind them, their ink, their weight or a small badge."""

import numpy as np

from binairo_lab.pictures.arrays import CELL, EMPTY, Array, groups_within, length
from binairo_lab.pictures.cells import Cells
from binairo_lab.pictures.naming import Naming, is_chequered

_LEAST_SHARE = 0.11


def tell_givens(cells: Cells, naming: Naming, signs: int) -> tuple[Array, Array]:
    """Which cells are givens, and of which that is unsure. With no cue, all filled cells are."""
    filled = naming.symbols != EMPTY
    for cue in (_by_ground, _by_badge, _by_ink, _by_weight):
        given = cue(cells, naming)
        if given is None or is_chequered(np.where(filled, given, EMPTY), cells.size):
            continue
        given &= filled
        if given.sum() < filled.sum() and given.sum() + signs >= _LEAST_SHARE * len(filled):
            return given, np.zeros_like(filled)
    return filled, np.zeros_like(filled)


def _is_tiled(cells: Cells, naming: Naming) -> bool:
    """Whether the ground is part of the symbol: no 0 stands on the ground of a 1."""
    zeros, ones = (cells.ground[naming.symbols == symbol][:50] for symbol in (0, 1))
    if naming.kind == "tiles" or not (len(zeros) and len(ones)):
        return naming.kind == "tiles"
    return bool(np.median(length(zeros[:, None] - ones).min(axis=1)) > 1.5 * cells.noise)


def _by_ground(cells: Cells, naming: Naming) -> Array | None:
    """Givens stand on a ground that empty cells do not have."""
    if _is_tiled(cells, naming):
        return None
    filled = naming.symbols != EMPTY
    looks = groups_within(cells.ground, 4 + (cells.noise - 9) / 2)
    full, bare = (
        np.bincount(looks[among], minlength=looks.max() + 1) for among in (filled, ~filled)
    )
    if bare.sum() >= 2:
        plain = bare > 0.15 * (full + bare)
    else:
        plain = np.arange(len(full)) == full.argmax()
    shaded = np.where(plain, 0, full)
    given: Array = looks == shaded.argmax()
    rest = filled & ~given
    if shaded.max() < 2 or not plain[looks[rest]].any():
        return None
    if plain[looks[rest]].mean() < 0.6 and rest.sum() > 3:
        return None
    return given


def _by_badge(cells: Cells, naming: Naming) -> Array | None:
    """A given disc or tile carries a dot, a lock or a bevel that an entry lacks."""
    if naming.kind not in ("tiles", "discs"):
        return None
    patches = cells.patches
    if naming.kind == "discs":
        reach = max(3, round(0.24 * CELL * np.median([m.height for m in naming.marks if m])))
        y, x = patches.shape[1] // 2, patches.shape[2] // 2
        patches = patches[:, y - reach : y + reach, x - reach : x + reach]
    pixels = patches.reshape(len(patches), -1, 3)
    spread = length(pixels - np.median(pixels, axis=1, keepdims=True))
    if naming.kind == "tiles":  # signs reach into the middles of the sides
        y, x = (abs(np.linspace(-1, 1, side)) for side in patches.shape[1:3])
        clear = (abs(y[:, None] - x) < 0.4) & (np.hypot(y[:, None], x) < 1.15)
        spread = spread[:, clear.ravel()]
    detail = np.log(np.percentile(spread, 96, axis=1) + cells.noise / 3)
    return _upper_part(detail, naming.symbols, 0.7)


def _by_ink(cells: Cells, naming: Naming) -> Array | None:
    """Entries are in another colour than the givens' black or white, or in a paler one."""
    if _is_tiled(cells, naming):
        colours, empty = cells.ground, naming.symbols == EMPTY
        plain = np.median(colours[empty], axis=0) if empty.any() else colours.mean(axis=0)
        return _upper_part(
            np.log(length(colours - plain) + 1), naming.symbols, 0.2
        )
    solid = naming.kind in ("discs", "suns")
    colours = np.array([(m.body if solid else m.ink) if m else np.zeros(3) for m in naming.marks])
    if not solid:
        neutral = _upper_part(-length(colours[:, 1:]), naming.symbols, 12, jointly=True)
        if neutral is not None:
            return neutral
    return _upper_part(np.log(length(colours - cells.ground) + 20), naming.symbols, 0.17)


def _by_weight(cells: Cells, naming: Naming) -> Array | None:
    """Givens are in bolder type, or are larger."""
    if _is_tiled(cells, naming):
        return None
    weights = [m.stroke * m.contrast * m.height if m else 1 for m in naming.marks]
    return _upper_part(np.log(weights), naming.symbols, 0.22)


def _upper_part(values: Array, symbols: Array, least: float, jointly: bool = False) -> Array | None:
    """The cells above a clear gap in each symbol's values, or None if neither has such a gap."""
    cuts = {symbol: _gap(values[symbols == symbol], least) for symbol in (0, 1)}
    found = [cut for cut in cuts.values() if cut is not None]
    if not found:
        return None
    upper = np.ones(len(values), bool)
    for symbol, cut in cuts.items():
        own = symbols == symbol
        if cut is not None:
            upper[own] = values[own] > cut
        elif jointly and own.any() and np.ptp(values[own]) > least:
            upper[own] = values[own] > found[0]
    return upper


def _gap(values: Array, least: float) -> float | None:
    """Where values fall into two sets, at least `least` apart and further than each is wide."""
    values = np.sort(values)
    if len(values) < 2:
        return None
    below = np.arange(1, len(values))
    lower = np.cumsum(values)[:-1] / below
    upper = (values.sum() - lower * below) / below[::-1]
    cut = int(np.argmax(below * below[::-1] * (upper - lower) ** 2)) + 1  # Otsu's rule
    apart = upper[cut - 1] - lower[cut - 1]
    spread = np.sqrt(
        (values[:cut].var() * cut + values[cut:].var() * (len(values) - cut)) / len(values)
    )
    if apart < max(least, 4.5 * spread) or values[cut] - values[cut - 1] < 0.4 * least:
        return None
    return float(values[cut - 1 : cut + 1].mean())
