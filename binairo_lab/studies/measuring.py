"""What a study measures of one puzzle."""

import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import cast

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import Rules
from binairo_lab.kernel.engine import Pace, engine_for
from binairo_lab.kernel.labelling import step_counts
from binairo_lab.kernel.packing import shape_of
from binairo_lab.kernel.trees import STRENGTHS, Search
from binairo_lab.prover.proof import prove
from binairo_lab.solver.custom import AnyTechnique, Order, name_of
from binairo_lab.solver.grading import effort_within, grade
from binairo_lab.solver.step_order import Walk
from binairo_lab.studies.columns import (
    NODES,
    ORIGIN,
    SOLVER_WORK,
    STEPS,
    Columns,
    applicable,
    count_column,
    measured,
)

Measures = dict[str, object]


@dataclass(frozen=True)
class Measurer:
    """Steps are counted in a trace of this `order`, unless it is empty.

    `cp_sat` adds the work of CP-SAT's proof, and `search` the nodes of a search at each strength.
    Only a study with `signs` has their column and their techniques.
    """

    order: Order
    cp_sat: bool
    time_limit: float
    search: tuple[str, ...] = ()
    signs: bool = False

    @cached_property
    def techniques(self) -> list[AnyTechnique]:
        return [technique for group in self._groups for technique in group]

    @property
    def columns(self) -> Columns:
        nodes = [count_column(NODES, by) for by in self.search]
        counts: Columns = dict.fromkeys([*self._steps_columns.values(), *nodes], "int")
        work = SOLVER_WORK if self.cp_sat else {}
        return measured(self.signs) | counts | work | ORIGIN

    @property
    def parameters(self) -> dict[str, object]:
        extras = {"search": list(self.search), "signs": self.signs}
        return {
            "order": signature(self.techniques),
            "cp_sat": self.cp_sat,
            "time_limit": self.time_limit,
            **{name: value for name, value in extras.items() if value},
        }

    def measure(
        self, puzzle: Grid, solution: Grid | None, deadline: Deadline, pace: Pace
    ) -> Measures:
        """A puzzle's columns, without those that need one solution, or more time, if it has not.

        Only the kernel's share counts towards the `pace`, as no other gains by compiling.
        """
        with paced(pace, puzzle.rules, deadline) as compiled:
            found, solution = self._labels(puzzle, solution, deadline, compiled)
        with suppress(OutOfTime):
            if solution and self.techniques:
                taken = self._steps(puzzle, solution, deadline, pace)
                found |= {
                    column: taken.get(name, 0) for name, column in self._steps_columns.items()
                }
            if self.cp_sat:
                found |= _solver_work(puzzle, deadline)
            # The strongest search comes first, since a weak one may use up the time.
            for by in sorted(self.search, key=list(STRENGTHS).index, reverse=True):
                with paced(pace, puzzle.rules, deadline) as compiled:
                    (search := Search(puzzle, by, compiled=compiled)).run(2, deadline)
                found[count_column(NODES, by)] = search.nodes
        return found

    @staticmethod
    def _labels(
        puzzle: Grid, solution: Grid | None, deadline: Deadline, compiled: bool
    ) -> tuple[Measures, Grid | None]:
        graded = grade(puzzle, deadline, solution=solution, compiled=compiled)
        found: Measures = {
            "puzzle": puzzle.text,
            "distinct": puzzle.distinct,
            "rows": puzzle.rows,
            "cols": puzzle.cols,
            "givens": puzzle.givens,
            "signs": len(puzzle.signs),
            "verdict": graded.verdict,
            "level": graded.level,
            "hardest": graded.hardest,
            "book": graded.book,
            "tightest": graded.tightest,
            "effort": effort_within(graded, deadline, compiled=compiled),
        }
        if solution := graded.solution or solution:
            found |= {"solution": solution.text, "equal_neighbours": equal_neighbours(solution)}
        return found, solution

    @cached_property
    def _groups(self) -> Order:
        return tuple(filter(None, (applicable(group, self.signs) for group in self.order)))

    @cached_property
    def _steps_columns(self) -> dict[str, str]:
        return {name: count_column(STEPS, name) for name in map(name_of, self.techniques)}

    def _steps(
        self, puzzle: Grid, solution: Grid, deadline: Deadline, pace: Pace
    ) -> dict[str, int]:
        if any(map(callable, self.techniques)):
            return Counter(use.technique for use in Walk(puzzle, self._groups, deadline, solution))
        names = cast("tuple[tuple[str, ...], ...]", self._groups)
        with paced(pace, puzzle.rules, deadline) as compiled:
            return step_counts(puzzle, solution, names, deadline, compiled=compiled)


@contextmanager
def paced(pace: Pace, rules: Rules, deadline: Deadline) -> Iterator[bool]:
    """Whether to run a block compiled. Loading numba does not count against a row's time."""
    with pace as compiled:
        if compiled:
            with deadline.paused():
                engine_for(shape_of(rules), compiled)
        yield compiled


def equal_neighbours(grid: Grid) -> int:
    """The pairs of adjacent cells of a full grid that hold the same symbol."""
    rows, cols, bits = grid.rows, grid.cols, int(grid.cells, 2)
    # A bit of `a ^ b` is set where a cell differs from the one before it, or the one above it.
    across = (bits ^ bits >> 1) & int(("0" + "1" * (cols - 1)) * rows, 2)
    down = (bits ^ bits >> cols) & (1 << cols * (rows - 1)) - 1
    return 2 * rows * cols - rows - cols - across.bit_count() - down.bit_count()


def signature(techniques: Iterable[AnyTechnique]) -> str:
    """The techniques' names. A user's own carries a hash of its source, so that an edit shows."""
    return ",".join(
        technique if isinstance(technique, str) else _own_signature(technique)
        for technique in techniques
    )


def _own_signature(technique: AnyTechnique) -> str:
    try:
        source = inspect.getsource(technique)  # type: ignore[arg-type]
    except (OSError, TypeError):
        return name_of(technique)
    return f"{name_of(technique)}#{sha256(source.encode()).hexdigest()[:8]}"


def _solver_work(puzzle: Grid, deadline: Deadline) -> Measures:
    """What it takes CP-SAT to reach its verdict, and the part of that up to the first solution."""
    if (proof := prove(puzzle, deadline)).verdict == "unknown":
        raise OutOfTime
    return {
        "conflicts": proof.conflicts,
        "branches": proof.branches,
        "deterministic_time": float(f"{proof.deterministic_time:.6g}"),
        "conflicts_to_first": proof.to_first.conflicts,
        "branches_to_first": proof.to_first.branches,
    }
