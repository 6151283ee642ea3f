"""How hints and drills appear in a notebook."""

from binairo_lab.draw.board import board_svg
from binairo_lab.draw.results import Bundle, bundle, picture_bundle
from binairo_lab.draw.sheet import captioned
from binairo_lab.draw.steps import stage_marks, step_svg
from binairo_lab.teaching.drills import Drill
from binairo_lab.teaching.hints import Hint
from binairo_lab.teaching.lessons import lesson
from binairo_lab.words.book import special_rules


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
