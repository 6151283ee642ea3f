"""A hint from a player's own position, given away a little at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line, cell_name
from binairo_lab.core.rules import number_word
from binairo_lab.core.symbols import words_for
from binairo_lab.solver.evidence import step_for
from binairo_lab.solver.steps import Pairs, Step
from binairo_lab.solver.walking import Walk
from binairo_lab.teaching.lessons import lesson
from binairo_lab.words.breaks import say_break
from binairo_lab.words.phrases import lines_named

PATIENCE = 3.0
"""Seconds that a hint may spend on rungs 6 to 8 before it simply gives a cell."""


@dataclass(frozen=True)
class Stage:
    """What one press says, and what it marks: `lines` to look at, cells `relied` on, cells to be
    `filled` with their symbols, and `faulty` entries."""

    text: str
    lines: tuple[Line, ...] = ()
    relied: tuple[Cell, ...] = ()
    filled: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    faulty: tuple[Cell, ...] = ()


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
    position: Grid, solution: Grid, *, symbols: str = "suns", first_wrong: Cell | None = None
) -> Hint:
    """The easiest step in a position, unless an entry differs from the puzzle's one solution.

    `first_wrong` says which wrong entry to lead to, for a caller that knows the earliest.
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
    step = _easiest_step(position, solution, symbols)
    return Hint(position, stages_of(step), step, symbols=symbols)


def stages_of(step: Step) -> tuple[Stage, Stage, Stage]:
    """Where to look for a step, which technique it is, and the step itself."""
    about = lesson(step.technique, step.symbols)
    cell = next(iter(step.cells))
    if isinstance(step.evidence, Pairs):
        lines = tuple(each.line for each in step.evidence.fillings)
        where = f"Look at {lines_named(lines)} together."
    elif about.level in ("beyond", None):
        lines = (Line("row", cell[0]), Line("column", cell[1]))
        where = f"Look at {cell_name(cell)}, where {lines_named(lines)} cross."
    else:
        lines = step.lines[:1]
        where = f"Look at {lines[0]}."
    # To a player, a last symbol placed by rule 3 alone is a twin.
    if step.technique == "one-left" and step.before.line_text(lines[0]).count(".") == 2:
        about = lesson("twin", step.symbols) if len(step.lines) > 1 else about
    return (
        Stage(where, lines),
        Stage(f"{about.title}. {about.statement}", lines),
        Stage(step.text, lines, step.because, step.cells),
    )


def _easiest_step(position: Grid, solution: Grid, symbols: str) -> Step:
    deadline = Deadline(PATIENCE)
    walk = Walk(position, deadline=deadline, solution=solution)
    try:
        return step_for(walk.position, next(iter(walk)), symbols, deadline)
    except OutOfTime:
        cell = position.empties()[0]
        symbol = solution.filled()[cell]
        text = (
            "No one line settles anything here, and no short reason was found in time. A search "
            f"of the whole grid shows that {cell_name(cell)} is {words_for(symbols).a(symbol)}."
        )
        lines, because = tuple(position.lines()), tuple(position.filled())
        return Step("search", {cell: symbol}, position, lines, because, None, text, symbols)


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
