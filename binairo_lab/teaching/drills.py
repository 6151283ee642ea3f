"""Endless fresh positions in which one technique is the easiest that works."""

from collections.abc import Mapping
from dataclasses import dataclass

from binairo_lab.core.drawn import Drawn
from binairo_lab.core.errors import InputError, one_of, switch, whole_number
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.rules import Rules
from binairo_lab.core.sizes import Size, SizeLike
from binairo_lab.core.symbols import other, words_for
from binairo_lab.generator.puzzles import fillable_size
from binairo_lab.kernel.sampling import Target, puzzles
from binairo_lab.kernel.solving import propagated
from binairo_lab.kernel.table import TECHNIQUES, up_to
from binairo_lab.solver.labels import EASY, LEVEL_SIZES
from binairo_lab.solver.steps import Step, steps_of
from binairo_lab.teaching.lessons import Lesson, lesson_on
from binairo_lab.teaching.why_not import why_not

DRILL_SIZES = {
    each.name: LEVEL_SIZES[each.level] for each in TECHNIQUES if each.level in LEVEL_SIZES
} | {"twin": 6, "two-lines": 8}
"""The techniques that have drills, each with its level's size, or less where that is plainer."""

_FOR_SIGNS = {each.name for each in TECHNIQUES if each.signs}
_LACKING = {((4, 4), "whole-line"), ((4, 4), "two-lines")}
_CELLS_TRIED = 40_000
"""The fixed number of tries is this over a grid's cells."""


@dataclass(frozen=True)
class Judgement:
    """Whether a learner's mark is `right`, and why or why not.

    `step` settles the marked cell. Any chain of it is left to its evidence.
    """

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

    @property
    def lesson(self) -> Lesson:
        return lesson_on(self.steps[0])

    def following(self) -> "Drill":
        """The next drill of the same series."""
        return make_drill(
            self.technique,
            size=self.size,
            signs=bool(self.position.signs),
            seed=self.seed,
            number=self.number + 1,
            symbols=self.symbols,
        )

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
            return Judgement(
                False, f"The right cell, but not {words.a(symbol)}. {step.summary}", step
            )
        return Judgement(True, step.summary, step)

    def __repr__(self) -> str:
        size = f"{self.position.rows}x{self.position.cols}"
        return f"<Drill {self.technique}, {size}, seed {self.seed}, number {self.number}>"


def drill_rules(technique: str, size: SizeLike | None = None, signs: bool = False) -> Rules:
    """The size of a technique's drills, and whether rule 3 holds. Refuses what can have none."""
    technique = one_of("technique of a drill", technique, DRILL_SIZES)
    signs = switch("signs", signs) or technique in _FOR_SIGNS
    distinct = not signs or technique == "twin"
    sides = fillable_size(DRILL_SIZES[technique] if size is None else size, distinct)
    if (sides, technique) in _LACKING and not signs:
        raise InputError(f"no {sides[0]}x{sides[1]} grid needs {technique}. Choose a larger size.")
    return Rules(*sides, distinct)


def make_drill(
    technique: str,
    *,
    size: SizeLike | None = None,
    signs: bool = False,
    seed: int,
    number: int = 0,
    symbols: str = "suns",
) -> Drill:
    """Drill `number` of a seed's series. It does not depend on those before it, or on `symbols`.

    It is a puzzle that was dug for the technique, and then solved as far as the easier ones go.
    """
    rules = drill_rules(technique, size, signs)
    words_for(symbols)
    seed, number = whole_number("seed", seed, least=None), whole_number("number", number)
    easier = up_to(technique) - {technique}
    target = Target(
        up_to(technique).union(EASY), easier, False, signs or technique in _FOR_SIGNS, 1
    )
    key, tries = f"{seed}/drill/{technique}/{number}", _CELLS_TRIED // (rules.rows * rules.cols)
    for attempt in range(tries):
        made = next(puzzles(rules, target, key, range(attempt, attempt + 1)))
        position = made and propagated(made[0], easier)
        # In the last few cells of a grid, anything can be guessed.
        is_open = position and len(position.empties()) > max(rules.rows, rules.cols)
        if position and is_open and (steps := steps_of(position, technique, symbols)):
            return Drill(technique, position, steps, seed, number, symbols)
    raise InputError(
        f"a {rules.rows}x{rules.cols} drill on {technique}: none found in {tries:,} tries. "
        "Try a larger or squarer size."
    )
