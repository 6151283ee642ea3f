"""What a picture was read as. Showing one does not load OpenCV."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from binairo_lab.core.drawn import Drawn
from binairo_lab.core.errors import listed
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name

if TYPE_CHECKING:
    from PIL.Image import Image

MARGIN = 0.5
"""How much of the picture round the board a scan keeps, in cells."""

_MOST_CELLS_NAMED = 30


@dataclass(frozen=True, repr=False)
class Scan(Drawn):
    """What a picture shows: the whole `position`, its `puzzle`, and the `doubtful` cells.

    `picture` is the board, cut out and straightened. `own_symbols` is the set that it is drawn in,
    if it is one of ours, and `notes` are sentences on anything else that a person should know.
    """

    position: Grid
    puzzle: Grid
    doubtful: tuple[Cell, ...]
    picture: "Image" = field(compare=False)
    own_symbols: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def symbols(self) -> str:
        """The set to draw it in."""
        return self.own_symbols or "suns"

    def cautions(self) -> str:
        """The doubts and the notes in words. Empty if there are none."""
        names = [cell_name(cell) for cell in self.doubtful]
        if len(names) > _MOST_CELLS_NAMED + 1:
            names[_MOST_CELLS_NAMED:] = [f"{len(names) - _MOST_CELLS_NAMED} more"]
        doubts = [f"Check {listed(names)} against the picture."] if names else []
        return " ".join([*doubts, *self.notes])

    def say(self) -> str:
        """What was read, and what to check."""
        return f"{self._summary()}. {self.cautions() or 'No cell is in doubt.'}"

    def _summary(self) -> str:
        puzzle, entries = self.puzzle, self.position.givens - self.puzzle.givens
        counts = [(puzzle.givens, "given", "givens"), (entries, "entry", "entries")]
        counts.append((len(puzzle.signs), "sign", "signs"))
        held = [f"{count} {one if count == 1 else many}" for count, one, many in counts if count]
        return f"{puzzle.rows}x{puzzle.cols}, with {listed(held)}"

    def __repr__(self) -> str:
        return f"<Scan: {self._summary()}; {len(self.doubtful)} in doubt>"
