"""What a stepper shows at one moment, as a record and as a picture to keep."""

from dataclasses import dataclass, replace

from binairo_lab.core.breaks import breaks
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Line
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.evidence import clash_marks
from binairo_lab.draw.marks import NO_MARKS, Marks
from binairo_lab.draw.sheet import captioned
from binairo_lab.draw.steps import stage_marks, step_marks, step_svg
from binairo_lab.solver.bench import SearchTree
from binairo_lab.solver.outline import Branch
from binairo_lab.solver.steps import Step
from binairo_lab.teaching.lessons import lesson
from binairo_lab.teaching.stepping import Stepping
from binairo_lab.words.book import clues_named, special_rules
from binairo_lab.words.phrases import counted
from binairo_lab.words.search import say_choice, say_outcome


@dataclass(frozen=True)
class Frame:
    """A marked `position` with its words. `step` is set only where a step is on show."""

    place: str
    title: str
    text: str
    position: Grid
    marks: Marks = NO_MARKS
    step: Step | None = None


def frame_of(stepping: Stepping) -> Frame:
    trace, step = stepping.trace, stepping.step
    puzzle = trace.puzzle
    if stepping.at == 0:
        title = f"{puzzle.rows}x{puzzle.cols}, {clues_named(stepping.givens)}"
        if entries := puzzle.givens - stepping.givens.givens:
            title += f", {entries} filled in by you"
        title += "" if puzzle.distinct else ", rule 3 off"
        steps = counted(len(trace), "step")
        text = f"The solution takes {steps}."
        if trace.verdict != "unique" or trace.timed_out or trace.stalled:
            text = f"The trace has {steps}. {trace.ending}"
        return Frame("The puzzle", title, f"{text} {special_rules(puzzle)}".strip(), puzzle)
    if step is None:
        marks = clash_marks(trace.clash) if trace.clash else NO_MARKS
        if trace.verdict == "multiple" and not trace.stalled:
            marks = Marks(open=trace.end.empties())
        title = "Solved" if trace.end.is_full and not trace.clash else "Not solved"
        return Frame("The end", title, trace.ending, trace.end, marks)
    place = f"Step {stepping.at} of {len(trace)}"
    if stepping.hidden:
        clues = stepping.clues
        text = " ".join(clue.text for clue in clues) or "Find a cell that must be so, and say why."
        marks = stage_marks(clues[-1]) if clues else NO_MARKS
        return Frame(place, "What comes next?", text, step.before, marks)
    title = lesson(step.technique).heading(trace.order)
    return Frame(place, title, step.summary, step.after, step_marks(step), step)


def frame_svg(stepping: Stepping, *, board_only: bool = False) -> str:
    """The moment as an SVG document: with its words and evidence, or the bare position."""
    frame, trace = frame_of(stepping), stepping.trace
    givens, symbols = stepping.givens, trace.symbols
    if board_only:
        return board_svg(frame.position, givens=givens, symbols=symbols)
    title = f"{frame.place}. {frame.title}"
    if frame.step:
        return step_svg(frame.step, givens=givens, title=title)
    board = board_svg(
        frame.position, givens=givens, symbols=symbols, marks=frame.marks, numbers=True
    )
    return captioned([board], frame.text, title=title)


def node_frame(tree: SearchTree, branch: Branch, symbols: str) -> Frame:
    """The chosen cell is marked as relied on, and those that it forced as filled."""
    node, forced = branch.node, branch.forced(tree.puzzle)
    text = say_outcome(node.position, forced, node.clash, symbols)
    if node.nodes > 1:
        text += f" Folded under it: {node.nodes - 1:,} more, with {node.fails:,} ending in a clash."
    if branch.number + node.nodes > tree.nodes:
        text += f" The search ends here: {tree}."
    chosen = [node.choice[0]] if node.choice else []
    marks = replace(propagation_marks(node.position, node.clash), relied=chosen, filled=forced)
    place = f"Node {branch.number:,} of {tree.nodes:,}, at depth {node.depth}"
    return Frame(place, say_choice(node.choice, symbols), text, node.position, marks)


def propagation_marks(position: Grid, clash: Line | None) -> Marks:
    """The rule that propagation broke, or else the line that it left with no filling."""
    broken = breaks(position) if clash else []
    return Marks(breaks=broken, lines=[clash] if clash and not broken else [])
