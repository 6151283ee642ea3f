"""The record of a step. Sentences, pictures, hints and JSON are all made from it, elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from binairo_lab.core.breaks import Break
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line, cell_name

MOST_LISTED = 24
"""Longer lists of fillings or pairs are counted, and only their first are kept."""


@dataclass(frozen=True)
class Fillings:
    """The ways to finish a line: their `count`, the first of them as text, and struck twins.

    A twin is struck out whether or not the step rests on that.
    """

    line: Line
    count: int
    listed: tuple[str, ...]
    struck: tuple[tuple[str, Line], ...]


@dataclass(frozen=True)
class Crossing:
    """Why crossing `lines` limit two parallel lines in `cells`.

    For `three` and `quota` the two cells cannot both hold `symbol`, given the cells `because`.
    For `twins` two crossing lines are the same but for these four cells, and must end unlike.
    """

    kind: Literal["three", "quota", "twins"]
    lines: tuple[Line, ...]
    cells: tuple[Cell, ...]
    symbol: int | None
    because: tuple[Cell, ...]


@dataclass(frozen=True)
class Pairs:
    """Rung 6: two lines' fillings, the crossing lines that matter, and the pairs that they break.

    `failed` holds the first of the `failed_count` pairs that would fill the step's cells otherwise.
    """

    fillings: tuple[Fillings, Fillings]
    crossings: tuple[Crossing, ...]
    failed_count: int
    failed: tuple[tuple[str, str, Crossing], ...]


@dataclass(frozen=True)
class Clash:
    """A `position` whose `line` shows a `broken` rule, or else has no filling but for `twins`."""

    position: Grid
    line: Line
    broken: Break | None
    twins: tuple[Line, ...]


@dataclass(frozen=True)
class Chain:
    """Rung 7: suppose `symbol` in `cell`, take these `steps`, and meet the `clash`."""

    cell: Cell
    symbol: int
    steps: tuple["Step", ...]
    clash: Clash


@dataclass(frozen=True, repr=False)
class Step(Drawn):
    """One use of one `technique`: it fills `cells` in the position `before`.

    It rests on the rules of its `lines` and on the filled cells `because`, and on nothing else.
    `text` says it in the words of `symbols`.
    """

    technique: str
    cells: Mapping[Cell, int] = field(hash=False)
    before: Grid
    lines: tuple[Line, ...]
    because: tuple[Cell, ...]
    evidence: Fillings | Pairs | Chain | None = None
    text: str = ""
    symbols: str = "suns"

    @property
    def after(self) -> Grid:
        return self.before.with_cells(self.cells)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        cells = " ".join(f"{cell_name(cell)}={symbol}" for cell, symbol in self.cells.items())
        return f"<Step {self.technique}: {cells}>"
