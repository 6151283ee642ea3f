"""A puzzle's verdict and its labels on both scales."""

from dataclasses import dataclass
from functools import cached_property

from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTime
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import too_many_lines
from binairo_lab.core.verdicts import VERDICT_WORDS, Verdict
from binairo_lab.solver.effort import effort
from binairo_lab.solver.labels import LADDER, level_of, rungs_to
from binairo_lab.solver.position import Position
from binairo_lab.solver.search import verdict_by_search
from binairo_lab.solver.solving import solve
from binairo_lab.solver.waves import by_rules_a_to_c
from binairo_lab.solver.what_if import ONE_LINE

_CLIMB = [(technique, rungs_to(technique)) for technique in LADDER[:-1]]


@dataclass(frozen=True, repr=False)
class Grade(Drawn):
    """`level` is on the game's scale and `book` on the puzzle book's.

    All but `puzzle` and `verdict` are None unless the verdict is `unique`.
    """

    puzzle: Grid
    verdict: Verdict
    solution: Grid | None = None
    level: str | None = None
    hardest: str | None = None
    book: str | None = None
    tightest: int | None = None

    @cached_property
    def effort(self) -> int | None:
        """A number that ranks puzzles within a level and across levels, worked out on first use.

        It is also None if the default time limit ends that work.
        """
        return effort_within(self, Deadline(DEFAULT_TIME_LIMIT))

    def __str__(self) -> str:
        if self.verdict != "unique":
            return f"{self.verdict} ({VERDICT_WORDS[self.verdict]})"
        hardest = f" (hardest technique: {self.hardest})" if self.hardest else ""
        tightest = f" (tightest: {self.tightest})" if self.tightest else ""
        return f"unique, game level {self.level}{hardest}, book label {self.book}{tightest}"

    def __repr__(self) -> str:
        labels = f", level {self.level}, book {self.book}" if self.level else ""
        return f"<Grade: {self.verdict}{labels}>"


def grade(grid: Grid, deadline: Deadline | None = None, *, solution: Grid | None = None) -> Grade:
    """Climb the ladder until the grid is finished. CP-SAT is asked only if rungs 1 to 7 stall.

    A caller that has proved the puzzle unique may pass its `solution` to spare that call.
    """
    deadline = deadline or Deadline(DEFAULT_TIME_LIMIT)
    if too_many_lines(grid.rows, grid.cols, grid.distinct):
        return Grade(grid, "none")
    start = Position.of(grid)
    position = start.copy()
    for technique, rungs in _CLIMB:
        try:
            if not solve(position, rungs, deadline=deadline):
                return Grade(grid, "none")
        except OutOfTime:
            return Grade(grid, "unknown")
        if not position.empty_count():
            return _labelled(grid, start, position.grid(), None if grid.is_full else technique)
    if solution is None:
        verdict, solution = verdict_by_search(position.grid(), deadline)
        if solution is None:
            return Grade(grid, verdict)
    return _labelled(grid, start, solution, "search")


def effort_within(graded: Grade, deadline: Deadline) -> int | None:
    """A graded puzzle's effort, if it has one solution and the deadline allows."""
    try:
        return effort(graded.puzzle, deadline) if graded.verdict == "unique" else None
    except OutOfTime:
        return None


def _labelled(grid: Grid, start: Position, solution: Grid, hardest: str | None) -> Grade:
    book, tightest = "beyond", None
    if hardest is None or hardest in ONE_LINE:  # rule D settles all that rungs 1 to 5 do
        without_d, tightest = by_rules_a_to_c(start)
        book = without_d or "hard"
    return Grade(grid, "unique", solution, level_of(hardest), hardest, book, tightest)
