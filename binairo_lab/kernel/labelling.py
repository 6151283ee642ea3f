"""A grid's labels and effort, in names and numbers."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import too_many_lines
from binairo_lab.kernel import grading
from binairo_lab.kernel.board import Shape, lowest
from binairo_lab.kernel.engine import engine_for
from binairo_lab.kernel.memory import NONE, ints
from binairo_lab.kernel.packing import pack, shape_of, unpack_solution
from binairo_lab.kernel.search import ENDLESS, PATIENCE
from binairo_lab.kernel.step_order import take_steps
from binairo_lab.kernel.table import FOR_SIGNS, NAMES, TECHNIQUES, TWO_LINES, as_bits

PAIR_OR_GAP = "pair-or-gap"
"""The book's rule A, as a kind of wave."""

WEIGHTS = {
    PAIR_OR_GAP if bits == grading.RULE_A else NAMES[lowest(bits)]: weight
    for bits, weight in zip(grading.WAVES, grading.WEIGHTS, strict=True)
}
"""What a wave of each kind costs, easiest first."""


class Labels(NamedTuple):
    """The number of `solutions` up to 2, or None if the search gave up. The rest is for 1."""

    solutions: int | None
    level: str
    hardest: str | None
    book: str
    tightest: int | None


class EffortWave(NamedTuple):
    """A wave's technique, the cells empty when it began, how many it filled, and its cost."""

    technique: str
    empty: int
    width: int
    cost: int


def labels(
    grid: Grid, deadline: Deadline, *, search: bool = True, compiled: bool = False
) -> tuple[Labels, Callable[[], Grid]]:
    """Climb the ladder until the grid is finished. It may raise OutOfTime.

    The function gives the solution, or where the techniques stalled if the search gave up.
    """
    shape = shape_of(grid)
    if _has_no_grid(shape):
        return _named(0, 0, NONE), lambda: grid
    engine = engine_for(shape, compiled, deadline)
    board = engine.board(grid, deadline)
    found = engine.run(grading.grade, deadline, shape, board, PATIENCE * search)
    return _named(*found), lambda: unpack_solution(shape, engine.listed(board))


def book_label(puzzle: Grid) -> str:
    """The book's label of a puzzle with a solution, but `hard` wherever rules A to C stall."""
    return _book_label(grading.tightest(shape_of(puzzle), pack(puzzle)))


def effort(puzzle: Grid, deadline: Deadline | None = None, *, compiled: bool = False) -> int:
    """The cost of all the waves of a puzzle that has one solution. It may raise OutOfTime."""
    shape, deadline = shape_of(puzzle), deadline or Deadline()
    engine = engine_for(shape, compiled, deadline)
    board = engine.board(puzzle, deadline)
    return engine.run(grading.effort, deadline, shape, board, engine.zeros(0))


def effort_waves(puzzle: Grid, deadline: Deadline | None = None) -> list[EffortWave]:
    """Those waves, in order."""
    waves, kinds = ints(4 * len(puzzle.cells) + 1), list(WEIGHTS)
    grading.effort(shape_of(puzzle), pack(puzzle), waves, deadline or Deadline())
    starts = range(1, 4 * waves[0], 4)
    return [EffortWave(kinds[waves[at]], *waves[at + 1 : at + 4]) for at in starts]


def step_counts(
    puzzle: Grid,
    solution: Grid,
    order: Iterable[Iterable[str]],
    deadline: Deadline,
    *,
    compiled: bool = False,
) -> dict[str, int]:
    """How many steps each technique takes in the trace of a puzzle with this one solution.

    `order` lists groups of techniques that rank equal. It may raise OutOfTime.
    """
    shape = shape_of(puzzle)
    engine, groups = engine_for(shape, compiled, deadline), [as_bits(group) for group in order]
    useful = [group for group in groups if puzzle.signs or group & ~FOR_SIGNS]
    board, full = engine.board(puzzle, deadline), engine.board(solution, deadline)
    counts = engine.zeros(len(NAMES))
    engine.run(take_steps, deadline, shape, board, full, engine.array(useful), ENDLESS, counts)
    return dict(zip(NAMES, engine.listed(counts), strict=True))


def _book_label(tightest: int) -> str:
    return "hard" if tightest == NONE else "medium" if 0 < tightest < grading.ROOMY else "easy"


@cache
def _has_no_grid(shape: Shape) -> bool:
    return bool(too_many_lines(*shape))


@cache
def _named(count: int, hardest: int, tightest: int) -> Labels:
    technique = TECHNIQUES[lowest(hardest or 1)]
    return Labels(
        None if count == NONE else count,
        technique.level,
        technique.name if hardest else None,
        "beyond" if hardest >= TWO_LINES else _book_label(tightest),
        tightest if tightest > 0 else None,
    )
