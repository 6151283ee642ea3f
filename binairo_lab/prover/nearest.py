"""The full grid that keeps as many of a puzzle's clues as any can."""

from typing import NamedTuple

from ortools.sat.python import cp_model

from binairo_lab.core.clues import contradicted
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.signs import SAME
from binairo_lab.prover.lazy import LazyDistinct
from binairo_lab.prover.model import GridModel
from binairo_lab.prover.running import new_solver, solve


class Nearest(NamedTuple):
    """A valid full grid, and whether none is nearer."""

    grid: Grid
    proved: bool


def nearest_grid(puzzle: Grid, known: Grid, deadline: Deadline, *, from_below: bool) -> Nearest:
    """Improve on a valid grid that is `known`, by minimising the clues that it contradicts.

    `from_below` raises a lower bound, clash by clash: quick where a few clues are wrong, and
    of no use until it ends. Otherwise better and better grids are found.
    """
    model = GridModel(empty_grid(puzzle.rows, puzzle.cols, puzzle.distinct))
    wrong = [~model.cell(at) if one else model.cell(at) for at, one in puzzle.filled().items()]
    for (first, second), sign in puzzle.signs.items():
        wrong.append(broken := model.model.new_bool_var(""))
        a, b = model.cell(first), model.cell(second) if sign == SAME else ~model.cell(second)
        model.model.add_bool_or(broken, a, ~b)
        model.model.add_bool_or(broken, ~a, b)
    model.model.minimize(sum(wrong))
    keeper = _Keeper(model, puzzle, known)
    while deadline.left:
        model.model.clear_hints()
        for cell, symbol in keeper.best.filled().items():
            model.model.add_hint(model.cell(cell), symbol)
        solver = new_solver()
        solver.parameters.optimize_with_core = from_below
        solver.parameters.linearization_level = 0 if from_below else 2
        status = solve(solver, model.model, deadline, keeper)
        if status == cp_model.OPTIMAL and solver.objective_value == keeper.distance(keeper.best):
            return Nearest(keeper.best, proved=True)
        keeper.distinct.enforce()
    return Nearest(keeper.best, proved=False)


class _Keeper(cp_model.CpSolverSolutionCallback):
    """Keeps the best candidate that obeys rule 3, and the twins of those that do not."""

    def __init__(self, model: GridModel, puzzle: Grid, known: Grid) -> None:
        super().__init__()
        self._model, self._puzzle = model, puzzle
        self.best = known
        self.distinct = LazyDistinct(model)

    def distance(self, grid: Grid) -> int:
        return len(contradicted(self._puzzle, grid))

    def on_solution_callback(self) -> None:
        candidate = self._model.grid_from(self.response_proto.solution)
        if self.distinct.accepts(candidate):
            self.best = min(self.best, candidate, key=self.distance)
        else:
            self.stop_search()
