"""The rules of deduction as a book names them, and which of them some puzzles need."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.errors import listed
from binairo_lab.core.grid import Grid
from binairo_lab.solver.grading import Grade
from binairo_lab.solver.labels import BOOK_RULES, ORDERS, TECHNIQUES
from binairo_lab.solver.walking import Walk
from binairo_lab.teaching.lessons import lesson

_TITLES = {"A": "Avoid the third", "B": "Balance", "C": "No twin lines", "D": "Write the line out"}
_IN_A_CHAIN = {"pair", "gap", "full-count", "whole-line"}
"""What a reader must know to follow a supposition to its clash."""


class Rule(NamedTuple):
    """Techniques that rank equal. `mark` is the book's letter or else the rung's number."""

    mark: str
    title: str
    techniques: tuple[str, ...]

    @property
    def kind(self) -> str:
        return "rule" if self.mark.isalpha() else "rung"

    @property
    def heading(self) -> str:
        """`Rule B: Balance`, or `Rung 6: Two lines`."""
        return f"{self.kind.title()} {self.mark}: {self.title}"

    def __str__(self) -> str:
        return f"{self.kind} {self.mark}"


@cache
def rules_of(order: str) -> tuple[Rule, ...]:
    """All the rules of the `book`'s order or the `game`'s, in the order tried."""
    rules = []
    for group in ORDERS[order]:
        about, letter = lesson(group[0]), BOOK_RULES.get(group[0]) if order == "book" else None
        mark, title = (letter, _TITLES[letter]) if letter else (str(about.rung), about.title)
        rules.append(Rule(mark, title, group))
    return tuple(rules)


def rules_with(techniques: Iterable[str], order: str) -> list[Rule]:
    """The rules that hold any of these techniques, in the order tried."""
    wanted = set(techniques)
    return [rule for rule in rules_of(order) if wanted.intersection(rule.techniques)]


def techniques_in(rules: Iterable[Rule]) -> tuple[str, ...]:
    return tuple(technique for rule in rules for technique in rule.techniques)


def rules_named(rules: Iterable[Rule]) -> str:
    """`rule A`, `rungs 1 and 2`, `rules A, B and D, and rung 6`."""
    marks: dict[str, list[str]] = {}
    for rule in rules:
        marks.setdefault(rule.kind, []).append(rule.mark)
    named = [f"{kind}{'s' * (len(each) > 1)} {listed(each)}" for kind, each in marks.items()]
    return ", and ".join(named)


def rules_needed(grades: Iterable[Grade], order: str, time_limit: float) -> list[Rule]:
    """The rules that the traces of these puzzles use. `time_limit` is for each puzzle."""
    needed: set[str] = set()
    for grade in grades:
        unseen = _possible(grade, order) - needed
        walk = _techniques_used(grade, order, Deadline(time_limit))
        with suppress(OutOfTime):
            while unseen and (technique := next(walk, None)):
                needed.update(techniques_in(rules_with([technique], order)))
                unseen -= needed
            continue
        needed |= unseen  # better a rule too many than a reader left without it
    return rules_with(needed | _IN_A_CHAIN if "what-if" in needed else needed, order)


def _techniques_used(grade: Grade, order: str, deadline: Deadline) -> Iterator[str]:
    for use in Walk(grade.puzzle, ORDERS[order], deadline, grade.solution):
        yield use.technique


def _possible(grade: Grade, order: str) -> set[str]:
    """The techniques that a puzzle's labels leave room for. Few puzzles need be walked."""
    if grade.hardest is None:
        return set()
    top = grade.hardest
    if order == "book" and top == "one-left":
        top = "whole-line" if grade.book == "hard" else "twin"
    usable = usable_techniques(grade.puzzle, order)
    return {each for each in TECHNIQUES[: TECHNIQUES.index(top) + 1] if each in usable}


def usable_techniques(puzzle: Grid, order: str) -> set[str]:
    """All that an order can use on a puzzle: with rule 3 off there are no twins to avoid."""
    return set(techniques_in(rules_of(order))) - (set() if puzzle.distinct else {"twin"})
