"""Which cells are empty, 0 and 1: by shape where the shapes are known, and otherwise by colour."""

import numpy as np

from binairo_lab.pictures.by_colour import named_by_disc, named_by_tile
from binairo_lab.pictures.by_shape import named_by_shape
from binairo_lab.pictures.cells import Cells
from binairo_lab.pictures.naming import Naming, breakage


def name_cells(cells: Cells) -> Naming | None:
    """The naming that the rules and the picture bear out best, or None if there is none."""
    shaped = named_by_shape(cells)
    if shaped and _cost(shaped, cells) < 0.15:
        return shaped
    ranked = [(shaped, 0.0), (named_by_tile(cells), 0.1), (named_by_disc(cells), 0.2)]
    costs = [(_cost(naming, cells) + extra, naming) for naming, extra in ranked if naming]
    return min(costs, key=lambda each: each[0], default=(0, None))[1]


def _cost(naming: Naming, cells: Cells) -> float:
    filled = naming.symbols >= 0
    one_sided = len(np.unique(naming.symbols[filled])) < 2
    unsure = (1 - naming.certainty).sum() / max(1, filled.sum())
    return breakage(naming.symbols, cells.size) + 0.5 * one_sided + 0.4 * float(unsure)
