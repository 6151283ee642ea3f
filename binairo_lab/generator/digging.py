"""Take givens out of a full grid for as long as the rest brings them back."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from binairo_lab.core.clues import Clue, flipped, true_of, with_clues, without_clues
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.places import Cell
from binairo_lab.kernel.position import NO_DEADLINE
from binairo_lab.kernel.sampling import DrawnGrid
from binairo_lab.prover.proof import prove
from binairo_lab.solver.custom import Rung, checked, finishes
from binairo_lab.solver.position import Position, shape_of
from binairo_lab.solver.solving import line_closure, solve

Spare = Callable[[Position, Cell, int], bool]
"""Given all that the other givens settle: can this cell's given, with this symbol, go as well?"""


def dig(
    grid: Grid, order: Sequence[Cell], techniques: frozenset[str], spare: Spare | None = None
) -> Grid:
    """Try each given in `order`, and drop it if the techniques bring it back from the others.

    The techniques only gain from more givens, so none that is left can be dropped afterwards.
    `order` lists all the grid's givens. `spare` may drop those that the techniques cannot.

    The result is that of solving afresh for each given, at a small part of the cost: the givens
    are halved again and again, and all the tests in one half share what the other half settles.
    """
    shape = shape_of(grid.rows, grid.cols, grid.distinct)
    spread = line_closure(shape, techniques).spread
    symbols = grid.filled()

    def add(position: Position, cells: list[Cell]) -> Position:
        todo: set[int] = set()
        for cell in cells:
            todo |= position.put(cell, symbols[cell])
        spread(position, todo)
        return position

    def kept(others: Position, cells: list[Cell]) -> list[Cell]:
        cells = [cell for cell in cells if others.is_empty(cell)]
        if len(cells) > 1:
            early, late = cells[: len(cells) // 2], cells[len(cells) // 2 :]
            early = kept(add(others.copy(), late), early)
            return early + kept(add(others, early), late)
        for cell in cells:
            solve(others, techniques, (), until=cell)
            if others.is_empty(cell) and not (spare and spare(others, cell, symbols[cell])):
                return cells
        return []

    # Most givens follow from those later in the order, which one pass from the end shows.
    later, doubtful = Position(shape), []
    for cell in reversed(order):
        if later.is_empty(cell):
            doubtful.append(cell)
            spread(later, later.put(cell, symbols[cell]))
    givens = {cell: symbols[cell] for cell in kept(Position(shape), doubtful[::-1])}
    return empty_grid(grid.rows, grid.cols, grid.distinct).with_cells(givens)


def dig_while(puzzle: Grid, order: Iterable[Clue], still: Callable[[Grid], bool]) -> Grid:
    """Try each clue in `order`, and drop it if the puzzle still passes a test."""
    for clue in order:
        if (fewer := without_clues(puzzle, [clue])) != puzzle and still(fewer):
            puzzle = fewer
    return puzzle


def dug(
    drawn: DrawnGrid, techniques: Iterable[Rung], givens: int = 0, deadline: Deadline = NO_DEADLINE
) -> Grid:
    """Dig a full grid as far as a list of techniques allows, a user's own among them.

    With `search` that is until no clue can go, which is not the fewest that the grid allows. The
    built-in techniques can also stop when only so many `givens` are left.
    """
    rungs = tuple(techniques)
    if "search" in rungs or not any(map(callable, rungs)):
        names = [rung for rung in rungs if isinstance(rung, str)]
        return drawn.dig(names, partial(_is_spare, deadline), givens=givens, deadline=deadline)
    # An own technique may find less from more givens, so only finishing the grid will do.
    solution, order = drawn.solution, drawn.order()
    full = with_clues(solution, true_of(solution, order))

    def still_finished(puzzle: Grid) -> bool:
        deadline.check()
        return finishes(puzzle, rungs, solution)

    puzzle = dig_while(full, order, still_finished)
    if prove(puzzle).verdict == "multiple":
        raise InputError(
            f"the techniques finish {puzzle}, which has more than one solution, so one of them "
            "is not sound. check_technique draws a small case."
        )
    return puzzle


def _is_spare(deadline: Deadline, puzzle: Grid, clue: Clue) -> bool:
    """Whether CP-SAT finds that a puzzle gains no solution when a clue goes."""
    from binairo_lab.prover.forcing import any_solution

    return any_solution(flipped(puzzle, clue), deadline) is None


def dig_by(grid: Grid, order: Sequence[Cell], rungs: Iterable[Rung]) -> Grid:
    """Dig a full grid as far as a user's list of techniques allows, their own among them."""
    rungs = checked(rungs)
    if "search" in rungs:
        raise InputError("search finishes every puzzle: dig until no given can go instead.")
    if not any(map(callable, rungs)):
        return dig(grid, order, frozenset(map(str, rungs)))
    # An own technique may find less from more givens, so only finishing the grid will do.
    puzzle = dig_while(grid, order, lambda dug: finishes(dug, rungs, grid))
    if prove(puzzle).verdict == "multiple":
        raise InputError(
            f"the techniques finish {puzzle}, which has more than one solution, so one of them "
            "is not sound. check_technique draws a small case."
        )
    return puzzle
