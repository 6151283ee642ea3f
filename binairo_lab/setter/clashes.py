"""A puzzle without a solution: the givens that clash, and those to flip or remove."""

from collections.abc import Callable
from contextlib import suppress

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.places import Cell
from binairo_lab.prover.forcing import any_solution
from binairo_lab.prover.nearest import Nearest, nearest_grid
from binairo_lab.setter.asking import solutions_if_flipped, some_solutions
from binairo_lab.setter.found import Found
from binairo_lab.setter.shares import Share
from binairo_lab.solver.labels import rungs_to
from binairo_lab.solver.position import Position
from binairo_lab.solver.solving import solve

_SECONDS_FOR_ANY_GRID = 3
"""Allowed even past the time limit, as without one valid grid there is no answer at all."""

_TURNS = ((1 / 20, True), (1 / 20, False), (1 / 2, True), (1, False))
"""Each way of searching is instant on some puzzles and hopeless on others, so they take turns."""


def rough_clash(puzzle: Grid, deadline: Deadline) -> Grid:
    """A part of the puzzle that has no solution either, found without any search."""
    if broken := breaks(puzzle):
        at_fault = min((each.cells for each in broken), key=len)
        return puzzle.without(puzzle.filled().keys() - set(at_fault))
    for top in ("full-count", "whole-line", "two-lines"):

        def clashes(part: Grid, top: str = top) -> bool:
            deadline.check()
            return not solve(Position.of(part), rungs_to(top), deadline=deadline)

        with suppress(OutOfTime):
            if clashes(puzzle):
                return _shrunk(puzzle, [list(puzzle.filled())], clashes)[0]
    return puzzle


def minimal_clash(clash: Grid, deadline: Deadline) -> Found:
    """Drop from clashing givens each one without which the rest still have no solution."""
    witness: Grid | None = None

    def clashes(part: Grid) -> bool:
        nonlocal witness
        found = some_solutions(part, 1, deadline, near=witness)
        witness = found[0] if found else witness
        return not found

    clash, proved = _shrunk(clash, [[cell] for cell in clash.filled()], clashes)
    return Found(clash.filled(), proved)


def flips(puzzle: Grid, clash: Grid, deadline: Deadline) -> tuple[dict[Cell, list[Grid]], bool]:
    """Up to two solutions for each given whose flip leaves any, and whether all were tried.

    Such a given lies in every clash, so those of one clash are all there is to try.
    """
    found = {}
    try:
        for cell in clash.filled():
            if solutions := solutions_if_flipped(puzzle, cell, 2, deadline):
                found[cell] = solutions
    except OutOfTime:
        return found, False
    return found, True


def nearest(puzzle: Grid, deadline: Deadline) -> Nearest | None:
    """A valid grid that contradicts the fewest givens. None if no grid of the size was found."""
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
            best = nearest_grid(puzzle, best.grid, Share(deadline, part), from_below=from_below)
    return best


def _shrunk(
    clash: Grid, parts: list[list[Cell]], clashes: Callable[[Grid], bool]
) -> tuple[Grid, bool]:
    """Try to drop each part, and else its halves. Also says whether there was time for all."""
    try:
        while parts:
            part = parts.pop()
            if clashes(rest := clash.without(part)):
                clash = rest
            elif half := len(part) // 2:
                parts += [part[:half], part[half:]]
    except OutOfTime:
        return clash, False
    return clash, True
