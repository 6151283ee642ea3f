"""A hint from a player's own position, given away a little at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line, cell_name, lines_through
from binairo_lab.core.reasons import Copy, Fillings
from binairo_lab.core.rules import number_word
from binairo_lab.core.signs import Edge
from binairo_lab.core.symbols import words_for
from binairo_lab.core.verdicts import VERDICT_WORDS, Verdict
from binairo_lab.solver.step_order import Walk
from binairo_lab.solver.steps import Step, forced_by, step_for
from binairo_lab.teaching.lessons import lesson
from binairo_lab.words.breaks import say_break
from binairo_lab.words.phrases import lines_named

PATIENCE = 3.0
"""Seconds that a hint in a game may spend on a hard step before it simply gives a cell."""


@dataclass(frozen=True)
class Stage:
    """What one press says, and what it marks: `lines` to look at, cells `relied` on and
    `signs`, cells to be `filled` with their symbols, and `faulty` entries."""

    text: str
    lines: tuple[Line, ...] = ()
    relied: tuple[Cell, ...] = ()
    filled: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    faulty: tuple[Cell, ...] = ()
    signs: tuple[Edge, ...] = ()


@dataclass(frozen=True, repr=False)
class Hint(Drawn):
    """Three `stages`: `where` to look, `which` technique, and `why`, the `step` with its reason.

    If some entries are `wrong`, the stages lead to the first of them and there is no step.
    Nor is there one in a finished grid.
    """

    position: Grid
    stages: tuple[Stage, Stage, Stage]
    step: Step | None = None
    wrong: tuple[Cell, ...] = ()
    symbols: str = "suns"
    puzzle: Grid | None = None

    @property
    def where(self) -> str:
        return self.stages[0].text

    @property
    def which(self) -> str:
        return self.stages[1].text

    @property
    def why(self) -> str:
        return self.stages[2].text

    def __str__(self) -> str:
        return "\n".join(dict.fromkeys(stage.text for stage in self.stages))

    def __repr__(self) -> str:
        return f"<Hint: {self.where}>"


def hint(
    position: Grid,
    solution: Grid,
    *,
    symbols: str = "suns",
    first_wrong: Cell | None = None,
    patience: float | None = None,
) -> Hint:
    """The easiest step in a position, unless an entry differs from the puzzle's one solution.

    `first_wrong` says which wrong entry to lead to, for a caller that knows the earliest.
    `patience` is the seconds to spend on a reason, in place of PATIENCE.
    """
    words_for(symbols)
    wrong = [cell for cell, symbol in position.filled().items() if solution[cell] != symbol]
    if wrong:
        at_fault = {cell for each in breaks(position) for cell in each.cells}
        wrong.sort(key=lambda cell: (cell != first_wrong, cell not in at_fault))
        stages = _stages_to_mistake(position, wrong, symbols)
        return Hint(position, stages, wrong=tuple(wrong), symbols=symbols)
    if position.is_full:
        done = Stage("The grid is finished, and it is right.")
        return Hint(position, (done, done, done), symbols=symbols)
    step = _easiest_step(position, solution, symbols, Deadline(patience or PATIENCE))
    return Hint(position, stages_of(step), step, symbols=symbols)


def why_no_hint(puzzle: Grid, verdict: Verdict, symbols: str = "suns") -> str:
    """Why a puzzle without exactly one solution gets no hint, and what to do."""
    text = (
        f"a hint needs a puzzle with one solution, and the verdict on this one is {verdict}: "
        f"{VERDICT_WORDS[verdict]}."
    )
    if broken := breaks(puzzle):
        text += f" Here {say_break(broken[0], symbols)}."
    advice = {
        "none": "If it holds entries of your own, one is wrong: give the puzzle and your position "
        "separately, and the hint will find it.",
        "multiple": "A given or a sign may be missing. The trace shows how far it goes.",
    }
    return f"{text} {advice.get(verdict, 'Allow more time.')}"


def stages_of(step: Step) -> tuple[Stage, Stage, Stage]:
    """Where to look for a step, which technique it is, and the step itself."""
    about = lesson(step.technique, step.symbols)
    cell = next(iter(step.cells))
    if step.technique == "two-lines":
        lines = step.lines[:2]
        where = f"Look at {lines_named(lines)} together."
    elif about.level in ("beyond", None):
        lines = lines_through(cell)
        where = f"Look at {cell_name(cell)}, where {lines_named(lines)} cross."
    else:
        lines = step.lines[:1]
        where = f"Look at {lines[0]}."
    # To a player, a last symbol placed by rule 3 alone is a twin.
    match step.reason:
        case Fillings(shortcut=(Copy(left=(1, 1)),)):
            about = lesson("twin", step.symbols)
    return (
        Stage(where, lines),
        Stage(f"{about.title}. {about.statement}", lines),
        Stage(step.text, lines, step.because, step.cells, signs=step.signs),
    )


def _easiest_step(position: Grid, solution: Grid, symbols: str, deadline: Deadline) -> Step:
    try:
        use = next(iter(Walk(position, deadline=deadline, solution=solution)))
        return step_for(position, use, symbols, deadline)
    except OutOfTime:
        cell = position.empties()[0]
        reason = forced_by(position, {cell: solution.filled()[cell]}, position.lines())
        return Step.of(reason, position, symbols)


def _stages_to_mistake(
    position: Grid, wrong: list[Cell], symbols: str
) -> tuple[Stage, Stage, Stage]:
    cell, row = wrong[0], Line("row", wrong[0][0])
    if len(wrong) == 1:
        first, which = "One of your entries is wrong. Mend that first.", "The wrong entry"
    else:
        first = (
            f"{number_word(len(wrong)).capitalize()} of your entries are wrong. Mend those first."
        )
        which = "One wrong entry"
    broken = next((each for each in breaks(position) if cell in each.cells), None)
    reason = say_break(broken, symbols) if broken else "the grid cannot be finished with it"
    held = words_for(symbols).name(position.filled()[cell])
    return (
        Stage(first),
        Stage(f"{which} is in {row}.", (row,)),
        Stage(f"The {held} in {cell_name(cell)} is wrong: {reason}.", faulty=(cell,)),
    )
