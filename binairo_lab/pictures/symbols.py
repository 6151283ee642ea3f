"""Which cells are empty, 0 and 1: by shape where the shapes are known, and otherwise by colour."""

import numpy as np

from binairo_lab.pictures.arrays import EMPTY, length
from binairo_lab.pictures.by_colour import named_by_disc, named_by_tile
from binairo_lab.pictures.by_shape import named_by_likeness, named_by_shape
from binairo_lab.pictures.cells import Cells
from binairo_lab.pictures.naming import Naming, breakage


def name_cells(cells: Cells) -> Naming | None:
    """The naming that the rules and the picture bear out best, or None if there is none."""
    shaped = named_by_shape(cells)
    ranked = [(shaped, 0.0), (named_by_tile(cells), 0.04)]
    if not (shaped and _is_clear(shaped, cells)):
        ranked += [(named_by_disc(cells), 0.15), (named_by_likeness(cells), 0.2)]
    costs = [(_cost(naming, cells) + extra, naming) for naming, extra in ranked if naming]
    return _with_stains(min(costs, key=lambda each: each[0])[1], cells) if costs else None


def _is_clear(naming: Naming, cells: Cells) -> bool:
    """Whether both symbols were plainly seen, in places where a player could have put them."""
    is_plain = not naming.is_one_sided and naming.certainty[naming.symbols >= 0].mean() > 0.85
    return bool(is_plain) and breakage(naming.symbols, cells.size, slips=4) < 0.15


def _cost(naming: Naming, cells: Cells) -> float:
    filled = naming.symbols >= 0
    unsure = (1 - naming.certainty).sum() / max(1, filled.sum())
    oddness = 0.5 * naming.is_one_sided + 0.1 * (not naming.ordered)
    return breakage(naming.symbols, cells.size) + oddness + 0.4 * float(unsure)


def _with_stains(naming: Naming, cells: Cells) -> Naming:
    """The naming, with doubt on an empty cell that holds more ink than empty cells do."""
    contrasts = [mark.contrast for mark in naming.marks if mark]
    bare = np.array([mark is None for mark in cells.marks]) & (naming.symbols == EMPTY)
    if naming.kind == "tiles" or not contrasts:
        return naming
    rows, cols = cells.patches.shape[1:3]
    middles = cells.patches[:, rows // 4 : -(rows // 4), cols // 4 : -(cols // 4)]
    ink = np.percentile(length(middles - cells.ground[:, None, None]), 97, axis=(1, 2))[bare]
    limit = max(cells.noise, 0.2 * np.median(contrasts))
    if bare.sum() > 0.15 * len(bare) and np.median(ink) > limit:
        limit = 1.5 * np.median(ink)  # empty cells hold a dot
    certainty = naming.certainty.copy()
    certainty[bare] = (1.5 - ink / limit).clip(0, 1)
    symbols = naming.symbols.copy()
    if naming.kind == "digits":  # a stroke down a column hides all of a 1 but its flag
        hidden = cells.struck & (symbols == EMPTY)
        symbols[hidden & (~bare | (certainty < 0.8))] = 1
        certainty[hidden] = 0.4
    return naming._replace(symbols=symbols, certainty=certainty)
