"""What each technique is called and says: the one text for help, hints, drills and print."""

from dataclasses import dataclass

from binairo_lab.core.rules import quota
from binairo_lab.core.symbols import words_for
from binairo_lab.solver.labels import BOOK_RULES, LADDER, level_of
from binairo_lab.solver.steps import Step


@dataclass(frozen=True)
class Lesson:
    """A technique's `title`, its `statement`, and a `tip` on where to find a use of it.

    `example` is a line before and after one use, where one line can show it. `rung` and `level`
    are None for a user's own technique; the book's `twin` is a case of rung 4.
    """

    technique: str
    title: str
    statement: str
    tip: str = ""
    example: tuple[str, str] | None = None
    rung: int | None = None
    level: str | None = None

    def heading(self, order: str = "game") -> str:
        """`Rung 2: Gap`, or in the book's order `Rule A: Gap`."""
        if self.technique == "twin" or (order == "book" and self.technique in BOOK_RULES):
            return f"Rule {BOOK_RULES[self.technique]}: {self.title}"
        return f"Rung {self.rung}: {self.title}" if self.rung else self.title


_TEXTS = {
    "pair": (
        "Pair",
        "Two {suns} side by side take a {moon} at each end, and two {moons} take a {sun}.",
        "Look for two alike side by side, with an empty cell at either end.",
    ),
    "gap": (
        "Gap",
        "An empty cell between two {suns} is a {moon}, and between two {moons} a {sun}.",
        "Look for two alike with one empty cell between them.",
    ),
    "full-count": (
        "Full count",
        "Once a line has all its {suns}, the rest are {moons}, and the other way round.",
        "Count along the lines, for one that is already half {suns} or half {moons}.",
    ),
    "twin": (
        "Twin",
        "A line that lacks one {sun} and one {moon} can end in two ways. If one of them copies a "
        "finished line, it takes the other.",
        "Compare each line that has two empty cells with the finished lines parallel to it.",
    ),
    "one-left": (
        "One left",
        "When a line lacks just one {sun}, see where it can go without leaving three alike or "
        "copying a finished line. A cell where it cannot go is a {moon}. A last {moon} works the "
        "same way.",
        "Look for a line that lacks just one of a symbol and has room for three of the other.",
    ),
    "whole-line": (
        "Whole line",
        "Write out the ways to finish a line, without three alike and without copying a finished "
        "line. A cell that is the same in all of them is settled.",
        "Look for a line that needs all its remaining {suns} to keep its {moons} apart, or the "
        "other way round.",
    ),
    "two-lines": (
        "Two lines",
        "Take two parallel lines, side by side or with one between them. Keep only the ways to "
        "finish both that the crossing lines allow. A cell that is the same in all is settled.",
        "Look for two close lines that are empty in the same places, where the crossing lines "
        "cannot take two of a symbol.",
    ),
    "what-if": (
        "What if",
        "Suppose that a cell is a {sun}, and follow the one-line techniques. If a rule breaks, the "
        "cell is a {moon}. The same goes for supposing a {moon}.",
        "Try a cell whose row and column are both nearly settled.",
    ),
    "search": (
        "Search",
        "When nothing else helps, a computer tries every way to finish a set of lines, and finds "
        "a cell that is the same in all of them.",
        "This is work for a computer.",
    ),
}
_EXAMPLES = {
    "pair": (".00...", "1001.."),
    "gap": ("1.1...", "101..."),
    "full-count": ("0.010.", "010101"),
    "one-left": ("001...", "001..1"),
    "whole-line": ("0...0...0.", "0...0...01"),
}


def lesson(technique: str, symbols: str = "suns") -> Lesson:
    """The lesson on a technique. Any other name is taken for a user's own technique."""
    (sun, moon), (suns, moons) = words_for(symbols)
    if technique not in _TEXTS:
        return Lesson(technique, technique, "A technique of your own.")
    title, statement, tip = (
        text.format(sun=sun, moon=moon, suns=suns, moons=moons) for text in _TEXTS[technique]
    )
    on_ladder = "one-left" if technique == "twin" else technique
    rung, level = LADDER.index(on_ladder) + 1, level_of(on_ladder)
    return Lesson(technique, title, statement, tip, _EXAMPLES.get(technique), rung, level)


def other_name(step: Step) -> str:
    """A sentence on a step that the game and the book call by different names, or nothing."""
    if step.technique not in ("twin", "one-left", "whole-line"):
        return ""
    text = step.before.line_text(step.lines[0])
    lacking = [quota(len(text)) - text.count(symbol) for symbol in "01"]
    if step.technique == "twin":
        return "Twin is the simplest case of One left, and the game's order calls it that."
    if step.technique == "one-left" and lacking == [1, 1] and step.before.distinct:
        return "This is the simplest case of One left. The book's order calls it Twin, or rule C."
    if step.technique == "whole-line" and 1 in lacking:
        return "The line lacks just one of a symbol, so the game's order calls this One left."
    return ""
