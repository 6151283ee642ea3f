"""How steps, traces and grades appear in a notebook."""

from collections import Counter

from binairo_lab.core.breaks import breaks
from binairo_lab.core.errors import listed
from binairo_lab.core.verdicts import VERDICT_WORDS
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.evidence import clash_marks
from binairo_lab.draw.marks import NO_MARKS, Marks
from binairo_lab.draw.results import Bundle, boards_bundle, bundle, picture_bundle
from binairo_lab.draw.rungs import HEIGHT, rung_share, rungs_svg
from binairo_lab.draw.shapes import document, placed, size_of
from binairo_lab.draw.steps import beside, step_svg
from binairo_lab.solver.grading import Grade
from binairo_lab.solver.steps import Step
from binairo_lab.solver.tracing import Trace


@bundle.register
def _(step: Step) -> Bundle:
    return picture_bundle(step, step_svg(step))


@bundle.register
def _(trace: Trace) -> Bundle:
    marks = clash_marks(trace.clash) if trace.clash else NO_MARKS
    picture = beside(
        board_svg(trace.puzzle, symbols=trace.symbols),
        board_svg(trace.end, givens=trace.puzzle, symbols=trace.symbols, marks=marks),
    )
    title = f"{len(trace) or 'No'} step{'s' * (len(trace) != 1)}"
    if not trace.steps:
        return boards_bundle(trace, [picture], trace.ending, title=title)
    uses = Counter(step.technique for step in trace)
    mix = listed([f"{uses[name]} {name}" for name in sorted(uses, key=rung_share)])
    width, height = size_of(picture)
    strip = placed(rungs_svg(trace, width=width), 0, height + 10)
    whole = document(picture + strip, (0, 0, width, height + 10 + HEIGHT), 1, "A trace")
    caption = f"Each bar is a step: the harder, the taller. {trace.ending}"
    return boards_bundle(trace, [whole], caption, title=f"{title}: {mix}")


@bundle.register
def _(grade: Grade) -> Bundle:
    puzzle = grade.puzzle
    if grade.solution is None:
        board = board_svg(puzzle, marks=Marks(breaks=breaks(puzzle)))
        caption = f"The verdict is {grade.verdict}: {VERDICT_WORDS[grade.verdict]}."
        return boards_bundle(grade, [board], caption, title="No level")
    facts = [f"{puzzle.givens} givens and one solution."]
    if grade.hardest:
        facts.append(f"The hardest technique is {grade.hardest}.")
    if grade.tightest:
        facts.append(f"Cells open to rules A to C at the tightest moment: {grade.tightest}.")
    return boards_bundle(
        grade,
        [puzzle, board_svg(grade.solution, givens=puzzle)],
        " ".join(facts),
        title=f"Game level: {grade.level}. Book label: {grade.book}.",
        labels=["The puzzle", "Its solution"],
    )
