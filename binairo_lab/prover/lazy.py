"""Find a few solutions, adding rule 3 only for the lines that a candidate shows equal."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.prover.model import GridModel, LinePair
from binairo_lab.prover.running import each_solution, lean_solver

_CANDIDATES_A_ROUND = 6
"""Passing over a few candidates with twins is cheaper than starting the solver again."""


@dataclass
class Search:
    """What was found, whether that is all there is, and the work that it took."""

    solutions: list[Grid] = field(default_factory=list)
    exhausted: bool = False
    conflicts: int = 0
    branches: int = 0
    deterministic_time: float = 0.0


def find(model: GridModel, wanted: int, deadline: Deadline) -> Search:
    """Search until `wanted` solutions are found, no more exist, or the deadline passes."""
    search = Search()
    rejected: list[list[LinePair]] = []

    def visit(values: Sequence[int]) -> bool:
        candidate = model.grid_from(values)
        if twins := model.twins_in(candidate):
            rejected.append(twins)
        elif candidate not in search.solutions:
            search.solutions.append(candidate)
        return len(search.solutions) < wanted and len(rejected) < _CANDIDATES_A_ROUND

    while not search.exhausted and len(search.solutions) < wanted and deadline.left:
        model.require_distinct(sorted({pair for twins in rejected for pair in twins}))
        rejected.clear()
        solver = lean_solver()
        search.exhausted = each_solution(solver, model.model, deadline, visit)
        search.conflicts += solver.num_conflicts
        search.branches += solver.num_branches
        search.deterministic_time += solver.deterministic_time
    return search
