"""A puzzle without a solution: the clues that clash, and the valid grid nearest to it."""

from collections.abc import Callable
from contextlib import suppress

from binairo_lab.core.breaks import Break, breaks
from binairo_lab.core.clues import Clue, clues_of, only_clues, without_clues
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.signs import as_edge
from binairo_lab.kernel.solving import propagated
from binairo_lab.kernel.table import up_to
from binairo_lab.prover.forcing import any_solution
from binairo_lab.prover.nearest import Nearest, nearest_grid
from binairo_lab.setter.backtracking import some_solutions
from binairo_lab.setter.search_results import BestClues
from binairo_lab.setter.time_budget import TimeBudget
from binairo_lab.solver.labels import LEVEL_TOPS

_SECONDS_FOR_ANY_GRID = 3
"""Allowed even past the time limit, as without one valid grid there is no answer at all."""

_TURNS = ((1 / 20, True), (1 / 20, False), (1 / 2, True), (1, False))
"""Each way of searching is instant on some puzzles and hopeless on others, so they take turns."""


def rough_clash(puzzle: Grid, deadline: Deadline) -> Grid:
    """A part of the puzzle that has no solution either, found without any search."""
    if broken := breaks(puzzle):
        fewest = min([_clues_in(each) for each in broken], key=len)
        return only_clues(puzzle, fewest)
    for top in LEVEL_TOPS.values():

        def clashes(part: Grid, top: str = top) -> bool:
            deadline.check()
            return propagated(part, up_to(top), deadline) is None

        with suppress(OutOfTime):
            if clashes(puzzle):
                return _shrunk(puzzle, [list(clues_of(puzzle))], clashes)[0]
    return puzzle


def minimal_clash(clash: Grid, deadline: Deadline) -> BestClues:
    """Drop from clashing clues each one without which the rest still have no solution."""
    witness: Grid | None = None

    def clashes(part: Grid) -> bool:
        nonlocal witness
        found = some_solutions(part, 1, deadline, near=witness)
        witness = found[0] if found else witness
        return not found

    clash, proved = _shrunk(clash, [[clue] for clue in clues_of(clash)], clashes)
    return BestClues(clues_of(clash), proved)


def nearest(puzzle: Grid, deadline: Deadline) -> Nearest | None:
    """A valid grid that contradicts the fewest clues. None if no grid of the size was found."""
    blank = empty_grid(puzzle.rows, puzzle.cols, puzzle.distinct)
    try:
        start = any_solution(blank, Deadline(_SECONDS_FOR_ANY_GRID))
    except OutOfTime:
        return None
    if start is None:
        return None
    best = Nearest(start, proved=False)
    for part, from_below in _TURNS:
        if not best.proved:
            budget = TimeBudget(deadline, part)
            best = nearest_grid(puzzle, best.grid, budget, from_below=from_below)
    return best


def _clues_in(broken: Break) -> list[Clue]:
    return [*broken.cells, as_edge(broken.cells)] if broken.kind == "sign" else [*broken.cells]


def _shrunk(
    clash: Grid, parts: list[list[Clue]], clashes: Callable[[Grid], bool]
) -> tuple[Grid, bool]:
    """Try to drop each part, and else its halves. Also says whether there was time for all."""
    try:
        while parts:
            part = parts.pop()
            if clashes(rest := without_clues(clash, part)):
                clash = rest
            elif half := len(part) // 2:
                parts += [part[:half], part[half:]]
    except OutOfTime:
        return clash, False
    return clash, True
