"""The symbols as shapes: suns and moons, circles and crosses, or digits."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from binairo_lab.core.places import Cell
from binairo_lab.draw.palettes import Palette
from binairo_lab.draw.shapes import NUMERALS, disc, path, stamped


class Glyph(NamedTuple):
    """A symbol's path data, whether it is coloured in, and its stroke as a given and an entry."""

    shape: str
    solid: bool
    thick: float
    thin: float


_RAYS = (
    "m0-28v-7m0 63v7m-28-35h-7m63 0h7m-15.2-19.8l5-5m-5 44.6l5 5m-44.6-5l-5 5m5-44.6l-5-5m24.8 24.8"
)
GLYPHS = {
    "suns": (
        Glyph(_RAYS + disc(18), True, 6.5, 3),
        Glyph("m-3-29a29.5 29.5 0 1 0 31 34 23 23 0 0 1-31-34z", True, 6.5, 3),
    ),
    "circles": (Glyph(disc(26), False, 11, 5), Glyph("m-23-23l46 46m0-46l-46 46", False, 11, 5)),
    "digits": (Glyph(NUMERALS["0"], False, 11, 5), Glyph(NUMERALS["1"], False, 11, 5)),
}


def glyphs(symbol: int, cells: Iterable[Cell], symbols: str, colours: Palette, given: bool) -> str:
    """One symbol in each of some cells: thick if given, thin if not."""
    glyph = GLYPHS[symbols][symbol]
    ink, fill, pale = (
        (colours.one_ink, colours.one_fill, colours.one_pale)
        if symbol
        else (colours.zero_ink, colours.zero_fill, colours.zero_pale)
    )
    return path(
        stamped(glyph.shape, cells),
        fill=(fill if given else pale) if glyph.solid else "none",
        stroke=ink,
        stroke_width=glyph.thick if given else glyph.thin,
    )


def both_glyphs(cells: Mapping[Cell, int], symbols: str, colours: Palette, given: bool) -> str:
    """Each cell's own symbol."""
    return "".join(
        glyphs(symbol, [cell for cell in cells if cells[cell] == symbol], symbols, colours, given)
        for symbol in (0, 1)
    )
