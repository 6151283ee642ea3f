"""Endless fresh positions in which one technique is the easiest that works."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from binairo_lab.core.drawn import Drawn
from binairo_lab.core.errors import InputError, one_of, whole_number
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.sizes import Size, SizeLike
from binairo_lab.core.symbols import other, words_for
from binairo_lab.generator.chance import shuffled, stream
from binairo_lab.generator.digging import dig
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.generator.puzzles import fillable_size
from binairo_lab.solver.labels import TECHNIQUES, rungs_to
from binairo_lab.solver.position import Position, Shape, shape_of
from binairo_lab.solver.solving import solve
from binairo_lab.solver.steps import Step, steps_of
from binairo_lab.teaching.why_not import why_not

DRILL_SIZES = {
    "pair": 6,
    "gap": 6,
    "full-count": 6,
    "twin": 6,
    "one-left": 8,
    "whole-line": 10,
    "two-lines": 8,
}
"""The techniques that have drills, each with its usual size."""

_LACKING = {((4, 4), "whole-line"), ((4, 4), "two-lines")}
_CELLS_TRIED = 40_000
"""The fixed number of tries is this over a grid's cells."""


@dataclass(frozen=True)
class Judgement:
    """Whether a learner's mark is `right`, and why or why not. `step` settles the marked cell."""

    right: bool
    text: str
    step: Step | None = None


@dataclass(frozen=True, repr=False)
class Drill(Drawn):
    """A `position` with one solution, and every use of the `technique` in it as `steps`."""

    technique: str
    position: Grid
    steps: tuple[Step, ...]
    seed: int
    number: int
    symbols: str = "suns"

    @property
    def size(self) -> Size:
        return self.position.rows, self.position.cols

    @property
    def cells(self) -> Mapping[Cell, int]:
        """All the cells that the technique settles, with their symbols, in reading order."""
        return dict(sorted(each for step in self.steps for each in step.cells.items()))

    def judge(self, cell: Cell, symbol: int | None = None) -> Judgement:
        """Judge a mark: a cell alone, or a cell and the symbol for it."""
        name, words = cell_name(cell), words_for(self.symbols)
        if self.position[cell] is not None:
            return Judgement(False, f"{name} is filled already. Choose an empty cell.")
        step = next((step for step in self.steps if cell in step.cells), None)
        if step is None:
            return Judgement(False, why_not(self.technique, self.position, cell, self.symbols))
        if symbol is None:
            return Judgement(True, f"Yes, {name} can be settled.", step)
        if symbol == other(step.cells[cell]):
            return Judgement(False, f"The right cell, but not {words.a(symbol)}. {step.text}", step)
        return Judgement(True, step.text, step)

    def __repr__(self) -> str:
        size = f"{self.position.rows}x{self.position.cols}"
        return f"<Drill {self.technique}, {size}, seed {self.seed}, number {self.number}>"


def drill_size(technique: str, size: SizeLike | None = None) -> Size:
    """The size of a technique's drills. Refuses a technique or a size that can have none."""
    technique = one_of("technique of a drill", technique, DRILL_SIZES)
    sides = fillable_size(DRILL_SIZES[technique] if size is None else size, distinct=True)
    if (sides, technique) in _LACKING:
        raise InputError(f"no {sides[0]}x{sides[1]} grid needs {technique}. Choose a larger size.")
    return sides


def make_drill(
    technique: str,
    *,
    size: SizeLike | None = None,
    seed: int,
    number: int = 0,
    symbols: str = "suns",
) -> Drill:
    """Drill `number` of a seed's series. It does not depend on those before it, or on `symbols`."""
    rows, cols = drill_size(technique, size)
    words_for(symbols)
    seed, number = whole_number("seed", seed, least=None), whole_number("number", number)
    rng = stream(seed, "drill", technique, number)
    tries = _CELLS_TRIED // (rows * cols)
    for _ in range(tries):
        position = _stalled(technique, shape_of(rows, cols, True), rng)
        # In the last few cells of a grid, anything can be guessed.
        if position.empty_count() > max(rows, cols) and (
            steps := steps_of(position.grid(), technique, symbols)
        ):
            return Drill(technique, position.grid(), steps, seed, number, symbols)
    raise InputError(
        f"a {rows}x{cols} drill on {technique}: none found in {tries:,} tries. "
        "Try a larger or squarer size."
    )


def _stalled(technique: str, shape: Shape, rng: Random) -> Position:
    """A puzzle dug for the technique, and solved as far as the easier ones go."""
    easier = frozenset(TECHNIQUES[: TECHNIQUES.index(technique)])
    solution = random_full_grid(shape, rng)
    order = shuffled(solution.filled(), rng)
    position = Position.of(dig(solution, order, easier | {technique} | rungs_to("full-count")))
    solve(position, easier)
    return position
