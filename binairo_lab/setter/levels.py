"""A puzzle with one solution: the givens that it can spare, and those that make it easier."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.generator.chance import shuffled
from binairo_lab.generator.digging import dig
from binairo_lab.prover.hitting import smallest_hitting_set
from binairo_lab.setter.asking import solutions_if_flipped
from binairo_lab.setter.found import Found, as_bits, givens_at
from binairo_lab.setter.shares import Share
from binairo_lab.solver.labels import LEVEL_TOPS, LEVELS, rungs_to
from binairo_lab.solver.position import Position
from binairo_lab.solver.solving import solve

_RUNGS = {level: rungs_to(top) for level, top in LEVEL_TOPS.items()}


def level_of_unique(puzzle: Grid, deadline: Deadline) -> str:
    """The level of a puzzle that is known to have one solution. Raises OutOfTime.

    Quicker than a grade, which goes on to tell rung 7 from rung 8.
    """
    position = Position.of(puzzle)
    for level, rungs in _RUNGS.items():
        solve(position, rungs, deadline=deadline)
        if not position.empty_count():
            return level
    return "beyond"


def redundant(puzzle: Grid, solution: Grid, deadline: Deadline) -> tuple[dict[Cell, str], bool]:
    """The level without each given that could go, and whether there was time to try all.

    A given can go if no solution has the other symbol there.
    """
    levels: dict[Cell, str] = {}
    untried = list(puzzle.filled())
    for part in (1 / len(untried) if untried else 1, 1):  # a slow one waits for the second round
        for cell in untried[:]:
            with suppress(OutOfTime):
                share = Share(deadline, part)
                if not solutions_if_flipped(puzzle, cell, 1, share, near=solution):
                    levels[cell] = level_of_unique(puzzle.without([cell]), share)
                untried.remove(cell)
    return dict(sorted(levels.items())), not untried


def strip(puzzle: Grid, spare: Iterable[Cell], level: str, deadline: Deadline) -> Found:
    """Those of the `spare` givens that can go together, with the puzzle no harder than `level`.

    They go one at a time, as each may be needed once another has gone.
    """
    left, ended = puzzle, True
    try:
        for cell in spare:
            deadline.check()
            if level == "beyond":
                can_go = not solutions_if_flipped(left, cell, 1, deadline)
            else:
                position = Position.of(left.without([cell]))
                solve(position, _RUNGS[level], until=cell, deadline=deadline)
                can_go = not position.is_empty(cell)
            left = left.without([cell]) if can_go else left
    except OutOfTime:
        ended = False
    return Found(puzzle.without(left.filled()).filled(), ended)


def ease(puzzle: Grid, solution: Grid, level: str, deadline: Deadline) -> Found:
    """The fewest givens to add, for the puzzle to be of this level or an easier one.

    Wherever the level's techniques stall, one of the cells still empty has to be a given.
    """
    rungs, symbols, rng = _RUNGS[level], solution.filled(), Random(0)

    def missed(chosen: int) -> int:
        stalled = Position.of(puzzle.with_cells(givens_at(chosen, solution)))
        solve(stalled, rungs, deadline=deadline)
        for cell in shuffled(stalled.empties(), rng):  # fill all that leave it stalled
            deadline.check()
            if stalled.is_empty(cell):
                trial = stalled.copy()
                solve(trial, rungs, trial.put(cell, symbols[cell]), deadline=deadline)
                stalled = trial if trial.empty_count() else stalled
        return as_bits(stalled.empties(), puzzle)

    # Rung 6 is slow on a large grid, so the answer to start from does without it.
    order = [*shuffled(puzzle.empties(), rng), *puzzle.filled()]
    enough = dig(solution, order, rungs - {"two-lines"}).without(puzzle.filled()).filled()
    spare = strip(puzzle.with_cells(enough), enough, level, Share(deadline, 1 / 2)).cells
    known = as_bits(enough.keys() - spare.keys(), puzzle)
    chosen, proved = smallest_hitting_set(missed, known, Share(deadline, 3 / 4))
    return Found(_no_easier(puzzle, solution, level, givens_at(chosen, solution), deadline), proved)


def _no_easier(
    puzzle: Grid, solution: Grid, level: str, added: dict[Cell, int], deadline: Deadline
) -> dict[Cell, int]:
    """The added givens, with one moved if they overshoot the level and a move lands on it."""
    symbols = solution.filled()
    with suppress(OutOfTime):
        reached = level_of_unique(puzzle.with_cells(added), deadline)
        for moved in added if LEVELS.index(reached) < LEVELS.index(level) else ():
            rest = {cell: symbol for cell, symbol in added.items() if cell != moved}
            for cell in puzzle.empties():
                deadline.check()
                givens = rest | {cell: symbols[cell]}
                if level_of_unique(puzzle.with_cells(givens), deadline) == level:
                    return givens
    return added
