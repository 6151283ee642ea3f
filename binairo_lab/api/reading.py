"""Puzzles from text, files and tables, and back to text."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from binairo_lab.core.codes import looks_like_code
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import TWINS_SUFFIX, Grid, grid_from_code
from binairo_lab.core.sizes import SizeLike
from binairo_lab.formats.entry import Entry

GridLike = Any


def parse_entry(
    source: GridLike,
    *,
    size: SizeLike | None = None,
    empty: str | None = None,
    distinct: bool = True,
) -> Entry:
    if isinstance(source, Grid):
        return Entry(source)
    text = str(source).strip()
    if looks_like_code(text):
        return Entry(grid_from_code(text))
    rows = text.removesuffix(TWINS_SUFFIX).replace("/", " ").split() or [""]
    distinct = distinct and not text.endswith(TWINS_SUFFIX)
    return Entry(Grid(len(rows), len(rows[0]), "".join(rows), distinct=distinct))


def parse(
    source: GridLike,
    *,
    size: SizeLike | None = None,
    empty: str | None = None,
    distinct: bool = True,
) -> Grid:
    return parse_entry(source, size=size, empty=empty, distinct=distinct).grid


def as_grid(source: GridLike) -> Grid:
    return source if isinstance(source, Grid) else parse(source)


def entries(
    path: str | os.PathLike[str],
    *,
    size: SizeLike | None = None,
    empty: str | None = None,
    distinct: bool = True,
) -> Iterator[Entry | InputError]:
    for number, line in enumerate(Path(path).read_text().splitlines(), 1):
        try:
            yield Entry(parse(line, distinct=distinct), str(path), number)
        except InputError as error:
            yield InputError(error.reason, str(path), number)


def read(
    path: str | os.PathLike[str],
    *,
    size: SizeLike | None = None,
    empty: str | None = None,
    distinct: bool = True,
) -> list[Grid]:
    grids = []
    for outcome in entries(path, size=size, empty=empty, distinct=distinct):
        if isinstance(outcome, InputError):
            raise outcome
        grids.append(outcome.grid)
    return grids


def convert(puzzles: GridLike, *, to: str = "text") -> str:
    grid = as_grid(puzzles)
    return grid.code if to == "code" else str(grid)
