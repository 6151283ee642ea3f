"""Game IDs of Unruly, from Simon Tatham's Portable Puzzle Collection, in and out.

An ID is `WxH:cells`, width first, with a `u` after the size when rule 3 holds. Each letter skips
some empty cells and places a symbol, and the last one places a 0 just past the grid.
"""

import re

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.sizes import check_size

GAME_ID = re.compile(r"(?:https?://\S*#)?([0-9]{1,4})x([0-9]{1,4})(u?)(?:d[a-z])?(?::|%3A)(\S+)")
SMALLEST_SIDE = 6
"""Unruly itself opens no smaller grid, though an ID can hold one."""

_LONGEST_SKIP = 25


def from_unruly(game_id: re.Match[str]) -> Grid:
    """The grid of an ID that `GAME_ID` matched."""
    cols, rows, letters = int(game_id[1]), int(game_id[2]), game_id[4]
    check_size(rows, cols)
    if stray := re.search("[^a-zA-Z]", letters):
        raise InputError(f"an Unruly ID has only letters after its colon, not {quoted(stray[0])}.")
    cells = "".join(map(_cells_of, letters))
    if len(cells) != rows * cols + 1 or cells[-1] == EMPTY:
        raise InputError(
            f"the Unruly ID {quoted(game_id[0])} does not end just past its {rows * cols} cells: "
            "a letter is wrong, missing or extra. Copy it again."
        )
    return Grid(rows, cols, cells[:-1], distinct=bool(game_id[3]))


def to_unruly(grid: Grid) -> str:
    if grid.signs:
        raise InputError(
            "an Unruly ID cannot hold signs, and this puzzle has some. Write it as text or a code."
        )
    letters = []
    for gap, symbol in re.findall(r"(\.*)([01])", grid.cells + "0"):
        skips, rest = divmod(len(gap), _LONGEST_SKIP)
        run = "z" * skips + chr(ord("a") + rest)
        letters.append(run.upper() if symbol == "1" else run)
    return f"{grid.cols}x{grid.rows}{'u' if grid.distinct else ''}:{''.join(letters)}"


def _cells_of(letter: str) -> str:
    skip = ord(letter.lower()) - ord("a")
    return EMPTY * skip + ("" if skip == _LONGEST_SKIP else "01"[letter.isupper()])
