"""The key to the marks that a step puts on a board."""

from binairo_lab.core.places import Line
from binairo_lab.draw.marks import Marks, under_symbols
from binairo_lab.draw.palettes import palette_for
from binairo_lab.draw.shapes import CELL, document, placed, size_of
from binairo_lab.draw.text import LETTER_WIDTH, LINE_HEIGHT, in_font, wrapped

_ENTRIES = {
    "lines": ("where to look", Marks(lines=[Line("row", 0)])),
    "relied": ("relied on", Marks(relied=[(0, 0)])),
    "filled": ("filled by this step", Marks(filled=[(0, 0)])),
}
"""For each field of `Marks`, its meaning and a sample."""


def key_entries(marks: Marks) -> list[tuple[str, str]]:
    """The name and the meaning of each kind of mark that is in use."""
    return [(name, words) for name, (words, _) in _ENTRIES.items() if getattr(marks, name)]


def with_key(picture: str, marks: Marks, palette: str) -> str:
    """A picture with the key to its marks in a line under it."""
    colours, (width, height) = palette_for(palette), size_of(picture)
    key, x, y = "", 0.0, height + 6
    for name, words in key_entries(marks):
        sample = under_symbols(_ENTRIES[name][1], (1, 1), colours)
        swatch = document(sample, (-5, -5, CELL + 10, CELL + 10), LINE_HEIGHT / (CELL + 10), words)
        key += placed(swatch, x, y) + wrapped(words, x + LINE_HEIGHT + 4, y, width=1000)[0]
        x += LINE_HEIGHT + 8 + len(words) * LETTER_WIDTH
    view = (0, 0, max(width, x), y + LINE_HEIGHT)
    return document(picture + in_font(key, colours.muted), view, 1, "A step, with its key")
