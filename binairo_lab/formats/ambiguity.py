"""Choose between two readings of the same input, and never in silence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from binairo_lab.core.breaks import breaks
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.sizes import MIN_SIDE


class Ambiguous(InputError):
    """Input with two readings, between which the rules do not decide."""


@dataclass(frozen=True, slots=True)
class Interpretation:
    """One way to take some input. `words` follow "read", and `option` would choose it."""

    grids: Sequence[Grid]
    words: str
    option: str

    def keeps_the_rules(self) -> bool:
        return not any(breaks(grid) for grid in self.grids)

    def can_be_finished(self) -> bool:
        """False if it holds a 4x4 without a solution. Larger grids are not looked into."""
        return all(
            any(_fits(grid, full) for full in _full_smallest_grids(grid.distinct))
            for grid in self.grids
            if grid.rows == grid.cols == MIN_SIDE
        )


def choose(first: Interpretation, second: Interpretation) -> tuple[Interpretation, str]:
    """The reading that breaks no rule, and a note that says so."""
    sound = [reading for reading in (first, second) if reading.keeps_the_rules()]
    fault = "both readings break a rule" if not sound else "neither reading breaks a rule"
    if len(sound) == 2 and len(first.grids) != len(second.grids):
        # The rows of a sparse 16x16 seldom show a break as 4x4s, but some cannot be finished.
        sound = [reading for reading in sound if reading.can_be_finished()]
    if len(sound) != 1:
        raise Ambiguous(
            f"this can be read {first.words} or {second.words}, and {fault}. "
            f"Say which with {first.option} or {second.option}."
        )
    other = second if sound[0] is first else first
    return sound[0], f"read {sound[0].words}, since {other.words} it breaks a rule."


def joined_notes(*notes: str | None) -> str | None:
    """Several notes as one."""
    return " Also ".join(filter(None, notes)) or None


def _fits(grid: Grid, full: str) -> bool:
    return all(mark in (EMPTY, symbol) for mark, symbol in zip(grid.cells, full, strict=True))


@cache
def _full_smallest_grids(distinct: bool) -> list[str]:
    lines = ["".join(line) for line in product("01", repeat=4) if line.count("0") == 2]
    stacks = ["".join(rows) for rows in product(lines, repeat=4)]
    balanced = [cells for cells in stacks if all(cells[at::4] in lines for at in range(4))]
    return [cells for cells in balanced if not breaks(Grid(4, 4, cells, distinct=distinct))]
