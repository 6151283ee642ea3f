"""What the solver asks of CP-SAT when its techniques stall. OR-Tools loads only then."""

from collections.abc import Iterator

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line
from binairo_lab.core.symbols import other
from binairo_lab.core.verdicts import Verdict
from binairo_lab.prover.proof import prove


def verdict_by_search(position: Grid, deadline: Deadline) -> tuple[Verdict, Grid | None]:
    """The verdict on a position where the techniques stall, and its solution if it is unique."""
    proof = prove(position, deadline)
    return proof.verdict, proof.solutions[0] if proof.verdict == "unique" else None


def forced_by_search(
    position: Grid, deadline: Deadline
) -> tuple[Verdict, Iterator[tuple[Cell, int]]]:
    """The verdict, and the forced cells in reading order, each found when it is asked for."""
    from binairo_lab.prover.forcing import forced_cells

    proof = prove(position, deadline)
    solvable = proof.verdict in ("unique", "multiple")
    return proof.verdict, forced_cells(proof, deadline) if solvable else iter(())


def lines_that_force(position: Grid, cell: Cell, symbol: int, deadline: Deadline) -> list[Line]:
    from binairo_lab.prover.forcing import forcing_lines

    return forcing_lines(position, cell, symbol, deadline)


def is_forced(position: Grid, cell: Cell, symbol: int, deadline: Deadline) -> bool:
    """Whether no solution has the other symbol in an empty cell. It may raise OutOfTime."""
    from binairo_lab.prover.forcing import any_solution

    return any_solution(position.with_cells({cell: other(symbol)}), deadline) is None
