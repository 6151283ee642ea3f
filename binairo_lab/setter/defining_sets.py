"""Defining sets: clues that leave a puzzle with one chosen solution.

A rival is any other solution, and its difference is the set of cells where it is unlike ours.
A defining set must meet every difference, so a smallest one is a smallest hitting set.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from random import Random

from binairo_lab.core.clues import Clues, true_of, with_clues
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.symmetry import SYMMETRIES
from binairo_lab.generator.chance import shuffled
from binairo_lab.kernel.solving import dig
from binairo_lab.kernel.table import NAMES, ONE_LINE
from binairo_lab.prover.hitting import ever_smaller, smallest_hitting_set
from binairo_lab.setter.backtracking import dig_in_time, some_solutions
from binairo_lab.setter.clue_sets import as_bits, clues_in, ones_of
from binairo_lab.setter.search_results import BestClues
from binairo_lab.setter.time_budget import TimeBudget

_SETS_AT_ONCE = 24


def enough_for(puzzle: Grid, solution: Grid, rng: Random, deadline: Deadline) -> Clues:
    """Givens that leave only this solution. It always ends, and with more time it keeps fewer."""
    order = shuffled(puzzle.empties(), rng)
    kept = dig(puzzle.with_cells(solution.filled()), [[cell] for cell in order], ONE_LINE)
    order = [cell for cell in order if kept[cell] is not None]
    kept, _ = dig_in_time(kept, order, NAMES, deadline, near=solution, thorough=False)
    return true_of(solution, [cell for cell in order if kept[cell] is not None])


def fewest_for(puzzle: Grid, solution: Grid, deadline: Deadline) -> BestClues:
    """The fewest givens that leave only this solution."""
    missed = partial(rival_difference, puzzle, solution, deadline)
    known = as_bits(enough_for(puzzle, solution, Random(0), TimeBudget(deadline, 1 / 3)), puzzle)
    chosen, proved = smallest_hitting_set(missed, known, deadline)
    return BestClues(clues_in(chosen, solution), proved)


def rival_difference(puzzle: Grid, solution: Grid, deadline: Deadline, chosen: int) -> int:
    """The difference of a rival that has the chosen clues too, or 0 if none has."""
    fuller = with_clues(puzzle, clues_in(chosen, solution))
    found = some_solutions(fuller, 2, deadline, near=solution)
    return next((ones_of(each) ^ ones_of(solution) for each in found if each != solution), 0)


def ever_fewer(
    puzzle: Grid, solutions: Iterable[Grid], most: int, deadline: Deadline
) -> Iterator[Clues]:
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
        deadline.check()
        missed = partial(_first_unmet, differences)  # a few small ones nearly always decide it
        for chosen in ever_smaller(missed(0), missed, most, deadline):
            yield clues_in(chosen, grid)
            most = chosen.bit_count() - 1


def _first_unmet(differences: list[int], chosen: int) -> list[int]:
    return list(islice((each for each in differences if not each & chosen), _SETS_AT_ONCE))
