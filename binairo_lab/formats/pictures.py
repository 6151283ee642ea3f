"""A picture where a file of puzzles is taken. Its doubts become the puzzle's note."""

import re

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
    return Entry(found.puzzle, note=note, position=position, marks=_MARKS[found.symbols])
