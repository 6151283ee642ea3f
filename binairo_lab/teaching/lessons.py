"""Each technique as a learner meets it: the one lesson for help, hints, drills and print."""

from collections.abc import Sequence
from dataclasses import dataclass

from binairo_lab.solver.labels import BOOK_RULES, level_of
from binairo_lab.solver.steps import Step
from binairo_lab.words.lessons import LESSONS, OTHER_NAMES, OWN_TECHNIQUE, Strip
from binairo_lab.words.phrases import needs


@dataclass(frozen=True)
class Lesson:
    """A technique's `title`, its `statement`, and a `tip` on where to find a use of it.

    `strips` illustrate it, and `caption` explains them. A user's own technique has no `level`.
    """

    technique: str
    title: str
    statement: str
    tip: str = ""
    strips: Sequence[Strip] = ()
    caption: str = ""
    level: str | None = None

    @property
    def example(self) -> Strip | None:
        """One use of the technique in a single strip, where one line can show it."""
        if len({strip.known for strip in self.strips}) != 1:
            return None
        last = self.strips[-1]
        after = [last.text[at] if at in last.filled else was for at, was in enumerate(last.known)]
        return last._replace(text="".join(after))

    def heading(self, order: str = "game") -> str:
        """`Gap`, or in the book's order `Rule A: Gap`."""
        if order == "book" and self.technique in BOOK_RULES:
            return f"Rule {BOOK_RULES[self.technique]}: {self.title}"
        return self.title


def lesson(
    technique: str, symbols: str = "suns", *, distinct: bool = True, signs: bool = False
) -> Lesson:
    """The lesson on a technique, under the rules that hold. Any other name is a user's own."""
    if technique not in LESSONS:
        return Lesson(technique, technique, OWN_TECHNIQUE)
    return Lesson(
        technique, *LESSONS[technique].worded(symbols, distinct, signs), level_of(technique)
    )


def lesson_on(step: Step) -> Lesson:
    """The lesson on a step's technique, in its words and under its puzzle's rules."""
    grid = step.before
    return lesson(step.technique, step.symbols, distinct=grid.distinct, signs=bool(grid.signs))


def other_name(step: Step) -> str:
    """A sentence on a step that the game and the book call by different names, or nothing."""
    if step.technique not in OTHER_NAMES:
        return ""
    lacking = needs(step.before.line_text(step.lines[0]))
    is_twin = lacking == (1, 1) and step.before.distinct
    return OTHER_NAMES[step.technique] * (is_twin if step.technique == "one-left" else 1 in lacking)
