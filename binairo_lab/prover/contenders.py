"""The ways to prove a puzzle that a comparison sets side by side: ours, and the user's."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.prover.open_model import OpenModel
from binairo_lab.prover.other_solvers import CP_SAT, cpmpy_model, find_with
from binairo_lab.prover.proof import Proof

OWN = "own"
"""In place of the encoding of twins, where a user's encoding states all the rules itself."""

Build = Callable[[Grid], Any]
"""From a puzzle to a result of `bl.model`, or to a CP-SAT or CPMpy model and its cells."""


class Contender(NamedTuple):
    lines: str
    twins: str
    solver: str
    build: Build

    def prove(self, puzzle: Grid, presolve: bool, time_limit: float) -> Proof:
        """The time limit starts once the model is built."""
        built = self.build(puzzle)
        if isinstance(built, OpenModel):
            return built.prove(presolve=presolve, time_limit=time_limit)
        model, cells = _model_and_cells(self.lines, built, puzzle)
        found = find_with(self.solver, model, cells, puzzle, Deadline(time_limit), presolve)
        return Proof.of(puzzle, found)


def contenders(
    lines: Sequence[str],
    twins: Sequence[str],
    solvers: Sequence[str],
    encodings: Mapping[str, Build],
    example: Grid,
) -> Iterator[Contender]:
    """Our encodings on CP-SAT, the CPMpy model on each of `solvers`, then the user's encodings.

    Each of those is built once for `example`, to see whether it is for CP-SAT or for `solvers`.
    """
    for line, twin in product(lines, twins):
        yield Contender(line, twin, CP_SAT, partial(OpenModel, lines=line, twins=twin))
    for solver in solvers:
        contender = Contender("clauses", "pairs", solver, cpmpy_model)
        contender.prove(empty_grid(4, 4), False, 1)  # so that no timed proof loads the solver
        yield contender
    for name, build in encodings.items():
        built = build(example)
        for_cp_sat = isinstance(built, OpenModel) or isinstance(
            _model_and_cells(name, built, example)[0], cp_model.CpModel
        )
        for solver in [CP_SAT] if for_cp_sat else solvers or ["ortools"]:
            yield Contender(name, OWN, solver, build)


def _model_and_cells(name: str, built: Any, puzzle: Grid) -> tuple[Any, list[Any]]:
    """The model, and its cells in reading order."""
    try:
        model, rows = built
        cells = [cell for row in rows for cell in row]
    except (TypeError, ValueError):
        model, cells = None, []
    is_model = isinstance(model, cp_model.CpModel) or hasattr(model, "solveAll")
    if not is_model or len(cells) != len(puzzle.cells):
        raise InputError(
            f"the encoding {quoted(name)} must return a result of bl.model, or a CP-SAT or CPMpy "
            f"model and its {puzzle.rows} rows of {puzzle.cols} Booleans, not {quoted(built)}."
        )
    return model, cells
