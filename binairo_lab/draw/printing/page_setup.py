"""How a document is to look: its paper, its user's words, and the parts that it leaves out."""

from binairo_lab.core.errors import (
    InputError,
    listed,
    one_of,
    one_or_many,
    some_of,
    switch,
    whole_number,
)
from binairo_lab.core.symbols import SYMBOL_SETS
from binairo_lab.draw.printing.layout import PER_PAGE, TO_WRITE_IN, Style
from binairo_lab.draw.printing.paper import checked_paper
from binairo_lab.draw.printing.user_text import checked_text
from binairo_lab.words.book import USUAL_NAME

PARTS = ("cover", "rules", "example", "codes", "labels", "seed")
"""What may be left out."""


class PageSetup:
    """A user's options, checked at once. `title` is None where a document's own will do."""

    def __init__(
        self,
        *,
        paper: object = "a4",
        gutter: object = None,
        per_page: object = None,
        leave_out: object = None,
        black: object = False,
        symbols: object = "circles",
        solutions: object = True,
        title: object = None,
        author: object = None,
        imprint: object = None,
        name: object = None,
    ) -> None:
        self.paper = checked_paper(paper, gutter)
        self.per_page = None if per_page is None else whole_number("number to a page", per_page)
        if self.per_page not in (None, *PER_PAGE):
            choices = listed([str(each) for each in PER_PAGE], "or")
            raise InputError(f"a page takes {choices} puzzles, not {self.per_page}.")
        self._left_out: set[str] = set()
        for parts in [] if leave_out is None else one_or_many(leave_out):
            self._left_out.update(some_of("part to leave out", parts, PARTS))
        self.black, self.solutions = switch("black", black), switch("solutions", solutions)
        self.symbols = one_of("symbols", symbols, SYMBOL_SETS)
        self.title = checked_text("title", title, letters=200, lines=3)
        self.author = checked_text("author", author, letters=200, lines=3) or ""
        self.imprint = checked_text("imprint", imprint, letters=2000, lines=30) or ""
        self.name = checked_text("name", name, letters=30, lines=1) or USUAL_NAME

    def has(self, part: str) -> bool:
        """Whether one of `PARTS` is to be printed."""
        return part not in self._left_out

    @property
    def puzzle_style(self) -> Style:
        return TO_WRITE_IN.with_per_page(self.per_page)._replace(codes=self.has("codes"))
