"""What a way of naming a board's cells comes to, and how well it sits with the rules."""

from typing import NamedTuple

import numpy as np

from binairo_lab.pictures.arrays import Array
from binairo_lab.pictures.marks import Mark

SURE = 0.5
"""Certainty runs from 0 to 1, and a person should check whatever falls below this."""


class Naming(NamedTuple):
    """Each cell's symbol (0, 1 or EMPTY), how certain it is, and the `marks` it was read from.

    `kind` is `digits`, `circles`, `suns`, `discs`, `tiles`, or `shapes` for any others. `ordered`
    is false where nothing says which of the two symbols is 0.
    """

    symbols: Array
    certainty: Array
    marks: list[Mark | None]
    kind: str
    ordered: bool = True

    @property
    def is_one_sided(self) -> bool:
        return not ((self.symbols == 0).any() and (self.symbols == 1).any())


def breakage(symbols: Array, size: tuple[int, int], slips: int = 0) -> float:
    """Runs of three and symbols over quota, for each filled cell. A wrong grouping has many.

    So many `slips` are put down to the player.
    """
    count = -slips
    for lines in (symbols.reshape(size), symbols.reshape(size).T):
        for held in (lines == 0, lines == 1):
            count += (held[:, :-2] & held[:, 1:-1] & held[:, 2:]).sum()
            count += (held.sum(axis=1) - (lines.shape[1] + 1) // 2).clip(0).sum()
    return float(max(0, count) / max(1, int(np.count_nonzero(symbols >= 0))))


def is_chequered(values: Array, size: tuple[int, int]) -> bool:
    """Whether 0s and 1s only follow a chessboard's pattern. EMPTY cells do not count."""
    held = values >= 0
    agrees = (values == np.indices(size).sum(axis=0).ravel() % 2)[held]
    return bool(held.sum() > 11 and abs(agrees.mean() - 0.5) > 0.47)
