"""One extent of a lattice read as a board."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from binairo_lab.core.signs import Edge
from binairo_lab.pictures.arrays import CELL, EMPTY, Array
from binairo_lab.pictures.cells import Cells, cut_cells
from binairo_lab.pictures.lattice import Extent, Lattice
from binairo_lab.pictures.naming import SURE, Naming, breakage, is_chequered
from binairo_lab.pictures.signs import Sighting, read_signs
from binairo_lab.pictures.symbols import name_cells


@dataclass(frozen=True)
class Reading:
    """What the cells and edges of an extent show."""

    lattice: Lattice
    extent: Extent
    cells: Cells
    naming: Naming
    sightings: dict[Edge, Sighting]

    @property
    def signs(self) -> dict[Edge, str]:
        return {edge: seen.sign for edge, seen in self.sightings.items() if seen.sign}

    @property
    def clues(self) -> int:
        return int(np.count_nonzero(self.naming.symbols != EMPTY)) + len(self.signs)

    @property
    def weight(self) -> float:
        """How much speaks for this reading, against another of the same picture."""
        return self.clues * (1 - self.flaw) ** 2

    @cached_property
    def flaw(self) -> float:
        """0 for a clean board. Near 1 and above, this is some other thing with rows and columns."""
        symbols, size = self.naming.symbols, self.cells.size
        if self.clues < max(3, 0.04 * len(symbols)) or is_chequered(symbols, size):
            return np.inf
        unsure = np.count_nonzero(self.naming.certainty < SURE) / self.clues
        held = np.argwhere(symbols.reshape(size) != EMPTY)
        if len(held) > 9 and abs((held % 2).mean(axis=0) - 0.5).max() > 0.46:
            return np.inf  # every other line is bare, so the lattice is too fine
        huddled = not self.signs and np.prod(np.ptp(held, axis=0) + 1) < 0.45 * len(symbols)
        return 2 * breakage(symbols, size, slips=2) + 0.8 * float(unsure) + 0.3 * bool(huddled)

    def without_labels(self) -> Extent:
        """The extent less any outer line that is unlike the rest, such as numbers or buttons."""
        strange = (self.naming.certainty < SURE).reshape(self.cells.size)
        usual = 0.34 + 2 * strange[1:-1, 1:-1].mean()
        tiled = np.zeros_like(strange)
        x, y = (self.lattice.nodes - self.extent[:2]).T
        inside = (x >= 0) & (y >= 0) & (x < strange.shape[1]) & (y < strange.shape[0])
        tiled[y[inside], x[inside]] = True
        if not self.extent.is_even and tiled.mean() > 0.7:
            strange = strange | ~tiled
        sides = strange[:, 0], strange[0], strange[:, -1], strange[-1]
        cuts = np.array([side.mean() > usual for side in sides]) * (1, 1, -1, -1)
        return Extent(*(self.extent + cuts).tolist())


def read_board(pixels: Array, lattice: Lattice, extent: Extent) -> Reading:
    cells = cut_cells(lattice.straightened(pixels, extent, CELL))
    count = len(cells.marks)
    unnamed = np.array([mark is None for mark in cells.marks], float)
    naming = name_cells(cells) or Naming(np.full(count, EMPTY), unnamed, cells.marks, "suns")
    return Reading(lattice, extent, cells, naming, read_signs(cells, naming))
