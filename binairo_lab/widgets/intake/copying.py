"""A picture beside its reading, which taps mend, and then Hint, Explain and Play on from here."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, NamedTuple

import ipywidgets

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.places import Cell
from binairo_lab.core.sizes import as_size
from binairo_lab.game.advice import Hinted
from binairo_lab.game.transcript import CellKind, Transcript
from binairo_lab.prover.proof import prove
from binairo_lab.teaching.hints import hint
from binairo_lab.widgets.advice import Card, hint_card
from binairo_lab.widgets.app import App
from binairo_lab.widgets.board import KEY_SYMBOLS, WIDEST_USUAL_GRID, Board
from binairo_lab.widgets.boxes import box, set_class
from binairo_lab.widgets.guests import GuestRoom
from binairo_lab.widgets.intake import panels
from binairo_lab.widgets.own_puzzles import why_unplayable
from binairo_lab.widgets.panel import Panel, alert

if TYPE_CHECKING:
    from binairo_lab.pictures.result import Scan

_SECONDS_TO_PROVE = 10


Explain = Callable[[Grid, str, Grid], App | None]
"""From a position, its symbols' name and its givens: a stepper, or None if the app is one."""
Play = Callable[[Grid, Grid], App | None]
"""From a puzzle and a position in it: a game, or None if the app plays it."""


class Uses(NamedTuple):
    """What can be done with a copied puzzle, and how to give the app its place back."""

    explain: Explain
    play: Play
    edit: Callable[[Grid], None] | None
    shut: Callable[[], object]


class Copying(ipywidgets.VBox):
    """A board that is being copied in, beside the picture of a `scan` if it came from one."""

    def __init__(
        self, app: App, uses: Uses, copied: Transcript, symbols: str, scan: "Scan | None" = None
    ) -> None:
        self._app, self._uses, self._symbols, self._scan = app, uses, symbols, scan
        self._versions = [copied]
        self._kind: CellKind | None = None if scan else "given"
        self._hinted: Hinted | None = None
        self._refusal = ""
        self._board, self._heading, self._tools = Board(label="Your puzzle"), Panel(), Panel()
        self._original, self._side = Panel("", "bl-original"), Panel("", "bl-side")
        set_class(self._original, "bl-hidden", scan is None)
        self._columns = box([self._original, self._board, self._side], "bl-columns")
        card = box([self._heading, self._columns, self._tools], "bl-stack", "bl-card", "bl-copy")
        self._room = GuestRoom(card, "Back to your puzzle", self._board)
        super().__init__([card, self._room])
        self._board.on_tap(app.guarded(lambda cell: self._key("cycle", cell)))
        self._board.on_key(app.guarded(self._key))
        self._board.on_edge(app.guarded(lambda edge: self._change(self._copied.tap_edge(edge))))
        for panel in (self._heading, self._side, self._tools):
            panel.on_action(app.guarded(self._press))
        self._show()
        self._board.take_focus()

    @property
    def _copied(self) -> Transcript:
        return self._versions[-1]

    # Mending

    def _key(self, key: str, cell: Cell) -> None:
        if key == "undo":
            self._change(None)
        elif key == "cycle":
            self._change(self._copied.tap(cell, self._kind))
        else:
            self._change(self._copied.put(cell, KEY_SYMBOLS[key], self._kind))

    def _change(self, copied: Transcript | None) -> None:
        """Go on to a new version of the board, or with None back to the one before."""
        if copied:
            self._versions.append(copied)
        elif len(self._versions) > 1:
            self._versions.pop()
        self._hinted, self._refusal = None, ""
        self._show()

    def _press(self, action: str, value: str) -> None:
        self._app.show_error("")
        match action:
            case "cancel":
                self._uses.shut()
            case "undo":
                self._change(None)
            case "rule-3":
                self._change(self._copied.switch_rule_3())
            case "size":
                self._change(Transcript(empty_grid(*as_size(value))))
            case "kind":
                self._kind = "entry" if value == "entry" else "given"
            case _:
                try:
                    getattr(self, f"_on_{action}")()
                except InputError as error:
                    self._refusal = str(error)
        self._show()

    # Using the board

    def _solution(self) -> Grid | None:
        proof = prove(self._copied.puzzle, Deadline(_SECONDS_TO_PROVE))
        return proof.solutions[0] if proof.verdict == "unique" else None

    def _on_hint(self) -> None:
        if self._hinted:
            self._hinted = self._hinted.further()
        elif solution := self._solution():
            self._hinted = Hinted(hint(self._copied.position, solution, symbols=self._symbols))
        else:
            raise InputError(why_unplayable(self._copied.puzzle, self._symbols))

    def _on_explain(self) -> None:
        """The steps start from the player's right entries, or afresh if nothing is left to do."""
        start = self._copied.position
        if solution := self._solution():
            start = start.without(
                cell for cell in self._copied.entries if start[cell] != solution[cell]
            )
        start = self._copied.puzzle if start.is_full else start
        self._hand_over(self._uses.explain(start, self._symbols, self._copied.puzzle))

    def _on_play(self) -> None:
        self._hand_over(self._uses.play(self._copied.puzzle, self._copied.position))

    def _on_edit(self) -> None:
        if self._uses.edit:
            self._hand_over(self._uses.edit(self._copied.puzzle))

    def _hand_over(self, guest: App | None) -> None:
        if guest:
            self._room.show(guest)
        else:
            self._uses.shut()

    def _show(self) -> None:
        copied, from_picture = self._copied, self._scan is not None
        card = hint_card(self._hinted) if self._hinted else Card()
        doubts = () if self._hinted else copied.doubtful  # a hint's own outlines must stand out
        marks = replace(card.marks, breaks=breaks(copied.position), open=copied.doubtful)
        self._board.show(
            copied.position,
            givens=copied.puzzle,
            symbols=self._symbols,
            marks=replace(marks, relied=[*marks.relied, *doubts]),
            numbers=True,
            notes=dict.fromkeys(copied.doubtful, "doubtful"),
        )
        set_class(self._columns, "bl-roomy", copied.position.cols > WIDEST_USUAL_GRID)
        if self._scan:
            from binairo_lab.draw.results.pictures import picture_svg

            doubtful = tuple(sorted(copied.doubtful))
            self._original.html = picture_svg(replace(self._scan, doubtful=doubtful))
        advice = alert(escape(self._refusal)) if self._refusal else card.html()
        self._heading.html = panels.heading(copied, self._scan.notes if self._scan else None)
        self._side.html = panels.side(copied, advice, self._uses.edit is not None)
        self._tools.html = panels.tools(copied, self._kind, from_picture, len(self._versions) > 1)
