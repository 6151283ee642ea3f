"""What is known of a puzzle's faults, and of what would mend them."""

from collections.abc import Mapping
from dataclasses import dataclass

from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.verdicts import Verdict
from binairo_lab.setter.answers import Answer
from binairo_lab.setter.wording import sentences

MOST_COUNTED = 1000


@dataclass(frozen=True, repr=False, kw_only=True)
class Diagnosis(Drawn):
    """Why a `puzzle` has its `verdict`. What belongs to another verdict is None.

    A cell is (row, column), counted from 0.
    """

    puzzle: Grid
    verdict: Verdict
    solutions: tuple[Grid, ...] = ()
    """Up to two."""
    answer: Answer | None = None
    """What was made of the printed answer, if there was one."""

    clash: Mapping[Cell, int] | None = None
    """Givens that have no solution together, and none of which can be spared."""
    flip: Mapping[Cell, int] | None = None
    """Each given, with its symbol as it stands, whose flip alone makes the puzzle unique."""
    remove: Mapping[Cell, int] | None = None
    """A smallest set of givens whose removal leaves a solution: the answer, if it is valid."""
    without_rule_3: Verdict | None = None
    """The verdict with rule 3 off, for a puzzle that has no solution with it on."""

    count: int | None = None
    """How many solutions there are, up to 1,000."""
    count_complete: bool | None = None
    """Whether there are no more than `count`."""
    open: tuple[Cell, ...] | None = None
    """The cells that differ among all the solutions."""
    add: Mapping[Cell, int] | None = None
    """A smallest set of givens that leaves one solution: the answer, if it is valid and fits."""

    level: str | None = None
    """The level of a unique puzzle, on the game's scale."""
    redundant: Mapping[Cell, str] | None = None
    """Each given that could go by itself, and the level that the puzzle then has."""

    repaired: Grid | None = None
    """The puzzle, mended to have one solution: the printed answer, if that is valid."""
    unproved: tuple[str, ...] = ()
    """The names of the attributes above whose search was ended early."""
    symbols: str = "suns"
    """The shapes and words in which it is drawn and said."""

    @property
    def proved(self) -> bool:
        """Whether every set is proved smallest and every list whole."""
        return not self.unproved

    @property
    def at_fault(self) -> list[Cell]:
        """The givens that contradict a valid printed answer, or else those of the clash."""
        contradicts = self.answer.contradicts if self.answer and self.answer.valid else {}
        return sorted(contradicts or self.clash or ())

    @property
    def repair(self) -> dict[Cell, int | None]:
        """The changes that make `repaired`: each cell's new symbol, or None to empty it."""
        old, new = self.puzzle, self.repaired or self.puzzle
        cells = sorted(old.filled() | new.filled())
        return {cell: new[cell] for cell in cells if new[cell] != old[cell]}

    def say(self, *, symbols: str | None = None) -> str:
        """The diagnosis in a few sentences."""
        return " ".join(sentences(self, self.symbols if symbols is None else symbols))

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        sets = {name: getattr(self, name) for name in ("clash", "flip", "remove", "open", "add")}
        sets["redundant"] = self.redundant
        sizes = [f"{name} {len(cells)}" for name, cells in sets.items() if cells is not None]
        doubt = [] if self.proved else ["not proved"]
        return f"<Diagnosis: {', '.join([self.verdict, *sizes, *doubt])}>"
