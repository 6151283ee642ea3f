"""Follow any set of techniques short of `search` as far as it goes, keeping no steps."""

from collections.abc import Iterable

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.places import Cell
from binairo_lab.core.symbols import other
from binairo_lab.solver.closure import Closure, closure_for
from binairo_lab.solver.position import Position, Shape
from binairo_lab.solver.two_lines import settled_pairs
from binairo_lab.solver.what_if import ONE_LINE, refuted

_NO_DEADLINE = Deadline()


def line_closure(shape: Shape, techniques: frozenset[str]) -> Closure:
    """The one-line part of a set. Rungs 6 and 7 stand on rungs 1 to 5, and bring them along."""
    stands_on_all = "two-lines" in techniques or "what-if" in techniques
    return closure_for(shape, ONE_LINE if stands_on_all else techniques)


def solve(
    position: Position,
    techniques: frozenset[str],
    changed: Iterable[int] | None = None,
    *,
    until: Cell | None = None,
    deadline: Deadline = _NO_DEADLINE,
) -> bool:
    """Fill what the techniques can, or enough to reach the cell `until`. False on a clash."""
    closure = line_closure(position.shape, techniques)
    while closure.settle(position, changed):
        if not (position.is_empty(until) if until else position.empty_count()):
            return True
        changed = ()
        if "two-lines" in techniques:
            deadline.check()
            if found := next(settled_pairs(position), None):
                changed = position.put_all(found[2])
                continue
        before = position.lines[:]
        for cell, symbol in refuted(position, deadline) if "what-if" in techniques else ():
            if not closure.settle(position, position.put(cell, other(symbol))):
                return False
        if position.lines == before:
            return True
    return False
