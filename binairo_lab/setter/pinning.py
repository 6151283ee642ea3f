"""Givens that pin a puzzle down to one chosen solution."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from random import Random

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.symbols import other
from binairo_lab.core.symmetry import SYMMETRIES
from binairo_lab.generator.chance import shuffled
from binairo_lab.generator.digging import dig
from binairo_lab.prover.hitting import hitting_set, smallest_hitting_set
from binairo_lab.setter.asking import Stuck, guessed, some_solutions
from binairo_lab.setter.found import Found, Givens, as_bits, givens_at, ones_of
from binairo_lab.setter.shares import Share
from binairo_lab.solver.position import Position
from binairo_lab.solver.what_if import ONE_LINE

_SETS_AT_ONCE = 24


def enough_for(puzzle: Grid, solution: Grid, rng: Random, deadline: Deadline) -> Givens:
    """Givens that leave only this solution. It always ends, and with more time it keeps fewer."""

    def spare(others: Position, cell: Cell, symbol: int) -> bool:
        if puzzle[cell] is not None:
            return False
        trial = others.copy()
        trial.put(cell, other(symbol))
        try:
            return next(guessed(trial, deadline, near=solution), None) is None
        except (Stuck, OutOfTime):
            return False

    # The puzzle's own givens come last, so that each cell is tried with all of them in place.
    order = [*shuffled(puzzle.empties(), rng), *puzzle.filled()]
    kept = dig(solution, order, ONE_LINE, spare)
    return kept.without(puzzle.filled()).filled()


def fewest_for(puzzle: Grid, solution: Grid, deadline: Deadline) -> Found:
    """The fewest givens that leave only this solution: they meet each rival's difference."""

    missed = partial(rival_difference, puzzle, solution, deadline)
    known = as_bits(enough_for(puzzle, solution, Random(0), Share(deadline, 1 / 3)), puzzle)
    chosen, proved = smallest_hitting_set(missed, known, deadline)
    return Found(givens_at(chosen, solution), proved)


def rival_difference(puzzle: Grid, solution: Grid, deadline: Deadline, given: int) -> int:
    """With these cells given too, where another solution differs from ours, or 0 if none does."""
    pinned = puzzle.with_cells(givens_at(given, solution))
    found = some_solutions(pinned, 2, deadline, near=solution)
    return next((ones_of(each) ^ ones_of(solution) for each in found if each != solution), 0)


def ever_fewer(
    puzzle: Grid, solutions: Iterable[Grid], most: int, deadline: Deadline
) -> Iterator[Givens]:
    """From all its solutions, ever smaller sets of `most` givens or fewer that leave just one.

    The last is a smallest, unless OutOfTime is raised.
    """
    grids = {ones_of(grid): grid for grid in solutions}
    own_symmetries = [each for each in SYMMETRIES[1:] if each.apply(puzzle) == puzzle]
    for ones, grid in grids.items():
        if most < (len(grids) > 1):
            return
        if any(each.apply(grid).cells < grid.cells for each in own_symmetries):
            continue  # its image needs just as many
        differences = sorted([ones ^ each for each in grids], key=int.bit_count)[1:]
        sets = differences[:_SETS_AT_ONCE]  # a few small ones nearly always decide it
        deadline.check()
        while (chosen := hitting_set(sets, most, deadline)) is not None:
            unmet = (each for each in differences if not each & chosen)
            if more := list(islice(unmet, _SETS_AT_ONCE)):
                sets += more
            else:
                yield givens_at(chosen, grid)
                most = chosen.bit_count() - 1
