"""Moved to `steps`."""

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.uses import Use
from binairo_lab.solver import steps
from binairo_lab.solver.position import Position


def step_for(position: Position, use: Use, symbols: str, deadline: Deadline) -> steps.Step:
    return steps.step_for(position.grid(), use, symbols, deadline)
