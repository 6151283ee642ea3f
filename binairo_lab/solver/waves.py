"""The book's waves: fill at once every cell that rules A, B and C settle, again and again."""

from functools import lru_cache
from typing import NamedTuple

from binairo_lab.core.places import Cell
from binairo_lab.solver.labels import ROOMY
from binairo_lab.solver.position import Position
from binairo_lab.solver.techniques import NOTHING, full_count, gap, pair, twin


class Wave(NamedTuple):
    """How many cells were empty when a wave began, and how many it filled."""

    empty: int
    width: int


def book_waves(position: Position) -> list[Wave]:
    """Solve a position that has a solution, in place, until rules A, B and C stall."""
    waves = []
    lengths, lines = position.shape.lengths, position.lines
    empty = position.empty_count()
    changed = set(range(len(lines)))
    while empty:
        cells: dict[Cell, int] = {}
        for line in changed:
            if (found := _rules_a_and_b(*position.bits(line))) != NOTHING:
                cells |= position.cells(line, found)
        for line, packed in enumerate(lines):
            if packed.bit_count() == lengths[line] - 2:
                cells |= position.cells(line, twin(*position.bits(line), position.twins(line)))
        if not cells:
            break
        waves.append(Wave(empty, len(cells)))
        changed = position.put_all(cells)
        empty -= len(cells)
    return waves


def by_rules_a_to_c(position: Position) -> tuple[str | None, int | None]:
    """The book's label and `tightest` if A, B and C finish the grid, and else two Nones."""
    position = position.copy()
    waves = book_waves(position)
    if position.empty_count():
        return None, None
    # The last few cells of any puzzle are a narrow wave, so they do not count.
    longer_side = max(position.shape.lengths)
    tightest = min((wave.width for wave in waves if wave.empty > longer_side), default=None)
    return "easy" if tightest is None or tightest >= ROOMY else "medium", tightest


@lru_cache(maxsize=1 << 14)
def _rules_a_and_b(length: int, zeros: int, ones: int) -> tuple[int, int]:
    a, b, c = (technique(length, zeros, ones, ()) for technique in (pair, gap, full_count))
    return a[0] | b[0] | c[0], a[1] | b[1] | c[1]
