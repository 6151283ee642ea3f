"""A picture beside its reading, which taps mend, and then Hint, Explain and Play on from here."""

from collections.abc import Callable
from dataclasses import replace
from html import escape

import ipywidgets

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.places import Cell
from binairo_lab.core.sizes import as_size
from binairo_lab.game.advice import Hinted
from binairo_lab.game.transcript import Kind, Transcript, transcript_of
from binairo_lab.prover.proof import prove
from binairo_lab.teaching.hints import hint
from binairo_lab.widgets.advice import Card, hint_card
from binairo_lab.widgets.app import App
from binairo_lab.widgets.board import KEY_SYMBOLS, Board
from binairo_lab.widgets.boxes import box, set_class
from binairo_lab.widgets.guests import GuestRoom
from binairo_lab.widgets.intake import panels
from binairo_lab.widgets.intake.receiver import Receiver
from binairo_lab.widgets.panel import Panel
from binairo_lab.widgets.refusal import why_unplayable

_SECONDS_TO_PROVE = 10


class Intake(ipywidgets.Box):
    """Goes first in an app's body, and takes the place of the rest while it is open.

    It opens when a picture comes, or by `open_blank`. Explain and Play show a stepper or a game
    here, unless the app has its own `explain(position)` or `play(puzzle, position)`. With
    `edit(puzzle)` there is a button for that too. `opened` is told whenever it opens.
    """

    def __init__(
        self,
        app: App,
        *,
        explain: Callable[[Grid], object] | None = None,
        play: Callable[[Grid, Grid], object] | None = None,
        edit: Callable[[Grid], object] | None = None,
        opened: Callable[[], object] = lambda: None,
    ) -> None:
        self._app, self._opened = app, opened
        self._explain, self._play, self._edit = explain, play, edit
        self._versions = [Transcript(empty_grid(6, 6))]
        self._kind: Kind | None = None
        self._hinted: Hinted | None = None
        self._symbols, self._notes, self._refusal = "suns", "", ""
        self._receiver, self._board = Receiver(app.guarded(self._read)), Board(label="Your puzzle")
        self._heading, self._tools = Panel(), Panel()
        self._original, self._side = Panel("", "bl-original"), Panel("", "bl-side")
        columns = box([self._original, self._board, self._side], "bl-columns")
        self._copy = box([self._heading, columns, self._tools], "bl-stack", "bl-card", "bl-copy")
        self._copy.add_class("bl-hidden")
        self._room = GuestRoom(self._copy, "Back to your puzzle", self._board)
        super().__init__([self._receiver, self._copy, self._room])
        self.add_class("bl-intake")
        self._board.on_tap(app.guarded(lambda cell: self._key("cycle", cell)))
        self._board.on_key(app.guarded(self._key))
        self._board.on_edge(app.guarded(lambda edge: self._change(self._copied.tap_edge(edge))))
        for panel in (self._heading, self._side, self._tools):
            panel.on_action(app.guarded(self._press))

    @property
    def _copied(self) -> Transcript:
        return self._versions[-1]

    def open_blank(self, symbols: str) -> None:
        """Offer an empty board to tap a puzzle into."""
        self._kind = "given"
        self._open(Transcript(empty_grid(6, 6)), symbols)

    def _read(self, picture: bytes) -> None:
        from binairo_lab.draw.scans import picture_svg  # OpenCV is slow to load
        from binairo_lab.pictures.scanning import scan

        found = scan(picture)
        self._kind = None
        copied = transcript_of(found.puzzle, found.position, found.doubtful)
        self._open(copied, found.symbols, picture_svg(found), " ".join(found.notes))

    def _open(self, copied: Transcript, symbols: str, picture: str = "", notes: str = "") -> None:
        self._opened()
        self._app.show_error("")
        self._versions, self._symbols, self._notes = [], symbols, notes
        self._original.html = picture
        set_class(self._original, "bl-hidden", not picture)
        self._change(copied)
        self.add_class("bl-open")
        self._room.show(None)

    def _shut(self) -> None:
        self.remove_class("bl-open")
        self._copy.add_class("bl-hidden")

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
                self._shut()
            case "undo":
                self._change(None)
            case "rule_3":
                self._change(self._copied.switch_rule_3())
            case "size":
                self._change(Transcript(empty_grid(*as_size(value))))
            case "kind":
                self._kind = "entry" if value == "entry" else "given"
            case _ if "bl-open" in self._dom_classes:  # or it is the second half of a double click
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
        from binairo_lab.widgets.stepper import Stepper

        start = self._copied.position
        if solution := self._solution():
            start = start.without(
                cell for cell in self._copied.entries if start[cell] != solution[cell]
            )
        start = self._copied.puzzle if start.is_full else start
        if self._explain:
            self._explain(start)
            self._shut()
        else:
            self._room.show(Stepper(start, symbols=self._symbols))

    def _on_play(self) -> None:
        from binairo_lab.widgets.game.app import BinairoGame

        puzzle, position = self._copied.puzzle, self._copied.position
        if self._play:
            self._play(puzzle, position)
            self._shut()
        else:
            self._room.show(BinairoGame(puzzle, position))

    def _on_edit(self) -> None:
        if self._edit:
            self._edit(self._copied.puzzle)
            self._shut()

    def _show(self) -> None:
        copied, from_picture = self._copied, bool(self._original.html)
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
        refusal = f'<p class="bl-error" role="alert">{escape(self._refusal)}</p>'
        advice = refusal if self._refusal else card.html()
        self._heading.html = panels.heading(copied, from_picture, self._notes)
        self._side.html = panels.side(copied, advice, self._edit is not None)
        self._tools.html = panels.tools(copied, self._kind, from_picture, len(self._versions) > 1)
