"""How steps, traces, grades, searches and estimates appear in a notebook."""

from collections import Counter
from dataclasses import replace

from binairo_lab.core.breaks import breaks
from binairo_lab.core.errors import listed
from binairo_lab.core.verdicts import VERDICT_WORDS
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.bundles import Bundle, boards_bundle, bundle, picture_bundle
from binairo_lab.draw.evidence import clash_marks
from binairo_lab.draw.frames import propagation_marks
from binairo_lab.draw.marks import NO_MARKS, Marks
from binairo_lab.draw.shapes import document, placed, size_of
from binairo_lab.draw.steps import beside, step_svg
from binairo_lab.draw.technique_bars import HEIGHT, bar_height, technique_bars_svg
from binairo_lab.draw.trees import TreePicture
from binairo_lab.solver.bench import Propagation, SearchTree, strength_name
from binairo_lab.solver.counting import CountEstimate
from binairo_lab.solver.grading import Grade
from binairo_lab.solver.outline import outline
from binairo_lab.solver.steps import Step
from binairo_lab.solver.tracing import Trace
from binairo_lab.words.book import clues_named
from binairo_lab.words.phrases import capital, counted
from binairo_lab.words.search import say_outcome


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
    title = counted(len(trace), "step") if trace.steps else "No steps"
    if not trace.steps:
        return boards_bundle(trace, [picture], trace.ending, title=title)
    uses = Counter(step.technique for step in trace)
    mix = listed([f"{uses[name]} {name}" for name in sorted(uses, key=bar_height)])
    width, height = size_of(picture)
    strip = placed(technique_bars_svg(trace, width=width), 0, height + 10)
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
    facts = [f"{clues_named(puzzle)}{',' * bool(puzzle.signs)} and one solution."]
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


@bundle.register
def _(done: Propagation) -> Bundle:
    marks = replace(propagation_marks(done.position, done.clash), filled=done.filled)
    board = board_svg(done.position, givens=done.puzzle, marks=marks, numbers=True)
    text = say_outcome(done.position, done.filled, done.clash, "suns")
    return boards_bundle(done, [board], text, title=f"Propagation by {strength_name(done.by)}")


@bundle.register
def _(tree: SearchTree) -> Bundle:
    branches, title = outline(tree), f"Search by {strength_name(tree.by)}\n{capital(str(tree))}"
    if not branches:
        return boards_bundle(tree, [tree.puzzle], title=title)
    picture = TreePicture(branches[0])
    return boards_bundle(tree, [picture.svg()], picture.key(), title=title)


@bundle.register
def _(count: CountEstimate) -> Bundle:
    return boards_bundle(count, [count.puzzle], f"{capital(str(count))}.", title="An estimate")
