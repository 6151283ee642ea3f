"""Moved to `step_order`."""

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.uses import Use
from binairo_lab.solver import step_order
from binairo_lab.solver.position import Position
from binairo_lab.solver.step_order import Walk as Walk


def uses_of(position: Position, technique: str, _: Deadline) -> list[Use]:
    uses = step_order.uses_of(position.grid(), technique)
    return [use._replace(burden=at) for at, use in enumerate(uses)]
