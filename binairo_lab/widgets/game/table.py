"""The game in play: the top line, the board, and the controls or results beside it."""

from dataclasses import replace

import ipywidgets

from binairo_lab.core.grid import Grid
from binairo_lab.draw.marks import Marks
from binairo_lab.game.preferences import Preferences
from binairo_lab.game.state import LIVES, Game
from binairo_lab.widgets.advice import Card
from binairo_lab.widgets.board import Board
from binairo_lab.widgets.boxes import set_class
from binairo_lab.widgets.game.help import reminder
from binairo_lab.widgets.game.ticker import Ticker
from binairo_lab.widgets.game.words import level_name
from binairo_lab.widgets.panel import Panel, button
from binairo_lab.words.phrases import counted

_MENU_ICON = (
    '<svg class="bl-icon" viewBox="0 0 16 16" aria-hidden="true">'
    '<path d="M1 3h14M1 8h14M1 13h14"/></svg>'
)


class TopLine(ipywidgets.HBox):
    """Menu, clock, level, size and mistakes."""

    def __init__(self) -> None:
        self.menu, self.ticker, self._facts = Panel(), Ticker(), Panel("", "bl-facts")
        super().__init__([self.menu, self.ticker, self._facts])
        self.add_class("bl-top")

    def show(self, game: Game, menu_open: bool) -> None:
        self.menu.html = (
            f'<button type="button" class="bl-button" data-action="open" '
            f'value="{"table" if menu_open else "menu"}" '
            f'aria-expanded="{str(menu_open).lower()}">{_MENU_ICON}<span>Menu</span></button>'
        )
        hearts = "♥" * (LIVES - game.mistakes) + "♡" * game.mistakes if game.mode == "lives" else ""
        self._facts.html = (
            f"<b>{level_name(game.level, bool(game.puzzle.signs))}</b> "
            f'<span class="bl-muted">{game.puzzle.rows}x{game.puzzle.cols}</span> '
            f'<span class="bl-mistakes"><span class="bl-hearts" aria-hidden="true">{hearts}</span>'
            f"{counted(game.mistakes, 'mistake')}</span>"
        )


class Table(ipywidgets.Box):
    """The board and what stands beside or under it."""

    def __init__(self) -> None:
        self.board, self.aside = Board(label="Binairo board"), Panel("", "bl-aside")
        super().__init__([self.board, self.aside])
        self.add_class("bl-table")

    def show_play(self, game: Game, chosen: Preferences, advice: Card) -> None:
        """A game in play, with any advice."""
        red = [] if chosen.no_red else game.red_marks()
        self._show_board(game, game.position, replace(advice.marks, breaks=red), chosen)
        undo = button("Undo", "undo", disabled=not game.can_undo)
        aids = button("Hint", "hint") + button("Check", "check")
        self.aside.html = (
            f'<div class="bl-stack" data-keeps-focus><div class="bl-moves">{undo}{aids}</div>'
            f"{advice.html()}</div>{reminder(chosen.symbols, game.puzzle)}"
        )

    def show_end(self, game: Game, chosen: Preferences, results: str) -> None:
        """The solution, lit up if the player found it."""
        self._show_board(game, game.solution, Marks(lit=game.result == "win"), chosen)
        self.aside.html = results

    def _show_board(self, game: Game, position: Grid, marks: Marks, chosen: Preferences) -> None:
        self.board.show(
            position,
            givens=game.puzzle,
            symbols=chosen.symbols,
            marks=replace(marks, corrected=game.corrected),
            numbers=chosen.counts or game.hints > 0,  # advice names cells
            counts=chosen.counts,
        )
        set_class(self, "bl-won", marks.lit)
