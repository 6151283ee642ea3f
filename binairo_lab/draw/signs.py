"""Signs as shapes, each on a small disc across the edge between its two cells."""

from collections.abc import Collection, Iterable, Mapping

from binairo_lab.core.signs import DIFFER, SAME, Edge
from binairo_lab.draw.palettes import PRINT, Palette
from binairo_lab.draw.shapes import centre, disc, path

_SHAPES = {SAME: "m-9-5.5h18m0 11h-18", DIFFER: "m-7.5-7.5l15 15m0-15l-15 15"}
_LARGE = {SAME: "m-12-7.5h24m0 15h-24", DIFFER: "m-10.5-10.5l21 21m0-21l-21 21"}
"""For small cells, and for print, where there is no rim or colour to catch the eye."""


def on_edges(shape: str, edges: Iterable[Edge]) -> str:
    """Path data with a copy of a shape at the middle of each edge."""
    ends = [(*centre(first), *centre(second)) for first, second in edges]
    return "".join([f"M{(a + c) / 2:g} {(b + d) / 2:g}{shape}" for a, b, c, d in ends])


def signs_svg(
    signs: Mapping[Edge, str],
    colours: Palette,
    *,
    broken: Collection[Edge] = (),
    relied: Collection[Edge] = (),
    proposed: Collection[Edge] = (),
    small_cells: bool = False,
) -> str:
    """A broken sign is light on red. One that a step relies on, or a new one, has a ring."""

    large = small_cells or colours is PRINT
    shapes, radius, stroke = (_LARGE, 19, 6) if large else (_SHAPES, 16, 4.5)

    def drawn(edges: list[Edge], paper: str, rim: str, ink: str, mark: str) -> str:
        strokes = "".join(on_edges(shapes[signs[edge]], [edge]) for edge in edges)
        discs = path(on_edges(disc(radius), edges), fill=paper, stroke=rim, stroke_width=2.5)
        return discs + path(strokes, stroke=ink, stroke_width=stroke, data_mark=mark)

    kept, red = ([edge for edge in signs if (edge in broken) == wanted] for wanted in (False, True))
    rim = colours.paper if colours is PRINT else colours.muted
    return (
        path(on_edges(disc(radius + 6), relied), fill=colours.relied)
        + path(on_edges(disc(radius + 9), proposed), fill=colours.filled)
        + drawn(kept, colours.paper, rim, colours.text, "signs")
        + drawn(red, colours.red, colours.red, colours.paper, "sign")
    )
