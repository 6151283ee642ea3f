"""Rung 7: the symbols that lead rungs 1 to 5 into a clash."""

from collections.abc import Iterator

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.places import Cell
from binairo_lab.solver.closure import closure_for
from binairo_lab.solver.labels import rungs_to
from binairo_lab.solver.position import Position

ONE_LINE = rungs_to("whole-line")


def refuted(position: Position, deadline: Deadline) -> Iterator[tuple[Cell, int]]:
    """Each empty cell and symbol that ends in a clash, in a position that rungs 1 to 5 have left.

    The caller may fill and settle the position between two answers.
    """
    closure = closure_for(position.shape, ONE_LINE)
    harmless = position.copy()  # what follows from a harmless supposition is harmless too
    for cell in position.empties():
        deadline.check()
        for symbol in (0, 1):
            if not position.is_empty(cell) or harmless.holds(cell, symbol):
                continue
            trial = position.copy()
            if closure.settle(trial, trial.put(cell, symbol)):
                harmless.lines = list(map(int.__or__, harmless.lines, trial.lines))
            else:
                yield cell, symbol
