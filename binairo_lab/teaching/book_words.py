"""The front pages in words: the puzzle's rules, the rules of deduction, and how to solve."""

from collections.abc import Sequence
from typing import NamedTuple

from binairo_lab.core.errors import listed
from binairo_lab.core.grid import EMPTY
from binairo_lab.core.symbols import words_for
from binairo_lab.solver.labels import BOOK_RULES
from binairo_lab.teaching.book_rules import Rule
from binairo_lab.teaching.lessons import lesson


class Strip(NamedTuple):
    """One line as an illustration: its `text`, what was `known` of it, and a `note` beside it."""

    known: str
    text: str
    note: str = ""
    filled: Sequence[int] = ()
    relied: Sequence[int] = ()
    faulty: Sequence[int] = ()
    struck_out: bool = False


class Teaching(NamedTuple):
    """A rule as the page sets it out."""

    mark: str
    title: str
    statement: str
    tip: str = ""
    strips: Sequence[Strip] = ()


SCALES = {"book": "book label", "game": "game level"}

_PUZZLE_RULES = (
    Teaching(
        "1",
        "Never three together",
        "No three {suns} and no three {moons} may stand next to each other, across or down. "
        "Diagonals do not count.",
        strips=[
            Strip("010011", "010011", "right"),
            Strip("100011", "100011", "wrong", faulty=(1, 2, 3)),
        ],
    ),
    Teaching(
        "2",
        "Half and half",
        "Every row and every column holds as many {suns} as {moons}.",
        strips=[
            Strip("101001", "101001", "right"),
            Strip("101101", "101101", "wrong", faulty=(0, 2, 3, 5)),
        ],
    ),
    Teaching(
        "3",
        "All different",
        "No two rows are the same, and no two columns. A row may be the same as a column.",
        strips=[
            Strip("011010", "011010", "one row"),
            Strip("011010", "011010", "not again", struck_out=True),
        ],
    ),
)

_WAYS = {
    "twin": [
        Strip("010110", "010110", "a finished line"),
        Strip("01..10", "010110", "this way copies it", struck_out=True),
        Strip("01..10", "011010", "so take the other", filled=(2, 3)),
    ],
    "one-left": [
        Strip("001...", "001...", "one {sun} to go"),
        Strip("001...", "001011", "it goes here", filled=(5,)),
        Strip("001...", "001101", "or here", filled=(5,)),
        Strip("001...", "001110", "but not here", struck_out=True),
    ],
    "whole-line": [
        Strip("0..1...0", "0..1...0", "the line"),
        Strip("0..1...0", "00110110", "three ways", filled=(6,)),
        Strip("0..1...0", "01010110", "that agree", filled=(6,)),
        Strip("0..1...0", "01011010", "on one cell", filled=(6,)),
    ],
    "two-lines": [
        Strip(".0..0.", ".0..0.", "row 1"),
        Strip("1.01.0", "1.01.0", "row 2", relied=(1, 4)),
        Strip("..1..1", "101001", "row 3 cannot be this", struck_out=True),
        Strip("..1..1", "0.1..1", "so it starts thus", filled=(0,)),
    ],
}
"""Techniques that a line before and after does not explain: these show the ways to finish it."""

_NOTES = {"pair": "a pair", "gap": "a gap", "full-count": "the {suns} are all in"}

_WITH_REPEATS = {
    "one-left": "When a line lacks just one {sun}, see where it can go without leaving three "
    "alike. A cell where it cannot go is a {moon}. A last {moon} works the same way.",
    "whole-line": "Write out the ways to finish a line without three alike. A cell that is the "
    "same in all of them is settled.",
}
"""Statements for puzzles with rule 3 off."""

_TIPS = {
    "two-lines": "In the picture, row 2 must put a {sun} under one of those in row 1. So row 3 "
    "cannot put a {sun} under both, and its three other ways agree on the first cell.",
    "search": "By hand, suppose a symbol in a cell, and when that stalls, try both symbols in a "
    "second cell, and so on. If every branch breaks a rule, the first cell takes the other symbol.",
}
"""What a reader on paper needs more than the lesson's own tip."""

