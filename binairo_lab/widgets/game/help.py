"""The help panel and the reminder beside the board, in the words of the chosen symbols."""

from collections.abc import Iterable

from binairo_lab.core.grid import Grid
from binairo_lab.core.symbols import words_for
from binairo_lab.draw.board import illustration_svg
from binairo_lab.game.session import Session
from binairo_lab.solver.labels import GAME_LEVELS, LADDER, level_of
from binairo_lab.teaching.lessons import lesson
from binairo_lab.widgets.game.sheets import BACK

_RULES = (
    "No three {suns} or three {moons} side by side, across or down. Diagonals are free.",
    "Each row and each column holds as many {suns} as {moons}.",
    "No two rows are the same, and no two columns. Finished lines may differ in just two cells.",
)
_SIGNS = (
    "Some puzzles have signs between cells. Two cells with <b>=</b> between them hold the same "
    "symbol, and two with <b>×</b> hold one of each. With signs, rule 3 is usually off, so lines "
    "may repeat."
)
_SHORT_RULES = ("No three alike in a row", "Half {suns}, half {moons} in each line")
_CONTROLS = (
    "Tap a cell: empty, {sun}, {moon}, empty. Cells on darker tiles are given.",
    "<kbd>Arrows</kbd> or <kbd>W A S D</kbd> move, and <kbd>Space</kbd> or <kbd>Enter</kbd> taps.",
    "<kbd>0</kbd> puts a {sun} and <kbd>1</kbd> a {moon}. <kbd>Backspace</kbd> or "
    "<kbd>Delete</kbd> empties the cell.",
    "<kbd>Z</kbd> undoes, for free. <kbd>Esc</kbd> or <kbd>Tab</kbd> leaves the board.",
    "A cell is judged after a second, or when you move on. Red marks a broken rule: a ring for "
    "three alike, a solid line for too many, dashes for twin lines, a red disc for a sign.",
    "Hint says where to look, then which technique, then the step. Check says whether an entry is "
    "wrong. A win with either sets no best time.",
)
_TIPS = (
    "Look for pairs and gaps first.",
    "Keep counting the {suns} and {moons} in each line.",
    "If a line lacks one {sun} and has three adjacent empty cells, the {sun} is among them.",
    "Compare nearly finished lines with finished ones.",
    "When no one line helps, look across two.",
    "Never guess: every puzzle has one solution, and logic finds it.",
    "Start on Easy.",
    "Stuck on a puzzle from elsewhere? Paste a screenshot of it into Own puzzle.",
)


def help_sheet(session: Session) -> str:
    symbols = session.preferences.symbols
    techniques = [_technique(name, symbols) for name in LADDER if level_of(name) in GAME_LEVELS]
    sections = {
        "Rules": "<p>Binairo is also called Takuzu, or the binary puzzle. Fill every cell.</p>"
        + _list("ol", _RULES),
        "Signs": f"<p>{_SIGNS}</p>",
        "Controls": _list("ul", _CONTROLS),
        "Tips": _list("ul", _TIPS),
        "Techniques": _list("ol", techniques),
    }
    body = "".join(f"<section><h3>{name}</h3>{html}</section>" for name, html in sections.items())
    title = '<h2 tabindex="-1" data-focus>How to play</h2>'
    return _worded(f'{title}<div class="bl-help">{body}</div>{BACK}', symbols)


def reminder(symbols: str, puzzle: Grid) -> str:
    """The rules and the main keys, in a few words."""
    third = (
        "No two rows or columns the same" if puzzle.distinct else "In this puzzle, lines may repeat"
    )
    keys = "<p><kbd>0</kbd> {sun} &ensp;<kbd>1</kbd> {moon} &ensp;<kbd>Z</kbd> undo</p>"
    signs = ("<b>=</b> joins two alike, <b>×</b> two that differ",) * bool(puzzle.signs)
    rules = _list("ul", (*_SHORT_RULES, *signs, third))
    return _worded(f'<div class="bl-reminder">{rules}{keys}</div>', symbols)


def _technique(name: str, symbols: str) -> str:
    about = lesson(name, symbols)
    example = illustration_svg(about.example, symbols, "theme", 34) if about.example else ""
    return f"<b>{about.title}</b> ({level_of(name).title()}). {about.statement}{example}"


def _list(tag: str, items: Iterable[str]) -> str:
    return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"


def _worded(html: str, symbols: str) -> str:
    (sun, moon), (suns, moons) = words_for(symbols)
    return html.format(sun=sun, moon=moon, suns=suns, moons=moons)
