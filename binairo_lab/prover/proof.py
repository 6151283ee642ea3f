"""The verdict on a puzzle."""

from dataclasses import asdict, dataclass, field
from typing import Self

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.errors import listed
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.rules import too_many_lines
from binairo_lab.core.symbols import words_for
from binairo_lab.core.verdicts import Verdict
from binairo_lab.prover.work import Enumeration, PartOfWork
from binairo_lab.words.breaks import say_break

_MOST_CELLS_NAMED = 8


@dataclass(frozen=True, repr=False)
class Proof(Drawn):
    """CP-SAT's `verdict` on a `puzzle`, up to two `solutions`, and the solver's work.

    The conflicts and branches are also split in two: `to_first` up to the first solution, or all
    if none was found, and `after_first` for finding a second or ruling one out.
    """

    puzzle: Grid
    verdict: Verdict
    solutions: tuple[Grid, ...] = ()
    conflicts: int = 0
    branches: int = 0
    deterministic_time: float = 0.0
    to_first: PartOfWork = field(default_factory=PartOfWork)

    @classmethod
    def of(cls, puzzle: Grid, found: Enumeration) -> Self:
        work = asdict(found.work)
        to_first = found.to_first or PartOfWork(found.work.conflicts, found.work.branches)
        return cls(puzzle, found.verdict(), tuple(found.solutions), **work, to_first=to_first)

    @property
    def after_first(self) -> PartOfWork:
        first = self.to_first
        return PartOfWork(self.conflicts - first.conflicts, self.branches - first.branches)

    def differences(self) -> list[Cell]:
        """The cells in which the two solutions differ."""
        if len(self.solutions) < 2:
            return []
        first, second = self.solutions
        return [cell for cell in self.puzzle.empties() if first[cell] != second[cell]]

    def say(self, *, symbols: str = "suns") -> str:
        """The verdict in a sentence, with its cause where that is plain to see."""
        words_for(symbols)  # refuses an unknown set
        if self.verdict == "unique":
            return "The puzzle has exactly one solution."
        if self.verdict == "unknown":
            found = " One solution was found, and there may be more." if self.solutions else ""
            return f"The time limit ended the proof.{found}"
        if self.verdict == "multiple":
            cells = [cell_name(cell) for cell in self.differences()]
            where = listed(cells) if len(cells) <= _MOST_CELLS_NAMED else f"{len(cells)} cells"
            return f"The puzzle has more than one solution. Two of them differ in {where}."
        cause = plain_cause(self.puzzle, symbols)
        return f"The puzzle has no solution{f': {cause}' if cause else ''}."

    def __repr__(self) -> str:
        return f"<Proof: {self.verdict}>"


def plain_cause(grid: Grid, symbols: str = "suns") -> str | None:
    """Why a puzzle has no solution, where that takes no search. CP-SAT is slow at pigeonholes."""
    if broken := breaks(grid):
        return say_break(broken[0], symbols)
    return too_many_lines(grid.rows, grid.cols, grid.distinct)


def prove(grid: Grid, deadline: Deadline | None = None) -> Proof:
    """Ask CP-SAT for two solutions. One, and a proof that there is no other, is `unique`."""
    if plain_cause(grid):
        return Proof(grid, "none")
    from binairo_lab.prover.lazy import find  # OR-Tools takes half a second to load
    from binairo_lab.prover.model import GridModel

    return Proof.of(grid, find(GridModel(grid), 2, deadline or Deadline(DEFAULT_TIME_LIMIT)))
