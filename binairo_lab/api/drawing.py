"""A grid as a picture."""

from binairo_lab.api.reading import as_grid
from binairo_lab.core.breaks import breaks
from binairo_lab.core.errors import InputError, one_of, switch
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import cell_name
from binairo_lab.core.signs import sign_name
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.marks import Marks


def svg(
    grid: Grid | str,
    *,
    symbols: str = "suns",
    givens: Grid | str | None = None,
    palette: str = "light",
    numbers: bool = False,
) -> str:
    """A grid as an SVG document, with any rule breaks marked.

    `symbols` is `suns`, `circles` or `digits`, and `palette` is `light`, `dark` or `print`.
    Pass the puzzle as `givens` to draw the other filled cells as entries. `numbers` adds row and
    column numbers.
    """
    position = as_grid(grid)
    puzzle = position if givens is None else as_grid(givens)
    check_fit(puzzle, position)
    position = position.with_signs(puzzle.signs)
    return board_svg(
        position,
        givens=puzzle,
        symbols=symbols,
        palette=one_of("palette", palette, ("light", "dark", "print")),
        marks=Marks(breaks=breaks(position)),
        numbers=switch("numbers", numbers),
    )


def check_fit(puzzle: Grid, position: Grid) -> None:
    """Refuse a position that does not hold all of a puzzle's givens, or turns one of its signs."""
    if (puzzle.rows, puzzle.cols) != (position.rows, position.cols):
        raise InputError(
            f"the givens are {puzzle.rows}x{puzzle.cols}, "
            f"and the grid is {position.rows}x{position.cols}."
        )
    for cell, symbol in puzzle.filled().items():
        if position[cell] != symbol:
            raise InputError(f"the grid lacks the given {symbol} at {cell_name(cell)}.")
    for edge, sign in position.signs.items():
        if puzzle.signs.get(edge, sign) != sign:
            raise InputError(
                f"the position has the sign {sign_name(edge, sign)}, and the puzzle does not."
            )
