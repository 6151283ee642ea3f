"""The rules of deduction as a book names them, and which of them some puzzles need."""

from collections.abc import Iterable, Iterator, Sequence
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
from binairo_lab.words.book import RULE_TITLES
from binairo_lab.words.lessons import Passage

_IN_A_CHAIN = {"pair", "gap", "full-count", "whole-line"}
"""What a reader must know to follow a supposition to its clash."""


class Rule(NamedTuple):
    """Techniques that rank equal. Only those of the puzzle book's rules have a `letter`."""

    letter: str
    title: str
    techniques: tuple[str, ...]

    @property
    def heading(self) -> str:
        """`Rule B: Balance`, or `Two lines`."""
        return f"Rule {self.letter}: {self.title}" if self.letter else self.title

    def passage(self, symbols: str, distinct: bool, signs: bool) -> Passage:
        """The rule as a page sets it out, from the lessons on its techniques."""
        lessons = [lesson(each, symbols, distinct=distinct, signs=signs) for each in self.techniques]
        statement = " ".join(each.statement for each in lessons)
        tip = (lessons[0].caption or lessons[0].tip) if len(lessons) == 1 else ""
        return Passage(self.title, statement, tip, [s for each in lessons for s in each.strips])

    def __str__(self) -> str:
        return f"rule {self.letter}" if self.letter else self.title


def rules_with(techniques: Iterable[str], order: str) -> list[Rule]:
    """The rules that these techniques make up, in the order tried: the `book`'s or the `game`'s."""
    wanted, rules = set(techniques), []
    for group in ORDERS[order]:
        if held := tuple(technique for technique in group if technique in wanted):
            letter = BOOK_RULES.get(held[0], "") if order == "book" else ""
            rules.append(Rule(letter, RULE_TITLES.get(letter) or lesson(held[0]).title, held))
    return rules


def techniques_in(rules: Iterable[Rule]) -> tuple[str, ...]:
    return tuple(technique for rule in rules for technique in rule.techniques)


def rules_named(rules: Sequence[Rule]) -> str:
    """`rule A`, `Pair and Gap`, `rules A, B and D, and Two lines`."""
    letters = [rule.letter for rule in rules if rule.letter]
    titles = [rule.title for rule in rules if not rule.letter]
    named = [f"rule{'s' * (len(letters) > 1)} {listed(letters)}"] if letters else []
    return ", and ".join(named + ([listed(titles)] if titles else []))


def techniques_needed(grades: Iterable[Grade], order: str, time_limit: float) -> set[str]:
    """The techniques that the traces of these puzzles use. `time_limit` is for each puzzle."""
    needed: set[str] = set()
    for grade in grades:
        unseen = _possible(grade, order) - needed
        walk = _techniques_used(grade, order, Deadline(time_limit))
        with suppress(OutOfTime):
            while unseen and (technique := next(walk, None)):
                needed.add(technique)
                unseen.discard(technique)
            continue
        needed |= unseen  # better a rule too many than a reader left without it
    return needed | _IN_A_CHAIN if "what-if" in needed else needed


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
    return {each for group in ORDERS[order] for each in group} - (set() if puzzle.distinct else {"twin"})
