"""A picture as the bytes of an SVG, PNG or PDF file, at its own width or an exact one."""

import io
import re
from typing import NamedTuple

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.draw.lengths import MILLIMETRES, length
from binairo_lab.draw.png import to_pdf, to_png
from binairo_lab.draw.shapes import size_of

PRINT_DOTS_AN_INCH = 300
_WIDTHS = (16, 8_000)
_MOST_PIXELS = 64_000_000


class Width(NamedTuple):
    """So many pixels, or else millimetres."""

    number: float
    in_pixels: bool

    @property
    def pixels(self) -> int:
        """In a PNG, which for a length has as many as print needs."""
        return round(
            self.number * (1 if self.in_pixels else PRINT_DOTS_AN_INCH / MILLIMETRES["in"])
        )

    @property
    def millimetres(self) -> float:
        return self.number * (MILLIMETRES["px"] if self.in_pixels else 1)


def checked_width(value: object) -> Width:
    """A user's width: `600`, `600px`, `80mm` or `3in`."""
    number, unit = length("width", value, usual_unit="px")
    width = Width(number, True) if unit == "px" else Width(number * MILLIMETRES[unit], False)
    if not _WIDTHS[0] <= width.pixels <= _WIDTHS[1]:
        raise InputError(
            f"the width must be from {_WIDTHS[0]} to {_WIDTHS[1]:,} pixels, or from 2 to 670mm, "
            f"not {quoted(value)}."
        )
    return width


def artwork(svg: str, kind: str, width: Width | None = None) -> bytes:
    """The content of a picture's file. With no `width` it keeps its own."""
    across, down = size_of(svg)
    if kind == "pdf":
        return to_pdf(svg, (width or Width(across, in_pixels=True)).millimetres)
    if width is None:
        return to_png(svg) if kind == "png" else svg.encode()
    if kind == "png":
        return _png(svg, width)
    unit = "" if width.in_pixels else "mm"
    size = f' width="{width.number:g}{unit}" height="{width.number * down / across:g}{unit}"'
    return re.sub(r' width="[\d.]+" height="[\d.]+"', size, svg, count=1).encode()


def _png(svg: str, width: Width) -> bytes:
    from PIL import Image

    across, down = size_of(svg)
    if width.pixels**2 * down / across > _MOST_PIXELS:
        raise InputError("at this width the picture is over 64 megapixels. Choose svg or pdf.")
    png = to_png(svg, scale=width.pixels / across)
    if width.in_pixels:
        return png
    with_size = io.BytesIO()  # a layout program reads the length from the dots to an inch
    Image.open(io.BytesIO(png)).save(with_size, "PNG", dpi=(PRINT_DOTS_AN_INCH,) * 2)
    return with_size.getvalue()
