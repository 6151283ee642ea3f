"""What a study measures of one puzzle."""

import inspect
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.prover.proof import prove
from binairo_lab.solver.custom import Order, Rung, name_of
from binairo_lab.solver.grading import effort_within, grade
from binairo_lab.solver.walking import Walk
from binairo_lab.studies.columns import MEASURED, ORIGIN, SOLVER_WORK, Columns, steps_column

Measures = dict[str, object]


@dataclass(frozen=True)
class Measurer:
    """Steps are counted in a trace of this `order`. `cp_sat` adds the work of CP-SAT's proof."""

    order: Order
    cp_sat: bool
    time_limit: float

    @property
    def columns(self) -> Columns:
        steps: Columns = {steps_column(name_of(rung)): "int" for rung in self.rungs}
        return MEASURED | steps | (SOLVER_WORK if self.cp_sat else {}) | ORIGIN

    @property
    def parameters(self) -> dict[str, object]:
        order = signature(self.rungs)
        return {"order": order, "cp_sat": self.cp_sat, "time_limit": self.time_limit}

    def measure(self, puzzle: Grid, solution: Grid | None = None) -> Measures:
        """A puzzle's columns, without those that need one solution, or more time, if it has not."""
        deadline = Deadline(self.time_limit)
        graded = grade(puzzle, deadline, solution=solution)
        labels = ("verdict", "level", "hardest", "book", "tightest")
        found: Measures = {
            "puzzle": puzzle.text,
            "distinct": puzzle.distinct,
            "rows": puzzle.rows,
            "cols": puzzle.cols,
            "givens": puzzle.givens,
            "effort": effort_within(graded, deadline),
            **{name: getattr(graded, name) for name in labels},
        }
        if solution := graded.solution or solution:
            found |= {"solution": solution.text, "equal_neighbours": equal_neighbours(solution)}
            with suppress(OutOfTime):
                found |= self._steps(puzzle, solution, deadline)
        if self.cp_sat:
            found |= _solver_work(puzzle, Deadline(self.time_limit))
        return found

    @property
    def rungs(self) -> list[Rung]:
        return [rung for group in self.order for rung in group]

    def _steps(self, puzzle: Grid, solution: Grid, deadline: Deadline) -> Measures:
        taken = Counter(step.technique for step in Walk(puzzle, self.order, deadline, solution))
        return {steps_column(name): taken[name] for name in map(name_of, self.rungs)}


def equal_neighbours(grid: Grid) -> int:
    """The pairs of adjacent cells of a full grid that hold the same symbol."""
    return sum(a == b for line in grid.lines() for a, b in pairwise(grid.line_text(line)))


def signature(rungs: Iterable[Rung]) -> str:
    """The techniques' names. A user's own carries a hash of its source, so that an edit shows."""
    return ",".join(rung if isinstance(rung, str) else _own_signature(rung) for rung in rungs)


def _own_signature(technique: Rung) -> str:
    try:
        source = inspect.getsource(technique)  # type: ignore[arg-type]
    except (OSError, TypeError):
        return name_of(technique)
    return f"{name_of(technique)}#{sha256(source.encode()).hexdigest()[:8]}"


def _solver_work(puzzle: Grid, deadline: Deadline) -> Measures:
    """What it takes CP-SAT to reach its verdict. Nothing, if the time limit came first."""
    proof = prove(puzzle, deadline)
    if proof.verdict == "unknown":
        return {}
    return {
        "conflicts": proof.conflicts,
        "branches": proof.branches,
        "deterministic_time": float(f"{proof.deterministic_time:.6g}"),
    }
