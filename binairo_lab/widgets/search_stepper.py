"""A search, one node at a time: the board beside the tree."""

import os
from html import escape
from pathlib import Path

from binairo_lab.core.errors import InputError, switch, whole_number
from binairo_lab.core.symbols import words_for
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.frames import node_frame
from binairo_lab.draw.saving import save_svg_as
from binairo_lab.draw.sheet import captioned
from binairo_lab.draw.steps import beside
from binairo_lab.draw.technique_bars import depth_bars_svg
from binairo_lab.draw.trees import TreePicture
from binairo_lab.solver.bench import SearchTree
from binairo_lab.solver.outline import outline
from binairo_lab.widgets.app import App
from binairo_lab.widgets.board import Board
from binairo_lab.widgets.boxes import box
from binairo_lab.widgets.panel import Panel
from binairo_lab.widgets.step_panels import words_html
from binairo_lab.widgets.timeline import BOARD_KEYS, Timeline

_KEY = (
    '<p class="bl-key"><span class="bl-key-relied">The choice</span>'
    '<span class="bl-key-filled">What it forced</span></p>'
)


class SearchStepper(App):
    """Walks a search. `at` is 0 at the root; set it to move. Folded subtrees are passed over."""

    def __init__(self, tree: SearchTree, symbols: str = "suns") -> None:
        words_for(symbols)
        self._tree, self._symbols, self._branches, self._at = tree, symbols, outline(tree), 0
        if not self._branches:
            raise InputError("the time limit ended this search before its first node.")
        super().__init__("bl-teaching", "bl-stepper", "bl-search")
        self._drawing = TreePicture(self._branches[0])
        self._timeline, self._board = Timeline(), Board(label="Search", read_only=True)
        self._side = Panel("", "bl-side")
        self.set_body(self._timeline, box([self._board, self._side], "bl-columns"))
        self._timeline.strip = depth_bars_svg([each.node.depth for each in self._branches])
        self._timeline.last = len(self._branches) - 1
        self._timeline.on_move(self.guarded(self._move))
        self._timeline.on_slide(self.guarded(self._go))
        self._board.on_key(self.guarded(lambda key, _: self._move(BOARD_KEYS.get(key, ""))))
        self._go(0)

    @property
    def at(self) -> int:
        return self._at

    @at.setter
    def at(self, at: int) -> None:
        with self.lock:
            self._go(whole_number("step", at))

    def save(self, path: str | os.PathLike[str], *, board_only: bool = False) -> Path:
        """Save what is on show, or only its position."""
        board = board_svg(self._frame.position, givens=self._tree.puzzle, symbols=self._symbols)
        return save_svg_as(board if switch("board_only", board_only) else self.picture(), path)

    def picture(self) -> str:
        frame, tree = self._frame, self._drawing.svg(self._branches[self._at])
        title = f"{frame.place}. {frame.title}"
        return captioned([beside(self._board.picture(), tree)], frame.text, title=title)

    def _move(self, move: str) -> None:
        places = {
            "first": 0,
            "back": self._at - 1,
            "next": self._at + 1,
            "last": len(self._branches),
        }
        self._go(places.get(move, self._at))

    def _go(self, at: int) -> None:
        self._at = max(0, min(at, len(self._branches) - 1))
        branch, puzzle = self._branches[self._at], self._tree.puzzle
        self._frame = frame = node_frame(self._tree, branch, self._symbols)
        self._board.show(
            frame.position, givens=puzzle, symbols=self._symbols, marks=frame.marks, numbers=True
        )
        self._side.html = (
            f"{words_html(frame.place, frame.title, frame.text)}{_KEY}"
            f'<div class="bl-tree">{self._drawing.svg(branch, "theme")}</div>'
            f'<p class="bl-place">{escape(self._drawing.key)}</p>'
        )
        with self._timeline.hold_sync():
            self._timeline.at, self._timeline.place = self._at, frame.place
