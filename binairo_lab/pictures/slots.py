"""Round cells made square, so that a slot's own colour, and not the page's, is its ground."""

import numpy as np

from binairo_lab.pictures.arrays import CELL, Array, length

_RADII = np.arange(0.36 * CELL, 0.5 * CELL, 0.5)
# Towards the corners, since signs cover the middles of the sides.
_TURNS = np.radians(np.add.outer([45, 135, 225, 315], [-18, -9, 0, 9, 18]).ravel())
_LEAST_STEP, _MOST_SHADING = 12, 100


def squared(cells: Array) -> Array | None:
    """Whole cells with each one's rim spread to its corners, or None if they are not round slots.

    Slots all end at one radius, and their rims are much alike, whatever stands in them.
    """
    middle = (CELL - 1) / 2
    y, x = (np.rint(middle + np.outer(_RADII, f(_TURNS))).astype(int) for f in (np.sin, np.cos))
    rings = np.median(cells[:, y, x], axis=2)
    page = np.median(cells[:, [4, 4, -5, -5], [4, -5, 4, -5]], axis=1)
    apart = np.percentile(length(rings - page[:, None]), 10, axis=0)
    if apart.max() < _LEAST_STEP or apart[-1] > 0.7 * apart.max():
        return None
    rim = int(np.flatnonzero(apart > 0.3 * apart.max())[-1])
    while rim > 1 and apart[rim - 2] > 1.04 * apart[rim]:  # inwards, past the soft edge
        rim -= 1
    rim = max(0, rim - 1)
    colours = rings[:, rim]
    if np.percentile(length(colours - np.median(colours, axis=0)), 90) > _MOST_SHADING:
        return None
    outside = length(np.moveaxis(np.indices((CELL, CELL)), 0, -1) - middle) > _RADII[rim] - 1.5
    return np.where(outside[..., None], colours[:, None, None].astype(cells.dtype), cells)
