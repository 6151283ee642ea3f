"""A picture, a chart or a result as the bytes of an SVG, a PNG or a PDF file."""

import os
from base64 import b64decode
from functools import partial
from pathlib import Path

from binairo_lab.core.errors import InputError
from binairo_lab.core.writing import writable, write_whole
from binairo_lab.draw.display import bundle
from binairo_lab.draw.png import embedded_png, to_pdf, to_png
from binairo_lab.draw.results import CHARTS
from binairo_lab.draw.shapes import size_of
from binairo_lab.draw.sheet import captioned
from binairo_lab.draw.style import CHART_WIDTH, figure_bytes, off_screen

_PRINT_DPI = 300
_MILLIMETRES_A_PIXEL = 25.4 / 96


def picture_bytes(svg: str, kind: str) -> bytes:
    """The file's content, for the kind `svg`, `png` or `pdf`."""
    if kind == "pdf":
        return to_pdf(svg, size_of(svg)[0] * _MILLIMETRES_A_PIXEL)
    return to_png(svg) if kind == "png" else svg.encode()


def save_svg_as(svg: str, path: str | os.PathLike[str]) -> Path:
    """Write a picture to a file, in the form that its name's ending says."""
    return write_whole(path, picture_bytes(svg, _kind(path)))


def save_result(shown: object, path: str | os.PathLike[str]) -> Path:
    """Write what a notebook shows for a result, or the whole figure of matplotlib's axes."""
    kind = _kind(path)
    if is_figure(shown):
        return write_whole(path, figure_bytes(shown.figure.figure, kind, _PRINT_DPI))  # type: ignore[attr-defined]
    if draw := CHARTS.get(type(shown)):
        return write_whole(path, off_screen(partial(draw, shown), kind)[1])
    if kind == "pdf" and isinstance(pdf := getattr(shown, "pdf", None), bytes):  # a book
        return write_whole(path, pdf)
    data, metadata = bundle(shown)
    if "image/svg+xml" in data:
        return save_svg_as(data["image/svg+xml"], path)
    if "image/png" in data:
        width = metadata.get("image/png", {}).get("width", CHART_WIDTH)
        return save_svg_as(embedded_png(b64decode(data["image/png"]), width, repr(shown)), path)
    return save_svg_as(captioned([], data["text/plain"]), path)


def is_figure(shown: object) -> bool:
    """Whether this is a figure of matplotlib's, or axes in one. It does not import matplotlib."""
    return hasattr(getattr(getattr(shown, "figure", None), "figure", None), "savefig")


def _kind(path: str | os.PathLike[str]) -> str:
    kind = writable(path).suffix.lower().lstrip(".")
    if kind not in ("svg", "png", "pdf"):
        raise InputError("a picture's name must end in .svg, .png or .pdf.", str(path))
    return kind
