"""The choice of a step, seen in cells and lines."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line
from binairo_lab.core.reasons import Own
from binairo_lab.kernel.board import all_lines, cell_clue, clue_parts, lowest
from binairo_lab.kernel.chain_lengths import SHORT_CHAIN as SHORT_CHAIN
from binairo_lab.kernel.chain_lengths import breaks_within
from binairo_lab.kernel.engine import Pace, engine_for, is_loaded
from binairo_lab.kernel.memory import NONE, ints
from binairo_lab.kernel.packing import cells_in, line_at
from binairo_lab.kernel.position import Position
from binairo_lab.kernel.step_order import WAY_ON, PackedUse, in_one_line, take_steps
from binairo_lab.kernel.table import NAMES, TWO_LINES, as_bits

_BY_FILLINGS = as_bits(["one-left", "whole-line"])


class Use(NamedTuple):
    """One use of a technique: the `cells` that it fills, and the line or two that it works in.

    `burden` is the fillings to write out. Only a user's technique brings its `own` reason along.
    """

    technique: str
    lines: tuple[Line, ...]
    cells: Mapping[Cell, int]
    burden: int = 0
    own: Own | None = None


class UseFinder(Position):
    """A position that is asked for one use after another, and does not look twice in vain.

    Where the wide techniques take long, they go on with compiled code if the cache has it.
    """

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._unseen: dict[int, int] = {}  # for each group, the lines in which it may have a use
        self._pace = Pace(may_compile=False)

    def next_use(
        self, group: Iterable[str], deadline: Deadline, forced: Position | None = None
    ) -> Use | None:
        """The use of some techniques that is easiest to see. `search` takes a cell of `forced`."""
        shape, bits = self.shape, as_bits(group)
        if bits < TWO_LINES:
            unseen = self._unseen.get(bits, all_lines(shape))
            use, self._unseen[bits] = in_one_line(shape, self.board, bits, unseen)
        else:
            with self._paced() as compiled:
                use = _wide_use(self, bits, forced or self, deadline, compiled)
        technique, at, beside, found = use
        if not technique:
            return None
        lines = tuple([line_at(shape, each) for each in sorted({at, beside} - {NONE})])
        burden = sum(map(self.count_fillings, lines)) if technique & _BY_FILLINGS else 0
        return Use(NAMES[lowest(technique)], lines, cells_in(shape, at, found), burden)

    def _put(self, cells: Mapping[Cell, int]) -> int:
        changed = super()._put(cells)
        for group in self._unseen:
            self._unseen[group] |= changed
        return changed

    def _paced(self) -> Pace:
        """A trace may come loose at any step, so it is never thought less than a quarter done."""
        total = self._pace.total = self._pace.total or self.empty_count()
        if filled := total - self.empty_count():
            self._pace.done = max(filled, total // 4)
        return self._pace


def short_chain(grid: Grid, supposed: Mapping[Cell, int]) -> dict[Cell, int] | None:
    """The fewest cells by which the easy techniques lead from one symbol to a broken rule.

    None if that takes more than SHORT_CHAIN.
    """
    position, chain = Position(grid), ints(SHORT_CHAIN + 2)
    shape, (((row, col), symbol),) = position.shape, supposed.items()
    for most in range(SHORT_CHAIN + 1):
        if breaks_within(shape, position.board, cell_clue(shape, row, col, symbol), most, chain):
            parts = [clue_parts(shape, clue) for clue in chain[1 : chain.index(NONE)]]
            return {(row, col): symbol for row, col, symbol in parts}
    return None


def way_on(grid: Grid, deadline: Deadline) -> Mapping[Cell, int]:
    """The cell that a what-if fills where a supposition has stalled. There must be one."""
    position = Position(grid)
    _, at, _, found = _wide_use(position, WAY_ON, position, deadline, compiled=False)
    return cells_in(position.shape, at, found)


def _wide_use(
    position: Position, group: int, forced: Position, deadline: Deadline, compiled: bool
) -> PackedUse:
    engine = engine_for(position.shape, compiled or is_loaded(take_steps.__name__), deadline)
    arrays = map(engine.array, (position.board, forced.board, [group]))
    return engine.run(take_steps, deadline, position.shape, *arrays, 1, engine.zeros(len(NAMES)))
