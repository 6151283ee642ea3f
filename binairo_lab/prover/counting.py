"""Count or list a puzzle's solutions, with rule 3 whole in the model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import overload

from ortools.sat.python.cp_model import CpSolverSolutionCallback

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.verdicts import Count
from binairo_lab.prover.model import GridModel
from binairo_lab.prover.proof import plain_cause
from binairo_lab.prover.running import each_solution, new_solver


@dataclass(frozen=True, repr=False)
class Solutions(Drawn, Sequence[Grid]):
    """A sequence of a puzzle's solutions: all of them if `complete`."""

    puzzle: Grid
    grids: tuple[Grid, ...]
    complete: bool

    @overload
    def __getitem__(self, at: int) -> Grid: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Grid]: ...
    def __getitem__(self, at: int | slice) -> Grid | Sequence[Grid]:
        return self.grids[at]

    def __len__(self) -> int:
        return len(self.grids)

    def __repr__(self) -> str:
        return f"<Solutions: {Count(len(self), self.complete)}>"


def count_solutions(
    grid: Grid, limit: int | None, deadline: Deadline, keep: Callable[[Grid], None] | None = None
) -> Count:
    """Count up to `limit` solutions, and pass each to `keep`."""
    if plain_cause(grid):
        return Count(0, complete=True)
    model = GridModel(grid)
    model.require_distinct(pair for pair in model.possible_twins() if deadline.left)
    found = 0

    def visit(solution: CpSolverSolutionCallback) -> bool:
        nonlocal found
        if found == limit:  # one more than the limit shows that the count is not complete
            return False
        found += 1
        if keep:
            keep(model.grid_from(solution.response_proto.solution))
        return True

    complete = bool(deadline.left) and each_solution(new_solver(), model.model, deadline, visit)
    return Count(found, complete)


def list_solutions(grid: Grid, limit: int | None, deadline: Deadline) -> Solutions:
    grids: list[Grid] = []
    complete = count_solutions(grid, limit, deadline, grids.append).complete
    return Solutions(grid, tuple(sorted(grids, key=str)), complete)
