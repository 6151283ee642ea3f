"""The worked example: the first use of each rule in a trace, and what passes in between."""

from collections.abc import Sequence
from dataclasses import dataclass

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.verdicts import VERDICT_WORDS
from binairo_lab.solver.steps import Step
from binairo_lab.solver.tracing import Trace, trace
from binairo_lab.teaching.book_rules import rules_named, rules_with, usable_techniques
from binairo_lab.teaching.own_puzzles import NotUnique
from binairo_lab.words.examples import say_opening, say_passing


@dataclass(frozen=True)
class FirstUse:
    """The `step`, counted from 1 by `number`, at which a `rule` is first needed.

    A rule is known by its letter, or else by its place in the game's order.
    `then` steps pass before the next new rule or the end, and `then_text` says so.
    """

    rule: str
    heading: str
    number: int
    step: Step
    then: int
    then_text: str


@dataclass(frozen=True, repr=False)
class WorkedExample(Drawn):
    """A `puzzle`, the first `uses` of each rule, and the `solution`, from a whole `trace`."""

    puzzle: Grid
    uses: tuple[FirstUse, ...]
    solution: Grid
    trace: Trace

    @property
    def opening(self) -> str:
        """The puzzle, in a few sentences."""
        return say_opening(self.puzzle, len(self.trace), _rules_of(self.trace, self.trace.order))

    def __str__(self) -> str:
        lines = [f"{self.puzzle}", self.opening]
        for use in self.uses:
            lines += [f"Step {use.number}. {use.heading}. {use.step.text}", use.then_text]
        return "\n".join(filter(None, [*lines, self.trace.ending, f"{self.solution}"]))

    def __repr__(self) -> str:
        size, rules = f"{self.puzzle.rows}x{self.puzzle.cols}", [use.rule for use in self.uses]
        return f"<WorkedExample {size}: {len(self.trace)} steps, by {' '.join(rules) or 'no rule'}>"


def finished_example(puzzle: Grid, order: str, symbols: str, time_limit: float) -> WorkedExample:
    """The worked example of a puzzle, if its trace reaches its one solution in time."""
    steps = trace(puzzle, order=order, symbols=symbols, deadline=Deadline(time_limit))
    if steps.timed_out:
        raise NotUnique("the time limit ended the worked example. Allow a longer one.")
    if steps.verdict != "unique":
        raise NotUnique(
            f"a worked example needs exactly one solution, and this puzzle has "
            f"{VERDICT_WORDS[steps.verdict]}. The stepper shows how far it goes."
        )
    return _example_of(steps)


def _example_of(trace: Trace) -> WorkedExample:
    """The worked example in a finished trace, in the book's order or the game's."""
    firsts: dict[str, int] = {}
    for at, step in enumerate(trace):
        (rule,) = rules_with([step.technique], trace.order)
        firsts.setdefault(rule.heading, at)
    starts = list(firsts.values())
    ends = [*starts[1:], len(trace)][: len(starts)]
    uses = tuple(_first_use(trace, at, end) for at, end in zip(starts, ends, strict=True))
    return WorkedExample(trace.puzzle, uses, trace.end, trace)


def _first_use(trace: Trace, at: int, end: int) -> FirstUse:
    (rule,) = rules_with([trace[at].technique], trace.order)
    passing = trace[at + 1 : end]
    text = say_passing(len(passing), _rules_of(passing, trace.order), last=end == len(trace))
    mark = rule.letter or str(usable_techniques(trace.puzzle, "game").index(rule.techniques[0]) + 1)
    return FirstUse(mark, rule.heading, at + 1, trace[at], len(passing), text)


def _rules_of(steps: Sequence[Step], order: str) -> str:
    return rules_named(rules_with((step.technique for step in steps), order))
