"""A printed answer that is given apart from its puzzle."""

import os
from collections.abc import Iterator

from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.formats.entry import Outcome, only
from binairo_lab.formats.files import read_file
from binairo_lab.formats.options import Options
from binairo_lab.formats.values import read_value


def answer_options(puzzle: Grid) -> Options:
    """No digit or letter is an empty cell, and flat text takes the puzzle's shape if it can."""
    return Options(empty=EMPTY, distinct=puzzle.distinct, hint=(puzzle.rows, puzzle.cols))


def read_answer(source: object, puzzle: Grid) -> Grid:
    """The grid in a value or a file, whether or not it is a right answer."""
    options = answer_options(puzzle)
    outcomes: Iterator[Outcome] = (
        read_file(source, options)
        if isinstance(source, os.PathLike)
        else read_value(source, options)
    )
    try:
        entry = only(outcomes)
    except InputError as error:
        raise unreadable(error) from None
    if entry is None:
        raise unreadable(InputError("it holds no grid."))
    return entry.solution or entry.grid


def unreadable(error: InputError) -> InputError:
    """The error, saying that it is about the answer and not the puzzle."""
    return InputError(f"the printed answer cannot be read: {error.reason}", error.file, error.line)
