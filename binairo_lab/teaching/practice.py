"""A learner's run through a series of drills: the position in hand, the marks, and the score."""

from binairo_lab.core.places import Cell
from binairo_lab.solver.steps import Step
from binairo_lab.teaching.drills import Drill, Judgement


class Practice:
    """The drill's position never changes, so every mark is judged on the board that is shown.

    `found` holds the cells found so far.
    `right` counts the positions whose first answer was right, of those `tried`.
    """

    cell: Cell | None
    judgement: Judgement | None
    given_away: Step | None

    def __init__(self, drill: Drill) -> None:
        self.right = self.tried = 0
        self._start(drill)

    @property
    def left(self) -> int:
        """How many of the technique's cells are still to be found."""
        return len(self.drill.cells) - len(self.found)

    @property
    def asks_symbol(self) -> bool:
        """Whether the marked cell is a good one, and its symbol is still to be named."""
        return bool(self.judgement and self.judgement.right and self.cell not in self.found)

    def mark(self, cell: Cell, symbol: int | None = None) -> None:
        """Judge a cell, or a cell and its symbol. A cell found before shows its reason again."""
        symbol = self.found.get(cell) if symbol is None else symbol
        self.cell, self.judgement = cell, self.drill.judge(cell, symbol)
        self.given_away = None
        if self.judgement.step and self.judgement.right and symbol is not None:
            self.found.update(self.judgement.step.cells)  # its reason gives them all away
        if not self.asks_symbol and self.drill.position[cell] is None:
            self._score(self.judgement.right)

    def give_away(self) -> None:
        """Show the easiest step that has a cell left, and count its cells as found."""
        unfound = (step for step in self.drill.steps if step.cells.keys() - self.found.keys())
        if step := next(unfound, None):
            self.cell, self.judgement, self.given_away = None, None, step
            self.found.update(step.cells)
            self._score(False)

    def next_drill(self) -> None:
        self._start(self.drill.following())

    def _start(self, drill: Drill) -> None:
        self.drill = drill
        self.found: dict[Cell, int] = {}
        self.cell = self.judgement = self.given_away = None
        self._scored = False

    def _score(self, right: bool) -> None:
        if not self._scored:
            self._scored = True
            self.tried += 1
            self.right += right
