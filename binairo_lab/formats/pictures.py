"""A picture where a file of puzzles is taken. Its doubts become the puzzle's note."""

import re

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import cell_name
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.options import Options

_START = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_MARKS = {"suns": ("s", "m"), "circles": ("o", "x"), "digits": ("0", "1")}


def is_picture(head: bytes) -> bool:
    """Whether a file starts as a PNG, a JPEG or a WebP does."""
    return bool(_START.match(head))


def read_picture(data: bytes, options: Options) -> Entry:
    from binairo_lab.pictures.scanning import scan  # slow to load

    was_told = options.distinct == options.distinct_with_signs
    found = scan(data, options.distinct if was_told else None)
    options.check(found.puzzle.rows, found.puzzle.cols)
    position = None if found.position == found.puzzle else found.position
    note = found.cautions() or None
    marks = _MARKS[found.own_symbols] if found.own_symbols else _by_example(found.position)
    return Entry(found.puzzle, note=note, position=position, marks=marks)


def _by_example(position: Grid) -> tuple[str, str]:
    """Marks that have no name, such as coloured tiles, told by the first cell that holds each."""
    first = {position[cell]: cell for cell in reversed(position.filled())}
    zero, one = (
        f"the symbol in {cell_name(first[symbol])}" if symbol in first else "the other symbol"
        for symbol in (0, 1)
    )
    return zero, one
