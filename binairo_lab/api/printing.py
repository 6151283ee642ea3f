"""Books, worksheets and worked examples."""

import os
import warnings
from collections.abc import Iterable, Iterator

from binairo_lab.api.print_jobs import Job, Wish, finished_example
from binairo_lab.api.reading import FilePath, GridLike, as_grid, collection
from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT
from binairo_lab.core.errors import InputError, one_of, quoted
from binairo_lab.core.sizes import SizeLike
from binairo_lab.draw.printing.printed import Book
from binairo_lab.formats.entry import Outcome
from binairo_lab.solver.labels import ORDERS
from binairo_lab.teaching.example import WorkedExample


def book(
    puzzles: FilePath | GridLike | Iterable[GridLike] | None = None,
    *,
    out: FilePath | None = None,
    book: str | Iterable[str] | None = None,
    level: str | Iterable[str] | None = None,
    drills: str | Iterable[str] | None = None,
    size: SizeLike | None = None,
    count: int | None = None,
    seed: int | None = None,
    title: str | None = None,
    paper: str = "a4",
    symbols: str = "circles",
    solutions: bool = True,
    distinct: bool = True,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Book:
    """A puzzle book or a worksheet as a PDF, written to `out` if that is given.

    Choose one of these to print. Each list may also be text with commas.

    - `book`: labels on the book's scale, by default `easy,medium,hard`.
    - `level`: levels on the game's scale.
    - `drills`: techniques, for a worksheet with an answer key.
    - `puzzles`: your own, as a file, text or a list. Each must have exactly one solution.

    `count` is for each label (12 by default) or technique (6). The same `seed` gives the same book.
    `paper` is `a4` or `letter`, and `solutions=False` leaves the answers out.
    """
    job = Job.checked(out, title, paper, symbols, time_limit, tell=(told := list[str]()).append)
    wish = Wish(book, level, drills, size, count, seed, distinct, solutions)
    printed = job.book(wish, None if puzzles is None else _outcomes(puzzles, size, distinct))
    for message in told:
        warnings.warn(message, stacklevel=2)
    return printed


def worked_example(
    puzzle: GridLike,
    *,
    order: str = "book",
    symbols: str = "circles",
    out: FilePath | None = None,
    title: str | None = None,
    paper: str = "a4",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> WorkedExample:
    """A puzzle solved as a puzzle book shows it: the first use of each rule, then the solved grid.

    `order` is `book` for rules A to D, or `game` for the rungs. The result draws itself in a
    notebook. With `out` it is also written as a PDF, under a `title`, on `a4` or `letter` paper.
    """
    job = Job.checked(out, title, paper, symbols, time_limit, tell=(told := list[str]()).append)
    example = finished_example(as_grid(puzzle), one_of("order", order, ORDERS), job)
    if out is not None:
        job.examples([example])
    for message in told:
        warnings.warn(message, stacklevel=2)
    return example


def _outcomes(puzzles: object, size: SizeLike | None, distinct: bool) -> Iterator[Outcome]:
    """The puzzles that were given, or those of the file that was named."""
    if isinstance(puzzles, str | os.PathLike) and str(puzzles).lower().endswith(".pdf"):
        raise InputError(
            f"the first argument is for puzzles of your own. Write out={quoted(str(puzzles))}."
        )
    return collection(puzzles, size=size, distinct=distinct)
