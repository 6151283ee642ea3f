"""The help panel and the reminder beside the board, in the words of the chosen symbols."""

from binairo_lab.core.grid import EMPTY
from binairo_lab.core.symbols import words_for
from binairo_lab.draw.board import strip_svg
from binairo_lab.game.session import Session
from binairo_lab.widgets.game.sheets import BACK

_RULES = (
    "No three {suns} or three {moons} side by side, across or down. Diagonals are free.",
    "Each row and each column holds as many {suns} as {moons}.",
    "No two rows are the same, and no two columns. Finished lines may differ in just two cells.",
)
_SHORT_RULES = ("No three alike in a row", "Half {suns}, half {moons} in each line")
_CONTROLS = (
    "Tap a cell: empty, {sun}, {moon}, empty. Cells on darker tiles are given.",
    "<kbd>Arrows</kbd> or <kbd>W A S D</kbd> move, and <kbd>Space</kbd> or <kbd>Enter</kbd> taps.",
    "<kbd>0</kbd> puts a {sun} and <kbd>1</kbd> a {moon}. <kbd>Backspace</kbd> or "
    "<kbd>Delete</kbd> empties the cell.",
    "<kbd>Z</kbd> undoes, for free. <kbd>Esc</kbd> or <kbd>Tab</kbd> leaves the board.",
    "A cell is judged after a second, or when you move on. Red marks a broken rule: a ring for "
    "three alike, a solid line for too many, dashes for twin lines.",
    "Hint says where to look, then which technique, then the step. Check says whether an entry is "
    "wrong. A win with either sets no best time.",
)
# Each with the line before and after it.
_TECHNIQUES = (
    ("<b>Pair</b> (Easy). Both ends of a pair take the other symbol.", ".00...", "1001.."),
    ("<b>Gap</b> (Easy). A gap between two alike takes the other symbol.", "1.1...", "101..."),
    ("<b>Full count</b> (Easy). With all its {suns} in, the rest are {moons}.", "0.010.", "010101"),
    (
        "<b>One left</b> (Normal). A line lacks one {sun}. Where it cannot go is a {moon}.",
        "001...",
        "001..1",
    ),
    (
        "<b>Whole line</b> (Hard). List the ways to finish a line, and fill in what they share.",
        "0...0...0.",
        "0...0...01",
    ),
    (
        "<b>Two lines</b> (Crazy). Do that for two lines that are neighbours or one line apart, "
        "keeping only the ways that fit together.",
        "",
        "",
    ),
)
_TIPS = (
    "Look for pairs and gaps first.",
    "Keep counting the {suns} and {moons} in each line.",
    "If a line lacks one {sun} and has three adjacent empty cells, the {sun} is among them.",
    "Compare nearly finished lines with finished ones.",
    "When no one line helps, look across two.",
    "Never guess: every puzzle has one solution, and logic finds it.",
    "Start on Easy.",
)


def help_sheet(session: Session) -> str:
    symbols = session.preferences.symbols
    techniques = [text + _example(before, after, symbols) for text, before, after in _TECHNIQUES]
    sections = {
        "Rules": "<p>Binairo is also called Takuzu, or the binary puzzle. Fill every cell.</p>"
        + _list("ol", _RULES),
        "Controls": _list("ul", _CONTROLS),
        "Techniques": _list("ol", tuple(techniques)),
        "Tips": _list("ul", _TIPS),
    }
    body = "".join(f"<section><h3>{name}</h3>{html}</section>" for name, html in sections.items())
    title = '<h2 tabindex="-1" data-focus>How to play</h2>'
    return _worded(f'{title}<div class="bl-help">{body}</div>{BACK}', symbols)


def reminder(symbols: str, distinct: bool) -> str:
    """The rules and the main keys, in a few words."""
    third = "No two rows or columns the same" if distinct else "In this puzzle, lines may repeat"
    keys = "<p><kbd>0</kbd> {sun} &ensp;<kbd>1</kbd> {moon} &ensp;<kbd>Z</kbd> undo</p>"
    rules = _list("ul", (*_SHORT_RULES, third))
    return _worded(f'<div class="bl-reminder">{rules}{keys}</div>', symbols)


def _example(before: str, after: str, symbols: str) -> str:
    if not after:
        return ""
    filled = [at for at, mark in enumerate(after) if mark != EMPTY and before[at] == EMPTY]
    return strip_svg(after, known=before, filled=filled, symbols=symbols, palette="theme")


def _list(tag: str, items: tuple[str, ...]) -> str:
    return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"


def _worded(html: str, symbols: str) -> str:
    (sun, moon), (suns, moons) = words_for(symbols)
    return html.format(sun=sun, moon=moon, suns=suns, moons=moons)
