"""The rules as a CPMpy model, and a verdict from any solver that CPMpy drives."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError, listed, quoted
from binairo_lab.core.extras import needs_extra
from binairo_lab.core.grid import Grid, without_signs
from binairo_lab.core.rules import quota
from binairo_lab.core.signs import SAME
from binairo_lab.prover.encodings import RulesOn
from binairo_lab.prover.work import Enumeration


def cpmpy_model(grid: Grid, rules: RulesOn) -> tuple[Any, Any]:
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
    solver_name: str, model: Any, cells: Any, grid: Grid, deadline: Deadline
) -> Enumeration:
    """Up to two solutions of a CPMpy model of a grid: solve, forbid that grid, and solve again."""
    cp, found = _cpmpy(), Enumeration()
    solver = cp.SolverLookup.get(solver_name, model)
    flat = list(cp.cpm_array(cells).flat)
    # As in our own proofs: one worker, and no signal handler that would end a notebook's kernel.
    options = {"num_workers": 1, "catch_sigint_signal": False} if solver_name == "ortools" else {}
    while len(found.solutions) < 2 and (left := deadline.left):
        if not solver.solve(time_limit=left, **options):
            found.exhausted = solver.status().exitstatus.name == "UNSATISFIABLE"
            break
        values = [int(cell.value() or 0) for cell in flat]  # None where no constraint names it
        found.solutions.append(replace(without_signs(grid), cells="".join(map(str, values))))
        solver += cp.any(
            [~cell if value else cell for cell, value in zip(flat, values, strict=True)]
        )
    return found


def _cpmpy() -> Any:
    with needs_extra("solvers", "CPMpy"):
        import cpmpy
    return cpmpy
