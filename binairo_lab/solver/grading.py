"""A puzzle's verdict and its labels on both scales."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property

from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTime
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.verdicts import VERDICT_WORDS, Verdict
from binairo_lab.kernel.labelling import Labels, effort, labels
from binairo_lab.solver.search import verdict_by_search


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
        return _unique_words(self.level, self.hardest, self.book, self.tightest)

    def __repr__(self) -> str:
        labels = f", level {self.level}, book {self.book}" if self.level else ""
        return f"<Grade: {self.verdict}{labels}>"


def grade(
    grid: Grid,
    deadline: Deadline | None = None,
    *,
    solution: Grid | None = None,
    compiled: bool = False,
) -> Grade:
    """Climb the ladder until the grid is finished. CP-SAT is asked only if a short search fails.

    A caller that has proved the puzzle unique may pass its `solution` to spare both.
    """
    deadline = deadline or Deadline(DEFAULT_TIME_LIMIT)
    return _graded(grid, *_labels(grid, deadline, solution is None, compiled), solution, deadline)


def grade_in_words(
    grid: Grid, deadline: Deadline, *, compiled: bool = False
) -> tuple[Verdict, str]:
    """The verdict and the text of `grade`, sooner: most puzzles need no Grade and no solution."""
    found, end = _labels(grid, deadline, True, compiled)
    if found and found.solutions == 1:
        return "unique", _unique_words(*found[1:])
    graded = _graded(grid, found, end, None, deadline)
    return graded.verdict, str(graded)


def _labels(
    grid: Grid, deadline: Deadline, search: bool, compiled: bool
) -> tuple[Labels | None, Callable[[], Grid]]:
    try:
        return labels(grid, deadline, search=search, compiled=compiled)
    except OutOfTime:
        return None, lambda: grid


def _graded(
    grid: Grid,
    found: Labels | None,
    end: Callable[[], Grid],
    solution: Grid | None,
    deadline: Deadline,
) -> Grade:
    if found is None:
        return Grade(grid, "unknown")
    if found.solutions == 1:
        solution = end()
    elif found.solutions is not None:
        return Grade(grid, "multiple" if found.solutions else "none")
    elif solution is None:
        verdict, solution = verdict_by_search(replace(grid, cells=end().cells), deadline)
        if solution is None:
            return Grade(grid, verdict)
    return Grade(grid, "unique", solution, *found[1:])


@cache
def _unique_words(level: str, hardest: str | None, book: str, tightest: int | None) -> str:
    technique = f" (hardest technique: {hardest})" if hardest else ""
    width = f" (tightest: {tightest})" if tightest else ""
    return f"unique, game level {level}{technique}, book label {book}{width}"


def effort_within(graded: Grade, deadline: Deadline, *, compiled: bool = False) -> int | None:
    """A graded puzzle's effort, if it has one solution and the deadline allows."""
    try:
        unique = graded.verdict == "unique"
        return effort(graded.puzzle, deadline, compiled=compiled) if unique else None
    except OutOfTime:
        return None