_LABELS = {
    ("book", "easy"): "Until the last few cells, there are always several to choose from.",
    ("book", "medium"): "At some point only a few cells can be settled, and you must hunt.",
    ("book", "hard"): "At some point you must write a line out, by rule D.",
    ("book", "beyond"): "At some point no single line helps, and you must look across several.",
    ("game", "easy"): "Looking at neighbours and counting are enough.",
    ("game", "normal"): "At some point you must place a line’s last {sun} or {moon}, by rung 4.",
    ("game", "hard"): "At some point you must write a whole line out, by rung 5.",
    ("game", "crazy"): "At some point you must work on two lines at once, by rung 6.",
}


def task(symbols: str) -> str:
    """What a puzzle asks."""
    return _worded(
        "Binairo is also called Takuzu, or the binary puzzle. Fill every empty cell with a {sun} "
        "or a {moon}, so that the rules below hold. The symbols on grey are given. Each puzzle "
        "has exactly one solution, and reasoning alone finds it.",
        symbols,
    )


def puzzle_rules(symbols: str, distinct: bool = True) -> list[Teaching]:
    """The three rules of the puzzle, or the first two."""
    return [_filled_in(rule, symbols) for rule in _PUZZLE_RULES[: 2 + distinct]]


def teaching_of(rule: Rule, symbols: str, distinct: bool = True) -> Teaching:
    """A rule of deduction, from the lessons on its techniques."""
    lessons = [lesson(technique, symbols) for technique in rule.techniques]
    own = {} if distinct else _WITH_REPEATS
    statement = " ".join(own.get(each.technique, each.statement) for each in lessons)
    tip = _TIPS.get(lessons[0].technique, lessons[0].tip) if len(lessons) == 1 else ""
    strips = [strip for technique in rule.techniques for strip in _strips(technique)]
    return _filled_in(Teaching(rule.mark, rule.title, statement, tip, strips), symbols)


def deduction_opening(rules: Sequence[Rule]) -> str:
    """What the page on the rules of deduction is, and why letters or numbers may be missing."""
    letters = [rule.mark for rule in rules if rule.kind == "rule"]
    text = "These are all that the puzzles in this book need. A line is a row or a column, and "
    text += "in the pictures a frame marks each cell that is settled."
    if not letters:
        return f"{text} The techniques are the rungs of a ladder, with the easiest first."
    if letters != sorted(set(BOOK_RULES.values()))[: len(letters)]:
        text += " Each rule keeps its usual letter."
    if len(letters) < len(rules):
        text += " Those with a number are higher rungs of the game’s ladder of techniques."
    return text


def how_to_solve(rules: Sequence[Rule]) -> list[str]:
    """The order in which to try the rules, as a list of instructions."""
    first, *later = rules
    steps = [f"Start with {first}, and use it wherever you can."]
    if not later:
        return [*steps, "Each cell that you fill may open another, so look again after each."]
    *middle, last = later
    if middle:
        named = listed([str(rule) for rule in middle], "then").replace(" then", ", then")
        steps.append(f"When it finds nothing, try {named}.")
    slow = last.techniques[0] not in ("gap", "full-count", "twin")
    steps.append(f"Keep {last} for last{': it takes the longest' * slow}.")
    return [*steps, f"After each cell that you fill, go back to {first}."]


def label_meaning(order: str, label: str, symbols: str) -> str:
    return _worded(_LABELS[order, label], symbols)


def _strips(technique: str) -> list[Strip]:
    if technique in _WAYS or not (example := lesson(technique).example):
        return _WAYS.get(technique, [])
    before, after = example
    filled = [at for at, mark in enumerate(after) if mark != EMPTY and before[at] == EMPTY]
    return [Strip(before, after, _NOTES[technique], filled)]


def _filled_in(teaching: Teaching, symbols: str) -> Teaching:
    strips = [strip._replace(note=_worded(strip.note, symbols)) for strip in teaching.strips]
    statement, tip = _worded(teaching.statement, symbols), _worded(teaching.tip, symbols)
    return teaching._replace(statement=statement, tip=tip, strips=strips)


def _worded(text: str, symbols: str) -> str:
    (sun, moon), (suns, moons) = words_for(symbols)
    return text.format(sun=sun, moon=moon, suns=suns, moons=moons)
