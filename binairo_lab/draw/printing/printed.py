"""A finished PDF, and how it and its pages appear in a notebook."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from binairo_lab.core.drawn import Drawn
from binairo_lab.core.errors import InputError, whole_number
from binairo_lab.core.grid import Grid
from binairo_lab.core.writing import writable, write_whole
from binairo_lab.draw.bundles import Bundle, bundle, raster_bundle
from binairo_lab.draw.printing.typesetting import count_pages, pages_png
from binairo_lab.teaching.example import WorkedExample
from binairo_lab.words.phrases import counted

_ACROSS = 4
_PAGE_PIXELS = {1: 620, 2: 430}
_THUMBNAIL_PIXELS = 215
_SHARPNESS = 1.5


@dataclass(frozen=True, repr=False)
class Book(Drawn):
    """A book or a worksheet: its `pdf`, its `puzzles` as numbered, and the `techniques` it teaches.

    `seed` makes it again, and is None for your own puzzles. A worksheet has no worked `example`.
    """

    title: str
    puzzles: tuple[Grid, ...]
    techniques: tuple[str, ...]
    example: WorkedExample | None
    seed: int | None
    pdf: bytes

    @property
    def pages(self) -> int:
        return count_pages(self.pdf)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the PDF. If that fails, a file that was there is left as it was."""
        return write_whole(pdf_file(path), self.pdf)

    def preview(self, *pages: int) -> "Preview":
        """Some pages, counted from 1, as a picture for a notebook. By default, a sample."""
        last = self.pages
        numbers = [whole_number("page", page, least=1) for page in pages] or _sample(last)
        if max(numbers) > last:
            raise InputError(f"there is no page {max(numbers)}: the last is {last}.")
        return Preview(self, tuple(numbers))

    def __str__(self) -> str:
        seed = "" if self.seed is None else f", from seed {self.seed}"
        return f"{counted(len(self.puzzles), 'puzzle')} on {counted(self.pages, 'page')}{seed}"

    def __repr__(self) -> str:
        return f"<Book: {self}>"


@dataclass(frozen=True, repr=False)
class Preview(Drawn):
    """The pages of a `book` that have these `numbers`."""

    book: Book
    numbers: tuple[int, ...]

    def __repr__(self) -> str:
        return f"<Preview of {len(self.numbers)} of {self.book.pages} pages>"


def pdf_file(path: object) -> Path:
    """The file that a user named for a PDF. Its suffix guards their other files from a slip."""
    file = writable(path)
    if file.suffix.lower() != ".pdf":
        raise InputError("the name of a PDF file must end in .pdf.", str(path) or repr(path))
    return file


def _sample(pages: int) -> list[int]:
    """Two rows at most: the front pages, a page from further on, and the last."""
    if pages <= 2 * _ACROSS:
        return list(range(1, pages + 1))
    front = range(1, 2 * _ACROSS - 1)
    return [*front, (front.stop + pages) // 2, pages]


def _pages_bundle(shown: object, pdf: bytes, numbers: Sequence[int]) -> Bundle:
    across = min(_ACROSS, len(numbers))
    width = across * _PAGE_PIXELS.get(across, _THUMBNAIL_PIXELS)
    return raster_bundle(shown, pages_png(pdf, numbers, across, width * _SHARPNESS), width)


@bundle.register
def _(book: Book) -> Bundle:
    return _pages_bundle(book, book.pdf, book.preview().numbers)


@bundle.register
def _(preview: Preview) -> Bundle:
    return _pages_bundle(preview, preview.book.pdf, preview.numbers)
