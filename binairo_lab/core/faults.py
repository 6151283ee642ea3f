"""The facts of a diagnosis: a puzzle's faults, and what would mend them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from binairo_lab.core.clues import Clue, clues_of, in_order
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.verdicts import Verdict


@dataclass(frozen=True, repr=False)
class Answer:
    """A printed answer, checked against its puzzle.

    It is `valid` if it is full, of the puzzle's size, and breaks no rule. It `fits` if it is of
    that size and no clue `contradicts` it.
    """

    grid: Grid
    valid: bool
    fits: bool
    contradicts: Mapping[Clue, int | str] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Answer: {'' if self.valid else 'not '}valid, {'fits' if self.fits else 'no fit'}>"


@dataclass(frozen=True, repr=False, kw_only=True)
class Faults:
    """Why a `puzzle` has its `verdict`. What belongs to another verdict is None.

    A clue is a given or a sign. A given is listed under its cell, which is (row, column) counted
    from 0, and a sign under its two cells, as in `Grid.signs`.
    """

    puzzle: Grid
    verdict: Verdict
    solutions: tuple[Grid, ...] = ()
    """Up to two."""
    answer: Answer | None = None
    """What was made of the printed answer, if there was one."""

    clash: Mapping[Clue, int | str] | None = None
    """Clues that have no solution together, and none of which can be spared."""
    flip: Mapping[Clue, int | str] | None = None
    """Each clue, as it stands, whose flip alone makes it unique. For `none` and `multiple`."""
    remove: Mapping[Clue, int | str] | None = None
    """A smallest set of clues whose removal leaves a solution: the answer, if it is valid."""
    without_rule_3: Verdict | None = None
    """The verdict with rule 3 off, for a puzzle that has no solution with it on."""

    count: int | None = None
    """How many solutions there are, up to 1,000."""
    count_complete: bool | None = None
    """Whether there are no more than `count`."""
    open: tuple[Cell, ...] | None = None
    """The cells that differ among all the solutions."""
    add: Mapping[Clue, int | str] | None = None
    """A smallest set of givens that leaves one solution: the answer, if it is valid and fits."""

    level: str | None = None
    """The level of a unique puzzle, on the game's scale."""
    redundant: Mapping[Clue, str] | None = None
    """Each clue that could go by itself, and the level that the puzzle then has."""

    repaired: Grid | None = None
    """The puzzle, mended to have one solution: the printed answer, if that is valid.

    None if the puzzle needs no repair, or if none was found.
    """
    unproved: tuple[str, ...] = ()
    """The names of the attributes above whose search was ended early."""

    @property
    def proved(self) -> bool:
        """Whether every set is proved smallest and every list whole."""
        return not self.unproved

    @property
    def at_fault(self) -> list[Clue]:
        """The clues that contradict a valid printed answer, or else those of the clash."""
        contradicts = self.answer.contradicts if self.answer and self.answer.valid else {}
        return in_order(contradicts or self.clash or ())

    @property
    def suspects(self) -> list[Clue]:
        """The likely misprints: those of `flip`, unless a valid printed answer knows better."""
        return [] if self.answer and self.answer.valid else list(self.flip or ())

    @property
    def repair(self) -> dict[Clue, int | str | None]:
        """The changes that make `repaired`: each new symbol or sign, or None for one that goes."""
        old, new = clues_of(self.puzzle), clues_of(self.repaired or self.puzzle)
        return {at: new.get(at) for at in in_order(old | new) if new.get(at) != old.get(at)}
