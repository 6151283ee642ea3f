"""The two symbols, and the words for them."""

from collections.abc import Mapping
from typing import NamedTuple

from binairo_lab.core.errors import one_of
from binairo_lab.core.places import Cell


class Words(NamedTuple):
    """What a set of symbols calls 0 and 1."""

    singular: tuple[str, str]
    plural: tuple[str, str]

    def name(self, symbol: int, count: int = 1) -> str:
        """`sun`, or `suns` for any count but one."""
        return (self.singular if count == 1 else self.plural)[symbol]

    def a(self, symbol: int) -> str:
        """`a sun`."""
        return f"a {self.singular[symbol]}"


SYMBOL_SETS = {
    "suns": Words(("sun", "moon"), ("suns", "moons")),
    "circles": Words(("circle", "cross"), ("circles", "crosses")),
    "digits": Words(("0", "1"), ("0s", "1s")),
}


def words_for(symbols: str) -> Words:
    """The words of the set called `suns`, `circles` or `digits`."""
    return SYMBOL_SETS[one_of("symbols", symbols, SYMBOL_SETS)]


def other(symbol: int) -> int:
    return 1 - symbol


def opposites(cells: Mapping[Cell, int]) -> dict[Cell, int]:
    """The other symbol in each of some cells."""
    return {cell: other(symbol) for cell, symbol in cells.items()}
