"""What a puzzle book holds: the rules that it teaches, a worked example, and its puzzles."""

from dataclasses import dataclass
from itertools import groupby

from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT
from binairo_lab.solver.grading import Grade
from binairo_lab.teaching.book_example import example_puzzle
from binairo_lab.teaching.book_rules import Rule, rules_with, techniques_needed
from binairo_lab.teaching.example import WorkedExample, finished_example
from binairo_lab.teaching.selection import Chosen


@dataclass(frozen=True)
class Section:
    """Puzzles of one `label` and size, or with no label all of them. `first` is a number."""

    label: str | None
    grades: tuple[Grade, ...]
    first: int


@dataclass(frozen=True)
class Contents:
    """The `chosen` puzzles in `sections`, after the `rules` of deduction and an `example`."""

    chosen: Chosen
    sections: tuple[Section, ...]
    rules: tuple[Rule, ...]
    example: WorkedExample | None


def contents_of(
    chosen: Chosen,
    symbols: str,
    time_limit: float,
    *,
    by_label: bool,
    with_rules: bool,
    with_example: bool,
) -> Contents:
    """A book of these puzzles. `time_limit` is for each."""
    grades, order = chosen

    def section_of(graded: Grade) -> tuple[str | None, object]:
        size = graded.puzzle.rows, graded.puzzle.cols
        return (chosen.label(graded), size) if by_label else (None, None)

    sections: list[Section] = []
    for (label, _), group in groupby(grades, section_of):
        first = 1 + sum(len(section.grades) for section in sections)
        sections.append(Section(label, tuple(group), first))
    needed = techniques_needed(grades, order, time_limit) if with_rules or with_example else ()
    rules, example = rules_with(needed, order), None
    if rules and with_example:
        puzzle = example_puzzle(rules, order, grades)
        example = finished_example(puzzle, order, symbols, max(time_limit, DEFAULT_TIME_LIMIT))
    return Contents(chosen, tuple(sections), tuple(rules) if with_rules else (), example)
