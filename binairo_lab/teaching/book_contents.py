"""What a puzzle book holds: the rules that it teaches, a worked example, and its puzzles."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice

from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.progress import progress
from binairo_lab.core.symmetry import least_form
from binairo_lab.generator.puzzles import Request, confirmed
from binairo_lab.solver.grading import Grade, effort_within, grade
from binairo_lab.solver.labels import BOOK_LABELS, BOOK_RULES, LEVELS
from binairo_lab.solver.tracing import trace
from binairo_lab.teaching.book_example import example_puzzle
from binairo_lab.teaching.book_puzzles import check_total, fresh_puzzles
from binairo_lab.teaching.book_rules import Rule, rules_needed, techniques_in, usable_techniques
from binairo_lab.teaching.example import WorkedExample, example_of

_CELLS_TRIED = 3_000
"""Tries for a puzzle that needs all four rules are this over a grid's cells."""


@dataclass(frozen=True)
class Section:
    """The puzzles of one label, easiest first. `first` is the number printed on the first."""

    label: str
    grades: tuple[Grade, ...]
    first: int


@dataclass(frozen=True)
class Contents:
    """`order` is `book` or `game`, and names the scale too. A user's own puzzles have no `seed`."""

    order: str
    rules: tuple[Rule, ...]
    example: WorkedExample | None
    sections: tuple[Section, ...]
    symbols: str
    seed: int | None

    @property
    def grades(self) -> list[Grade]:
        return [each for section in self.sections for each in section.grades]

    @property
    def distinct(self) -> bool:
        """Whether rule 3 holds in any puzzle."""
        return any(each.puzzle.distinct for each in self.grades)


def fresh_contents(requests: Sequence[Request], count: int, seed: int, symbols: str) -> Contents:
    """A book of `count` fresh puzzles for each request. All are on one scale."""
    total = count * len(requests)
    check_total(total)
    series = {wanted: fresh_puzzles(wanted, seed) for wanted in requests}
    puzzles = chain.from_iterable(islice(each, count) for each in series.values())
    grades = [grade(puzzle) for puzzle in progress(puzzles, total)]
    if (hardest := requests[-1]).book == "hard":
        grades[-1] = _needing_all_rules(grades, series[hardest])
    for each in progress(grades, total):  # last, so that a count that cannot be met fails soon
        confirmed(each.puzzle)
    order = "book" if hardest.book else "game"
    return contents_of(grades, order, symbols, DEFAULT_TIME_LIMIT, seed)


def contents_of(
    grades: Sequence[Grade], order: str, symbols: str, time_limit: float, seed: int | None = None
) -> Contents:
    """A book of these puzzles, which have one solution each. `time_limit` is for each."""
    rising = sorted(grades, key=lambda each: _difficulty(each, order, time_limit))
    sections: list[Section] = []
    for label, group in groupby(rising, lambda each: label_of(each, order)):
        first = 1 + sum(len(section.grades) for section in sections)
        sections.append(Section(label, tuple(group), first))
    rules, example = rules_needed(rising, order, time_limit), None
    if rules:
        distinct = any(each.puzzle.distinct for each in grades)
        taken = {least_form(each.puzzle) for each in grades}
        puzzle = example_puzzle(rules, order, distinct, taken)
        example = example_of(trace(puzzle, order=order, symbols=symbols))
    return Contents(order, tuple(rules), example, tuple(sections), symbols, seed)


def label_of(graded: Grade, order: str) -> str:
    return str(graded.book if order == "book" else graded.level)


def _difficulty(graded: Grade, order: str, time_limit: float) -> tuple[int, int, float]:
    effort = effort_within(graded, Deadline(time_limit))
    label = BOOK_LABELS.index(str(graded.book)) if order == "book" else 0
    return label, LEVELS.index(str(graded.level)), math.inf if effort is None else effort


def _needing_all_rules(grades: Sequence[Grade], more: Iterator[Grid]) -> Grade:
    """The last puzzle, or one to take its place so that a short book still needs all of A to D."""
    *others, last = grades
    wanted = usable_techniques(last.puzzle, "book").intersection(BOOK_RULES)
    missing = wanted - _techniques_needed(others)
    tries = _CELLS_TRIED // len(last.puzzle.cells)
    candidates = chain([last], map(grade, islice(more, tries)))
    return next((each for each in candidates if missing <= _techniques_needed([each])), last)


def _techniques_needed(grades: Sequence[Grade]) -> set[str]:
    return set(techniques_in(rules_needed(grades, "book", DEFAULT_TIME_LIMIT)))
