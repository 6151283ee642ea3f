"""A board that a player copies in, from a picture or by hand, while it is still being mended."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from binairo_lab.core.clues import SIGN_AFTER_A_TAP, SYMBOL_AFTER_A_TAP
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.signs import Edge

CellKind = Literal["given", "entry"]


@dataclass(frozen=True)
class Transcript:
    """`position` is all that is on the board. What stands in `entries` is the player's own.

    A cell stays `doubtful` until it is changed. Until the player chooses, rule 3 is on just while
    there are no signs.
    """

    position: Grid
    entries: frozenset[Cell] = frozenset()
    doubtful: frozenset[Cell] = frozenset()
    chose_rule_3: bool = False

    @property
    def puzzle(self) -> Grid:
        return self.position.without(self.entries)

    def tap(self, cell: Cell, kind: CellKind | None = None) -> Self:
        """Empty, sun, moon, empty. A symbol of the other kind is first made of this kind."""
        symbol = self.position[cell]
        if symbol is None or kind in (None, "entry" if cell in self.entries else "given"):
            symbol = SYMBOL_AFTER_A_TAP[symbol]
        return self.put(cell, symbol, kind)

    def put(self, cell: Cell, symbol: int | None, kind: CellKind | None = None) -> Self:
        """Set or empty a cell. With no `kind`, an entry stays one, and anything else is a given."""
        is_entry = kind == "entry" if kind else cell in self.entries
        return replace(
            self,
            position=self.position.with_cells({cell: symbol}),
            entries=self.entries | {cell} if is_entry else self.entries - {cell},
            doubtful=self.doubtful - {cell},
        )

    def tap_edge(self, edge: Edge) -> Self:
        """No sign, `=`, `×`, no sign."""
        position = self.position.with_signs({edge: SIGN_AFTER_A_TAP[self.position.signs.get(edge)]})
        if not self.chose_rule_3:
            position = replace(position, distinct=not position.signs)
        return replace(self, position=position, doubtful=self.doubtful - set(edge))

    def switch_rule_3(self) -> Self:
        position = replace(self.position, distinct=not self.position.distinct)
        return replace(self, position=position, chose_rule_3=True)


def transcript_of(puzzle: Grid, position: Grid, doubtful: tuple[Cell, ...] = ()) -> Transcript:
    entries = position.filled().keys() - puzzle.filled().keys()
    return Transcript(position, frozenset(entries), frozenset(doubtful))
