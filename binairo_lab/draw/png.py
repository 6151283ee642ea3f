"""SVG to PNG and PDF, by the renderer inside typst, and a PNG inside an SVG."""

import struct
from base64 import b64encode
from functools import cache
from typing import TYPE_CHECKING

from binairo_lab.draw.shapes import document

if TYPE_CHECKING:
    import typst

_PAGE = b"""
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: eval(sys.inputs.width))
"""
_PIXELS_PER_INCH = 96


def to_png(svg: str, *, scale: float = 2) -> bytes:
    """A picture as PNG, with `scale` pixels to each of its own."""
    import typst

    png = typst.compile(
        _PAGE,
        format="png",
        ppi=_PIXELS_PER_INCH * scale,
        sys_inputs={"svg": svg, "width": "auto"},
        font_paths=fonts(with_text="<text" in svg),
    )
    assert isinstance(png, bytes)  # one page
    return png


def embedded_png(png: bytes, width: float, label: str) -> str:
    """A PNG as an SVG picture, `width` pixels wide."""
    across, down = struct.unpack(">II", png[16:24])
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    image = f'<image width="{across}" height="{down}" href="{source}"/>'
    return document(image, (0, 0, across, down), width / across, label)


def to_pdf(svg: str, millimetres: float) -> bytes:
    """A picture as a vector PDF whose one page is so wide."""
    import typst

    inputs = {"svg": svg, "width": f"{millimetres:f}mm"}
    return typst.compile(_PAGE, sys_inputs=inputs, font_paths=fonts(with_text="<text" in svg))


@cache
def fonts(with_text: bool) -> "typst.Fonts":
    """Listing the system's fonts is slow, so it is done once, and never for a bare board."""
    import typst

    return typst.Fonts(include_system_fonts=with_text, include_embedded_fonts=with_text)
