"""List a model's grids, adding rule 3 only for the lines that a candidate shows equal.

CP-SAT lists assignments of all the variables. A user's variable that the cells do not fix makes
it list one grid many times over, perhaps without end, so grids are told apart here.
"""

from collections.abc import Callable, Iterable

from ortools.sat.python import cp_model

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.prover.model import GridModel, LinePair
from binairo_lab.prover.running import each_solution, new_solver
from binairo_lab.prover.work import Enumeration, PartOfWork, Work

_PATIENCE = 6
"""Passing over a few twins or repeats is cheaper than starting the solver again."""


class LazyDistinct:
    """Rule 3 on demand: `accepts` notes a candidate's twins, and `enforce` forbids them."""

    def __init__(self, model: GridModel) -> None:
        self._model = model
        self.rejected: list[list[LinePair]] = []

    def accepts(self, candidate: Grid) -> bool:
        if twins := self._model.twins_in(candidate):
            self.rejected.append(twins)
        return not twins

    def enforce(self) -> None:
        self._model.require_distinct(sorted({pair for twins in self.rejected for pair in twins}))
        self.rejected.clear()


def find(
    model: GridModel,
    wanted: int,
    deadline: Deadline,
    own_variables: Iterable[int] = (),
    presolve: bool = False,
) -> Enumeration:
    """Search until `wanted` solutions are found, no more exist, or the deadline passes."""
    solutions: list[Grid] = []

    def keep(grid: Grid) -> bool:
        solutions.append(grid)
        return len(solutions) < wanted

    found = each_grid(model, own_variables, keep, deadline, presolve)
    found.solutions = solutions
    return found


def each_grid(
    model: GridModel,
    own_variables: Iterable[int],
    visit: Callable[[Grid], bool],
    deadline: Deadline,
    presolve: bool = False,
) -> Enumeration:
    """Pass each grid once to `visit`, while it returns True. This adds to the model.

    When grids repeat, those seen so far are forbidden and the search starts again.
    """
    found, distinct = Enumeration(), LazyDistinct(model)
    seen: dict[int, int] = {}  # a grid's cells as a number, and the last round that met it
    rounds = repeats = forbidden = 0
    wanted = True

    def sift(candidate: cp_model.CpSolverSolutionCallback) -> bool:
        nonlocal repeats, wanted
        grid = model.grid_from(candidate.response_proto.solution)
        key = int(grid.cells, 2)
        if key in seen:
            repeats += seen[key] == rounds
            seen[key] = rounds
        elif distinct.accepts(grid):
            found.to_first = found.to_first or PartOfWork(
                found.work.conflicts + candidate.num_conflicts,
                found.work.branches + candidate.num_branches,
            )
            seen[key] = rounds
            wanted = visit(grid)
        # A new start costs more as more grids have to be forbidden.
        patient = len(distinct.rejected) < _PATIENCE and repeats < _PATIENCE + len(seen) // 4
        return wanted and patient

    while wanted and not found.exhausted and deadline.left:
        distinct.enforce()
        if repeats:
            if not forbidden:
                _decide_first(model.model, own_variables)
            for key in list(seen)[forbidden:]:
                _forbid(model, key)
            forbidden = len(seen)
        rounds, repeats = rounds + 1, 0
        solver = new_solver(presolve)
        if forbidden:
            solver.parameters.search_branching = cp_model.FIXED_SEARCH
        found.exhausted = each_solution(solver, model.model, deadline, sift)
        found.work += Work.of(solver)
    return found


def _decide_first(model: cp_model.CpModel, variables: Iterable[int]) -> None:
    """What is decided first changes last, so many new grids come before the next repeat."""
    own = [model.get_int_var_from_proto_index(index) for index in variables]
    model.proto.search_strategy.clear()
    model.add_decision_strategy(own, cp_model.CHOOSE_FIRST, cp_model.SELECT_LOWER_HALF)


def _forbid(model: GridModel, key: int) -> None:
    marks = f"{key:0{len(model.cells)}b}"
    otherwise = [-at - 1 if mark == "1" else at for at, mark in enumerate(marks)]
    model.model.proto.constraints.add().bool_or.literals.extend(otherwise)
