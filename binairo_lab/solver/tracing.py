"""A puzzle's trace: its steps from the givens to the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTime
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.errors import one_of
from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import too_many_lines
from binairo_lab.core.symbols import words_for
from binairo_lab.core.verdicts import Verdict
from binairo_lab.solver.evidence import clash_in, step_for
from binairo_lab.solver.labels import ORDERS
from binairo_lab.solver.sentences import say_clash
from binairo_lab.solver.steps import Clash, Step
from binairo_lab.solver.walking import Walk


@dataclass(frozen=True, repr=False)
class Trace(Drawn, Sequence[Step]):
    """A sequence of steps, and the `verdict` that they come to.

    With several solutions the steps go as far as cells are forced. With none they end at the
    `clash`, or there are none. `timed_out` says that the time limit cut them short.
    """

    puzzle: Grid
    steps: tuple[Step, ...]
    verdict: Verdict
    timed_out: bool = False
    clash: Clash | None = None
    order: str = "game"
    symbols: str = "suns"

    @property
    def end(self) -> Grid:
        """The position after the last step."""
        return self.steps[-1].after if self.steps else self.puzzle

    @property
    def ending(self) -> str:
        """How the trace ends, in a sentence."""
        grid = self.puzzle
        if self.timed_out:
            return "The time limit ended the trace here."
        if self.verdict == "unique":
            return "The grid is finished, and every cell was forced: this is its one solution."
        if self.verdict == "multiple":
            return "No other cell is forced: the puzzle has more than one solution."
        cause = too_many_lines(grid.rows, grid.cols, grid.distinct) or "a search finds none"
        if self.clash:
            cause = say_clash(self.clash, self.symbols)
        return f"The puzzle has no solution: {cause}."

    @overload
    def __getitem__(self, at: int) -> Step: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Step]: ...
    def __getitem__(self, at: int | slice) -> Step | Sequence[Step]:
        return self.steps[at]

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        ended = ", ended by the time limit" if self.timed_out else ""
        return f"<Trace: {len(self)} step{'' if len(self) == 1 else 's'}, {self.verdict}{ended}>"


def trace(
    grid: Grid, *, order: str = "game", symbols: str = "suns", deadline: Deadline | None = None
) -> Trace:
    """Solve step by step, in the `game`'s order or the `book`'s."""
    words_for(symbols)
    deadline = deadline or Deadline(DEFAULT_TIME_LIMIT)
    walk = Walk(grid, ORDERS[one_of("order", order, ORDERS)], deadline)
    steps = []
    try:
        for finding in walk:
            steps.append(step_for(walk.position, finding, symbols, deadline))
        timed_out = walk.verdict == "unknown"
    except OutOfTime:
        timed_out = True
    clash = None if walk.clash is None else clash_in(walk.position, walk.clash)
    if walk.verdict == "none" and not clash:  # steps that lead nowhere would only mislead
        steps.clear()
    return Trace(grid, tuple(steps), walk.verdict, timed_out, clash, order, symbols)


def next_step(
    position: Grid, *, order: str = "game", symbols: str = "suns", deadline: Deadline | None = None
) -> Step | None:
    """The first step of a position's trace, if it has one. It may raise OutOfTime."""
    deadline = deadline or Deadline(DEFAULT_TIME_LIMIT)
    walk = Walk(position, ORDERS[one_of("order", order, ORDERS)], deadline)
    finding = next(iter(walk), None)
    return finding and step_for(walk.position, finding, symbols, deadline)
