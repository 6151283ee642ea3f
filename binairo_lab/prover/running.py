"""Run CP-SAT with a time limit, so that Ctrl-C or a kernel interrupt stops it cleanly."""

import _thread
from collections.abc import Callable

from ortools.sat.python import cp_model

from binairo_lab.core.deadline import Deadline

_POLL_SECONDS = 0.05
_LONGEST_SOLVE = 24 * 3600  # for a deadline that never passes


def new_solver(presolve: bool = False) -> cp_model.CpSolver:
    """One worker, so that results repeat.

    With `presolve` it has CP-SAT's other defaults. Without, it only searches: on these models the
    rest costs more than it saves.
    """
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if not presolve:
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
        solver.parameters.linearization_level = 0
    return solver


def solve(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    deadline: Deadline,
    callback: cp_model.CpSolverSolutionCallback | None = None,
) -> cp_model.CpSolverStatus:
    """Solve in a thread, while this one stays free to hear an interrupt or a cancelled deadline."""
    solver.parameters.catch_sigint_signal = False  # its own handler would end the process
    solver.parameters.max_time_in_seconds = min(deadline.left, _LONGEST_SOLVE)
    outcome: list[cp_model.CpSolverStatus | BaseException] = []
    (running := _thread.allocate_lock()).acquire()

    def search() -> None:
        try:
            outcome.append(solver.solve(model, callback))
        except BaseException as error:
            outcome.append(error)
        running.release()

    # Not a `Thread` or a pool: freeing one runs a callback, and an interrupt during that is lost.
    _thread.start_new_thread(search, ())
    try:
        while deadline.left and not outcome:
            running.acquire(timeout=_POLL_SECONDS)
    finally:
        while not outcome:  # a stop that comes before the search starts is lost
            solver.stop_search()
            running.acquire(timeout=_POLL_SECONDS)
    if isinstance(status := outcome.pop(), BaseException):
        raise status
    if status == cp_model.MODEL_INVALID:
        raise ValueError(f"CP-SAT refused the model: {model.validate()}")
    return status


def each_solution(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    deadline: Deadline,
    visit: Callable[[cp_model.CpSolverSolutionCallback], bool],
) -> bool:
    """Pass each solution to `visit` while it returns True. Were there no more to pass?"""
    solver.parameters.enumerate_all_solutions = True
    visitor = _Visitor(visit)
    status = solve(solver, model, deadline, visitor)
    return status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and not visitor.stopped


class _Visitor(cp_model.CpSolverSolutionCallback):
    def __init__(self, visit: Callable[[cp_model.CpSolverSolutionCallback], bool]) -> None:
        super().__init__()
        self._visit = visit
        self.stopped = False

    def on_solution_callback(self) -> None:
        if not self.stopped and not self._visit(self):
            self.stopped = True
            self.stop_search()
