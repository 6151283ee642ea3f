"""The page itself: its data, the board's own scripts and styles, and the user's title."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from binairo_lab.core.drawn import Drawn
from binairo_lab.core.errors import InputError, one_of, switch
from binairo_lab.core.grid import Grid
from binairo_lab.core.symbols import SYMBOL_SETS, words_for
from binairo_lab.core.writing import writable, write_whole
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.bundles import Bundle, boards_bundle, bundle
from binairo_lab.draw.printing.user_text import checked_text
from binairo_lab.teaching.selection import Selection
from binairo_lab.web.cards import PageData
from binairo_lab.web.contents import page_data, tasks_of
from binairo_lab.widgets.assets import shared_css, static
from binairo_lab.words.book import USUAL_NAME
from binairo_lab.words.phrases import counted


@dataclass(frozen=True, repr=False)
class Page(Drawn):
    """A page for the web: its `html`, and its `puzzles` as numbered.

    `seed` makes it again, and is None for your own puzzles.
    """

    title: str
    puzzles: tuple[Grid, ...]
    symbols: str
    seed: int | None
    html: str

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the page. If that fails, a file that was there is left as it was."""
        return write_whole(html_file(path), self.html.encode())

    def __str__(self) -> str:
        puzzles, kilobytes = counted(len(self.puzzles), "puzzle"), len(self.html.encode()) / 1000
        seed = "" if self.seed is None else f", from seed {self.seed}"
        return f"{puzzles} in {kilobytes:,.0f} KB{seed}"

    def __repr__(self) -> str:
        return f"<Page: {self}>"


def html_file(path: object) -> Path:
    """The file that a user named for a page. Its suffix guards their other files from a slip."""
    file = writable(path)
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError("the name of a page must end in .html.", str(path) or repr(path))
    return file


def make_page(
    selection: Selection,
    tell: Callable[[str], None],
    *,
    title: object,
    symbols: object,
    solutions: object,
) -> Page:
    """The page for a selection. `tell` takes the messages that do not stop the work."""
    usual = USUAL_NAME + " drills" * bool(selection.techniques)
    heading = checked_text("title", title, letters=200, lines=3) or usual
    shapes, answered = one_of("symbols", symbols, SYMBOL_SETS), switch("solutions", solutions)
    tasks = tasks_of(selection, shapes, tell)
    zero, one = words_for(shapes).singular
    html = Template(_own("page.html").lstrip()).substitute(
        title=escape(heading),
        zero=zero,
        one=one,
        style=shared_css() + static("board.css", "game.css", "teaching.css") + _own("page.css"),
        data=_inert_json(page_data(tasks, shapes, answered, selection.time_limit)),
        script=static("dom.js", "guards.js", "board_view.js")
        + _own("breaks.js", "picture.js", "play.js", "advice.js", "storage.js", "page.js"),
    )
    return Page(heading, tuple(task.puzzle for task in tasks), shapes, selection.seed, html)


def _own(*names: str) -> str:
    folder = files("binairo_lab.web") / "static"
    return "".join(f"\n{(folder / name).read_text(encoding='utf-8')}" for name in names)


def _inert_json(data: PageData) -> str:
    """JSON that cannot end the element that it stands in."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("</", "<\\/")


@bundle.register
def _(page: Page) -> Bundle:
    """The page itself, to play. Where scripts may not run, its first puzzles."""
    boards = [board_svg(each, symbols=page.symbols) for each in page.puzzles[:3]]
    data, metadata = boards_bundle(page, boards, f"A page of {page}.", title=page.title)
    data["text/html"] = (
        f'<iframe title="{escape(page.title)}" sandbox="allow-scripts" '
        f'style="width:100%;height:620px;border:0" srcdoc="{escape(page.html)}"></iframe>'
    )
    return data, metadata
