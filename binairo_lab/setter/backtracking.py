"""Exact answers to the many small questions of a diagnosis.

Most fall to a few guesses over rungs 1 to 5, in less time than it takes to build a model.
CP-SAT is asked the rest.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.symbols import other
from binairo_lab.generator.digging import dig
from binairo_lab.prover.counting import count_solutions
from binairo_lab.prover.lazy import find
from binairo_lab.prover.model import GridModel
from binairo_lab.solver.closure import closure_for
from binairo_lab.solver.fillings import empty_places, places
from binairo_lab.solver.position import Position
from binairo_lab.solver.solving import solve
from binairo_lab.solver.what_if import ONE_LINE

_PATIENCE = 60
"""Clashes in a row after which guessing is given up."""


class Stuck(Exception):
    """Guessing has run out of patience, and nothing is proved."""


def some_solutions(
    puzzle: Grid, wanted: int, deadline: Deadline, near: Grid | None = None
) -> list[Grid]:
    """`wanted` solutions, or all if there are fewer. Raises OutOfTime.

    The search tries the symbols of the grid `near` first.
    """
    found: dict[Grid, None] = {}
    gather(found, puzzle, wanted, deadline, near)
    return list(found)


def gather(
    found: dict[Grid, None], puzzle: Grid, wanted: int, deadline: Deadline, near: Grid | None = None
) -> None:
    """As `some_solutions`, into an ordered set that outlasts an OutOfTime."""

    def keep(solution: Grid) -> None:
        if len(found) < wanted:
            found[solution] = None

    try:
        for solution in islice(backtracked(puzzle, deadline, near), wanted):
            keep(solution)
    except Stuck:
        if wanted > 2:
            ended = count_solutions(puzzle, wanted, deadline, keep).complete
        else:
            model = GridModel(puzzle)
            for cell in puzzle.empties():
                if near and (symbol := near[cell]) is not None:
                    model.model.add_hint(model.cell(cell), symbol)
            search = find(model, wanted, deadline)
            ended = search.exhausted
            for solution in search.solutions:
                keep(solution)
        if not ended and len(found) < wanted:
            raise OutOfTime from None


def propagated(puzzle: Grid, techniques: frozenset[str], deadline: Deadline) -> Grid | None:
    position = Position.of(puzzle)
    if not solve(position, techniques, deadline=deadline):
        return None
    return replace(puzzle, cells=position.grid().cells)


def dug(
    puzzle: Grid,
    solution: Grid,
    order: list[Cell],
    deadline: Deadline,
    techniques: frozenset[str] | None = None,
) -> Grid:
    def spare(others: Position, cell: Cell, symbol: int) -> bool:
        if techniques or puzzle[cell] is not None:
            return False
        trial = others.copy()
        trial.put(cell, other(symbol))
        try:
            return next(guessed(trial, deadline, near=solution), None) is None
        except (Stuck, OutOfTime):
            return False

    kept = dig(solution, [*order, *puzzle.filled()], techniques or ONE_LINE, spare)
    return puzzle.with_cells(kept.filled())


def backtracked(puzzle: Grid, deadline: Deadline, near: Grid | None = None) -> Iterator[Grid]:
    if puzzle.signs:
        raise Stuck
    return (each.grid() for each in guessed(Position.of(puzzle), deadline, near))


def guessed(position: Position, deadline: Deadline, near: Grid | None = None) -> Iterator[Position]:
    """Every solution, by backtracking. It uses up the position, and raises Stuck or OutOfTime."""
    closure = closure_for(position.shape, ONE_LINE)
    untried: list[tuple[Position, set[int] | None]] = [(position, None)]
    clashes = 0
    while untried:
        deadline.check()
        position, changed = untried.pop()
        if not closure.settle(position, changed):
            if (clashes := clashes + 1) > _PATIENCE:
                raise Stuck
        elif guess := _guess(position, near):
            cell, symbol = guess
            second = position.copy()
            untried.append((second, second.put(cell, other(symbol))))
            untried.append((position, position.put(cell, symbol)))
        else:
            clashes = 0
            yield position


def _guess(position: Position, near: Grid | None) -> tuple[Cell, int] | None:
    """A cell of the line that is nearest to finished, where a clash shows soonest, and a symbol."""
    shape = position.shape
    left = [
        (empty, line)
        for line, packed in enumerate(position.lines)
        if (empty := shape.lengths[line] - packed.bit_count())
    ]
    if not left:
        return None
    line = min(left)[1]
    place = next(places(empty_places(*position.bits(line))))
    cell = shape.names[line].cell(place)
    if near and (symbol := near[cell]) is not None:
        return cell, symbol
    _, zeros, ones = position.bits(shape.crossings[line][place][0])
    return cell, int(ones.bit_count() < zeros.bit_count())
