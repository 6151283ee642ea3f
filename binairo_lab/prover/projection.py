"""List the different grids of a model that may hold a user's variables, each grid once.

CP-SAT lists assignments of all the variables. A variable that the cells do not fix makes it
list one grid many times over, perhaps without end.
"""

from collections.abc import Callable, Iterable, Sequence

from ortools.sat.python import cp_model

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.prover.lazy import Search
from binairo_lab.prover.model import GridModel, LinePair
from binairo_lab.prover.running import each_solution, lean_solver

_PATIENCE = 12
"""How many repeated grids, or grids with twins, are passed over before the model is mended."""


def each_grid(
    model: GridModel,
    own_variables: Iterable[int],
    visit: Callable[[Grid], bool],
    deadline: Deadline,
    presolve: bool = False,
) -> Search:
    """Pass each grid to `visit` while it returns True. This adds to the model, so pass a copy.

    Grids with twins are passed over and their lines parted, which makes rule 3 lazy wherever the
    model lacks it. When grids repeat, those seen so far are forbidden and the search starts again.
    """
    search = Search()
    seen: dict[int, int] = {}  # a grid's cells as a number, and the last round that met it
    twins: list[list[LinePair]] = []
    rounds = repeats = forbidden = 0
    wanted = True

    def sift(values: Sequence[int]) -> bool:
        nonlocal repeats, wanted
        grid = model.grid_from(values)
        key = int(grid.cells, 2)
        if key in seen:
            repeats += seen[key] == rounds
            seen[key] = rounds
        elif pairs := model.twins_in(grid):
            twins.append(pairs)
        else:
            seen[key] = rounds
            wanted = visit(grid)
        # A new start costs more as more grids have to be forbidden.
        return wanted and len(twins) < _PATIENCE and repeats < _PATIENCE + len(seen) // 4

    while wanted and not search.exhausted and deadline.left:
        model.require_distinct(sorted({pair for pairs in twins for pair in pairs}))
        if repeats:
            if not forbidden:
                _decide_first(model.model, own_variables)
            for key in list(seen)[forbidden:]:
                _forbid(model, key)
            forbidden = len(seen)
        twins.clear()
        rounds, repeats = rounds + 1, 0
        solver = _solver(presolve, in_order=bool(forbidden))
        search.exhausted = each_solution(solver, model.model, deadline, sift)
        search.conflicts += solver.num_conflicts
        search.branches += solver.num_branches
        search.deterministic_time += solver.deterministic_time
    return search


def _solver(presolve: bool, in_order: bool) -> cp_model.CpSolver:
    solver = cp_model.CpSolver() if presolve else lean_solver()
    solver.parameters.num_workers = 1
    if in_order:
        solver.parameters.search_branching = cp_model.FIXED_SEARCH
    return solver


def _decide_first(model: cp_model.CpModel, variables: Iterable[int]) -> None:
    """What is decided first changes last, so many new grids come before the next repeat."""
    own = [model.get_int_var_from_proto_index(index) for index in variables]
    model.proto.search_strategy.clear()
    model.add_decision_strategy(own, cp_model.CHOOSE_FIRST, cp_model.SELECT_LOWER_HALF)


def _forbid(model: GridModel, key: int) -> None:
    marks = f"{key:0{len(model.cells)}b}"
    otherwise = [-at - 1 if mark == "1" else at for at, mark in enumerate(marks)]
    model.model.proto.constraints.add().bool_or.literals.extend(otherwise)
