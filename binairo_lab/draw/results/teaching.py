"""How hints, drills and worked examples appear in a notebook."""

from binairo_lab.draw.board import board_svg
from binairo_lab.draw.bundles import Bundle, bundle, picture_bundle
from binairo_lab.draw.palettes import LIGHT
from binairo_lab.draw.shapes import document, path, placed, size_of
from binairo_lab.draw.sheet import captioned
from binairo_lab.draw.steps import stage_marks, step_svg
from binairo_lab.teaching.drills import Drill
from binairo_lab.teaching.example import WorkedExample
from binairo_lab.teaching.hints import Hint
from binairo_lab.teaching.lessons import lesson
from binairo_lab.words.book import special_rules

_ACROSS_UP_TO = 940
"""Two cards stand side by side if they take no more pixels than this."""


def drill_svg(drill: Drill) -> str:
    """A drill's position and its task, without the answer."""
    about = drill.lesson
    board = board_svg(drill.position, symbols=drill.symbols, numbers=True)
    task = "Mark a cell that this technique settles."
    return captioned(
        [board],
        f"{task} {about.tip} {special_rules(drill.position)}",
        title=f"Drill. {about.heading()}",
    )


@bundle.register
def _(drill: Drill) -> Bundle:
    return picture_bundle(drill, drill_svg(drill))


@bundle.register
def _(hint: Hint) -> Bundle:
    if hint.step:
        title = f"{hint.where} {lesson(hint.step.technique).heading()}"
        return picture_bundle(hint, step_svg(hint.step, givens=hint.puzzle, title=title))
    marks = stage_marks(hint.stages[-1])
    board = board_svg(
        hint.position, givens=hint.puzzle, symbols=hint.symbols, marks=marks, numbers=True
    )
    return picture_bundle(hint, captioned([board], hint.why * bool(hint.wrong), title=hint.where))


def example_svg(example: WorkedExample) -> str:
    """The puzzle, a card for the first use of each rule, and the solved grid."""
    puzzle, symbols = example.puzzle, example.trace.symbols
    start = board_svg(puzzle, symbols=symbols, numbers=True)
    end = board_svg(example.solution, givens=puzzle, symbols=symbols, numbers=True)
    cards = [captioned([start], example.opening, title="The puzzle")]
    for use in example.uses:
        card = step_svg(use.step, givens=puzzle, title=f"Step {use.number}. {use.heading}")
        cards.append(_over(card, captioned([], use.then_text)))
    if example.uses:
        cards.append(captioned([end], example.trace.ending, title="The solved grid"))
    return _in_rows(cards)


def _over(upper: str, lower: str) -> str:
    (wide, tall), (other, high) = size_of(upper), size_of(lower)
    view = (0, 0, max(wide, other), tall + high - 16)
    return document(placed(lower, 0, tall - 16) + upper, view, 1, "A step, and what follows it")


def _in_rows(cards: list[str]) -> str:
    """Cards in reading order, two to a row where they fit, with a line between the rows."""
    rows: list[list[str]] = []
    for card in cards:
        if rows and len(rows[-1]) == 1 and _narrow(rows[-1][0]) and _narrow(card):
            rows[-1].append(card)
        else:
            rows.append([card])
    column = _ACROSS_UP_TO / 2
    width = max((len(row) - 1) * column + size_of(row[-1])[0] for row in rows)
    body, y = "", 0.0
    for row in rows:
        body += "".join(placed(card, at * column, y) for at, card in enumerate(row))
        body += path(f"M12 {y:g}H{width - 12:g}", stroke=LIGHT.frame) if y else ""
        y += max(size_of(card)[1] for card in row)
    paper = f'<rect width="{width:g}" height="{y:g}" rx="8" fill="{LIGHT.paper}"/>'
    return document(paper + body, (0, 0, width, y), 1, "A worked example")


def _narrow(card: str) -> bool:
    return size_of(card)[0] <= _ACROSS_UP_TO / 2


@bundle.register
def _(example: WorkedExample) -> Bundle:
    return picture_bundle(example, example_svg(example))
