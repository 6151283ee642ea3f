"""Where a reader is in a trace, and how much of the step there is on show."""

from binairo_lab.core.grid import Grid
from binairo_lab.solver.steps import Step
from binairo_lab.solver.tracing import Trace
from binairo_lab.teaching.hints import Stage, stages_of

_ALL = 3
"""A hidden step has two clues, and then shows."""


class Stepping:
    """`at` is 0 for the puzzle, a step's number, or `last` for where the trace ends.

    With `hide`, each step stays hidden until it is asked for. `givens` is the puzzle, where the
    trace starts from a player's position in it.
    """

    def __init__(self, trace: Trace, *, hide: bool = False, givens: Grid | None = None) -> None:
        self.trace, self.hide, self.givens = trace, hide, givens or trace.puzzle
        self.at = 0
        self._told = 0

    @property
    def last(self) -> int:
        return len(self.trace) + 1

    @property
    def step(self) -> Step | None:
        return self.trace[self.at - 1] if 0 < self.at < self.last else None

    @property
    def hidden(self) -> bool:
        return self.hide and self.step is not None and self._told < _ALL

    @property
    def clues(self) -> tuple[Stage, ...]:
        """What has been given away of a hidden step."""
        return stages_of(self.step)[: self._told] if self.step and self.hidden else ()

    @property
    def has_clue(self) -> bool:
        return self.hidden and self._told < _ALL - 1

    def go(self, at: int) -> None:
        at = max(0, min(self.last, at))
        if at != self.at:
            self.at, self._told = at, 0

    def give_clue(self) -> None:
        self._told += 1

    def reveal(self) -> None:
        self._told = _ALL

    def set_hide(self, hide: bool) -> None:
        self.hide, self._told = hide, 0

    def jump(self, technique: str) -> None:
        """Go to the next step of a technique, or from its last round to its first."""
        uses = [at for at, step in enumerate(self.trace, 1) if step.technique == technique]
        if uses:
            self.go(next((at for at in uses if at > self.at), uses[0]))
