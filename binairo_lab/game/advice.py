"""Check and Hint: help that the player asks for, given a little at each press."""

from dataclasses import dataclass, replace

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.game.state import Game


@dataclass(frozen=True)
class Checked:
    """The answer to Check: the earliest wrong entry, if any, and whether it has been shown."""

    position: Grid
    wrong: Cell | None
    shown: bool = False


class Adviser:
    """Holds the advice on show for one game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._advice: Checked | None = None

    @property
    def advice(self) -> Checked | None:
        """The last advice, for as long as it fits the position."""
        if self.game.result or (self._advice and self._advice.position != self.game.position):
            self._advice = None
        return self._advice

    def check(self) -> None:
        """Say whether an entry is wrong. Asking again, with nothing changed, is free."""
        self.game.settle()
        if not isinstance(self.advice, Checked):
            self.game.take_help("check")
            self._advice = Checked(self.game.position, self.game.earliest_wrong())

    def show_wrong(self) -> None:
        if isinstance(advice := self.advice, Checked):
            self._advice = replace(advice, shown=True)

    def go_back(self) -> None:
        """Undo to just before the wrong entry. That may bring back another, since mended."""
        if (advice := self.advice) and advice.wrong:
            self.game.go_back_before(advice.wrong)
            self._advice = Checked(self.game.position, self.game.earliest_wrong())

    def hint(self, symbols: str) -> None:
        raise NotImplementedError
