"""Exact answers to the many small questions of a diagnosis.

The kernel's backtracking answers most in less time than it takes to build a model. CP-SAT is asked
the rest.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from binairo_lab.core.clues import Clue, flipped
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.kernel.solving import Stuck, dig, solutions
from binairo_lab.prover.counting import count_solutions
from binairo_lab.prover.lazy import find
from binairo_lab.prover.model import GridModel

_PATIENCE = 60
"""Clashes in a row after which backtracking is given up."""
_CLUES_AT_ONCE = 16


def some_solutions(
    puzzle: Grid, wanted: int, deadline: Deadline, near: Grid | None = None
) -> list[Grid]:
    """`wanted` solutions, or all if there are fewer. Raises OutOfTime.

    The search tries the symbols of the grid `near` first.
    """
    found: dict[Grid, None] = {}
    gather(found, puzzle, wanted, deadline, near)
    return list(found)


def gather(
    found: dict[Grid, None], puzzle: Grid, wanted: int, deadline: Deadline, near: Grid | None = None
) -> None:
    """As `some_solutions`, into an ordered set that outlasts an OutOfTime."""

    def keep(solution: Grid) -> None:
        if len(found) < wanted:
            found[solution] = None

    try:
        for solution in islice(backtracked(puzzle, deadline, near), wanted):
            keep(solution)
    except Stuck:
        if wanted > 2:
            ended = count_solutions(puzzle, wanted, deadline, keep).complete
        else:
            model = GridModel(puzzle)
            for cell in puzzle.empties():
                if near and (symbol := near[cell]) is not None:
                    model.model.add_hint(model.cell(cell), symbol)
            search = find(model, wanted, deadline)
            ended = search.exhausted
            for solution in search.solutions:
                keep(solution)
        if not ended and len(found) < wanted:
            raise OutOfTime from None


def backtracked(puzzle: Grid, deadline: Deadline, near: Grid | None = None) -> Iterator[Grid]:
    """Every solution, without CP-SAT. Raises Stuck or OutOfTime."""
    return solutions(puzzle, deadline, near=near, patience=_PATIENCE)


def dig_in_time(
    puzzle: Grid,
    clues: Sequence[Clue],
    techniques: Iterable[str],
    deadline: Deadline,
    *,
    near: Grid,
    thorough: bool = True,
) -> tuple[Grid, bool]:
    """A puzzle whose one solution is `near`, dug as far as time allows, and whether that was all.

    Unless `thorough`, a clue that only CP-SAT could decide stays.
    """

    def can_go(so_far: Grid, group: Sequence[Clue]) -> bool:
        return thorough and not some_solutions(flipped(so_far, group[0]), 1, deadline, near)

    try:
        for start in range(0, len(clues), _CLUES_AT_ONCE):
            deadline.check()
            some = [[clue] for clue in clues[start : start + _CLUES_AT_ONCE]]
            puzzle = dig(
                puzzle, some, techniques, deadline, near=near, patience=_PATIENCE, can_go=can_go
            )
    except OutOfTime:
        return puzzle, False
    return puzzle, True
