"""The rules as a CPMpy model, and a verdict from anyone's model, on CP-SAT or through CPMpy."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from ortools.sat.python import cp_model

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError, listed, quoted
from binairo_lab.core.extras import needs_extra
from binairo_lab.core.grid import Grid, without_signs
from binairo_lab.core.rules import quota
from binairo_lab.core.signs import SAME
from binairo_lab.prover.encodings import ALL_RULES, RulesOn
from binairo_lab.prover.running import new_solver, solve
from binairo_lab.prover.work import Enumeration, Work

CP_SAT = "cp-sat"


def cpmpy_model(grid: Grid, rules: RulesOn = ALL_RULES) -> tuple[Any, Any]:
    """A `cpmpy.Model`, and its Booleans as an array of rows."""
    cp = _cpmpy()
    model, cells = cp.Model(), cp.boolvar(shape=(grid.rows, grid.cols), name="cell")
    for cell, symbol in grid.filled().items():
        model += cells[cell] if symbol else ~cells[cell]
    for (first, second), sign in grid.signs.items():
        model += cells[first] == (cells[second] if sign == SAME else ~cells[second])
    for lines in (cells, cells.T):
        for line in lines:
            for at in range(len(line) - 2) if rules.no_three else ():
                model += [cp.any(line[at : at + 3]), cp.any(~line[at : at + 3])]
            if rules.balance:
                model += cp.sum(line) == quota(len(line))
        for one, another in combinations(lines, 2) if grid.distinct else ():
            model += cp.any([*(one & ~another), *(~one & another)])
    return model, cells


def installed_solver(name: object) -> str:
    """The name, if CPMpy has such a solver here."""
    names = _cpmpy().SolverLookup.supported()
    if not isinstance(name, str) or name not in names:
        families = list(dict.fromkeys(each.partition(":")[0] for each in names))
        raise InputError(
            f"CPMpy has no solver {quoted(name)} here. It has {listed(families)}; "
            "cpmpy.SolverLookup.print_status() says what the others need."
        )
    if name.startswith("pysat:"):
        try:
            _cpmpy().SolverLookup.get(name).native_model.clear_interrupt()
        except NotImplementedError:
            raise InputError(f"{name} cannot keep to a time limit. Try pysat:glucose4.") from None
    return name


def find_with(
    solver: str, model: Any, cells: Any, grid: Grid, deadline: Deadline, presolve: bool = False
) -> Enumeration:
    """Up to two solutions of any model of a grid: solve, forbid that grid, and solve again.

    The model is CP-SAT's if the `solver` is, and otherwise CPMpy's.
    """
    found = Enumeration()
    asked = _CpSat(model, cells, presolve) if solver == CP_SAT else _Cpmpy(solver, model, cells)
    while len(found.solutions) < 2 and deadline.left and (values := asked.solve(found, deadline)):
        found.solutions.append(replace(without_signs(grid), cells="".join(map(str, values))))
        asked.forbid(values)
    return found


class _CpSat:
    def __init__(self, model: cp_model.CpModel, cells: Sequence[Any], presolve: bool) -> None:
        self._model, self._cells, self._presolve = model.clone(), cells, presolve

    def solve(self, found: Enumeration, deadline: Deadline) -> list[int]:
        """The cells' values, or none. `found` learns the work, and whether no solution is left."""
        status = solve(solver := new_solver(self._presolve), self._model, deadline)
        found.work += Work.of(solver)
        found.exhausted = status == cp_model.INFEASIBLE
        solved = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        return list(map(solver.value, self._cells)) if solved else []

    def forbid(self, values: list[int]) -> None:
        pairs = zip(self._cells, values, strict=True)
        self._model.add(sum(1 - cell if one else cell for cell, one in pairs) > 0)


class _Cpmpy:
    def __init__(self, name: str, model: Any, cells: Any) -> None:
        self._solver = _cpmpy().SolverLookup.get(name, model)
        self._cells = list(_cpmpy().cpm_array(cells).flat)
        # As in our own proofs: one worker, and no signal handler to end a notebook's kernel.
        self._options = (
            {"num_workers": 1, "catch_sigint_signal": False} if name == "ortools" else {}
        )

    def solve(self, found: Enumeration, deadline: Deadline) -> list[int]:
        if self._solver.solve(time_limit=max(deadline.left, 1e-9), **self._options):
            return [int(cell.value() or 0) for cell in self._cells]  # None if nothing names it
        found.exhausted = self._solver.status().exitstatus.name == "UNSATISFIABLE"
        return []

    def forbid(self, values: list[int]) -> None:
        pairs = zip(self._cells, values, strict=True)
        self._solver += _cpmpy().any([~cell if one else cell for cell, one in pairs])


def _cpmpy() -> Any:
    with needs_extra("solvers", "CPMpy"):
        import cpmpy
    return cpmpy
