"""SVG to PNG, by the renderer inside typst."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import typst

_PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg")
"""
_PIXELS_PER_INCH = 96


def to_png(svg: str, *, scale: float = 2) -> bytes:
    """A picture as PNG, with `scale` pixels to each of its own."""
    import typst

    png = typst.compile(
        _PAGE,
        format="png",
        ppi=_PIXELS_PER_INCH * scale,
        sys_inputs={"svg": svg},
        font_paths=_fonts(with_text="<text" in svg),
    )
    assert isinstance(png, bytes)  # one page
    return png


@cache
def _fonts(with_text: bool) -> "typst.Fonts":
    """Listing the system's fonts is slow, so it is done once, and never for a bare board."""
    import typst

    return typst.Fonts(include_system_fonts=with_text, include_embedded_fonts=with_text)
