"""The setter's desk: diagnose, edit, make to order, and find duplicates."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from binairo_lab.api.reading import (
    FilePath,
    GridLike,
    as_grid,
    collection,
    parse_entry,
    path_if_file,
    readable,
)
from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from binairo_lab.core.errors import seconds
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.sizes import SizeLike, as_size
from binairo_lab.core.symbols import words_for
from binairo_lab.formats.printed import read_answer
from binairo_lab.generator.designing import make_to_order
from binairo_lab.generator.designs import checked_design
from binairo_lab.generator.puzzles import settled_seed
from binairo_lab.setter.duplication import Duplicates, find_duplicates

if TYPE_CHECKING:
    from binairo_lab.setter.diagnosis import Diagnosis
    from binairo_lab.widgets.editor.app import Editor

_BLANK_SIDE = 8


def diagnose(
    puzzle: GridLike | Path,
    *,
    solution: GridLike | Path | None = None,
    symbols: str = "suns",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> "Diagnosis":
    """Why a puzzle has its verdict, and what would mend it. A sign counts as a clue, like a given.

    With no solution: `.clash`, `.flip` and `.remove`. With several: `.count`, `.open`, `.flip` and
    `.add`. With one: `.redundant`. `.repaired` has one solution, or is None if the puzzle needs no
    repair. `solution` is the printed answer, unless that comes with the puzzle: it is checked, and
    the repair leads to it. When the time limit ends a search, the best found is given and
    `.proved` is False.
    """
    from binairo_lab.setter import diagnosing

    words_for(symbols)  # refuses an unknown set
    grid, printed = _with_answer(puzzle, solution)
    found = diagnosing.diagnose(grid, printed, Deadline(seconds(time_limit)))
    return replace(found, symbols=symbols)


def edit(
    puzzle: GridLike | Path | None = None,
    *,
    solution: GridLike | Path | None = None,
    size: SizeLike | None = None,
    symbols: str = "suns",
    time_limit: float = 10,
) -> "Editor":
    """A widget to click or paste clues into. The verdict, labels and diagnosis follow each change.

    It opens on a puzzle, or on a blank grid of `size` (8 by default). `solution` is the printed
    answer. `time_limit` is for each search. The widget's `.puzzle` is the grid as it stands, and
    `.repair()`, `.strip()`, `.ease(level)` and `.undo()` do what its buttons do.
    """
    from binairo_lab.widgets.editor.app import Editor

    words_for(symbols)
    if puzzle is None:
        puzzle = empty_grid(*as_size(_BLANK_SIDE if size is None else size))
    grid, printed = _with_answer(puzzle, solution, size)
    return Editor(grid, printed, symbols=symbols, time_limit=seconds(time_limit))


def design(
    level: str | None = None,
    *,
    book: str | None = None,
    size: SizeLike | None = None,
    symmetry: str | None = None,
    givens: int | None = None,
    solution: GridLike | None = None,
    seed: int | None = None,
    distinct: bool | None = None,
    signs: bool = False,
) -> Grid:
    """A puzzle to order, of exactly a `level` (`normal` by default) or `book` label.

    `symmetry` is the pattern of the clues: `half-turn`, `quarter-turn`, `mirror` or
    `two-mirrors`. `givens` is the number of givens, and `solution` the full grid that they lead to.
    `signs` puts = and x between cells too, and rule 3 is then off unless `distinct` is True.
    CP-SAT proves the puzzle unique. An order that is not met raises InputError within 10 seconds.
    """
    wanted = checked_design(
        level,
        book=book,
        size=size,
        distinct=distinct,
        signs=signs,
        symmetry=symmetry,
        givens=givens,
        solution=None if solution is None else as_grid(solution),
    )
    return make_to_order(wanted, settled_seed(seed))


def duplicates(puzzles: Iterable[GridLike] | FilePath) -> Duplicates:
    """The groups of puzzles, in a collection or a file, that are the same up to symmetry.

    Each group is a tuple of indexes into the collection. Two puzzles are the same if a turn, a
    mirror or a swap of the symbols makes one into the other.
    """
    return find_duplicates(entry.grid for entry in readable(collection(puzzles)))


def _with_answer(
    puzzle: GridLike | Path, solution: GridLike | Path | None, size: SizeLike | None = None
) -> tuple[Grid, Grid | None]:
    """The puzzle, and the printed answer that was passed or else came with it."""
    (entry,) = readable([parse_entry(path_if_file(puzzle), size=size)])
    if solution is None:
        return entry.grid, entry.solution
    return entry.grid, read_answer(path_if_file(solution), entry.grid)
