"""A picture, a chart or a result saved as an SVG, a PNG or a PDF file."""

import os
from base64 import b64decode
from pathlib import Path
from typing import Any

from binairo_lab.core.errors import InputError
from binairo_lab.core.writing import writable, write_whole
from binairo_lab.draw.artwork import PRINT_DOTS_AN_INCH, artwork
from binairo_lab.draw.bundles import CHART_WIDTH
from binairo_lab.draw.display import bundle, chart_of
from binairo_lab.draw.png import embedded_png
from binairo_lab.draw.sheet import captioned


def save_svg_as(svg: str, path: str | os.PathLike[str]) -> Path:
    """Write a picture to a file, in the form that its name's ending says."""
    return write_whole(path, artwork(svg, _kind(path)))


def save_result(shown: object, path: str | os.PathLike[str]) -> Path:
    """Write what a notebook shows for a result, or the whole figure of matplotlib's axes."""
    kind = _kind(path)
    if is_figure(shown) or chart_of(shown):
        return write_whole(path, _chart_bytes(shown, kind))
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


def _chart_bytes(shown: Any, kind: str) -> bytes:
    from binairo_lab.draw.charts.style import figure_bytes, off_screen

    if draw := chart_of(shown):
        return off_screen(draw, kind)[1]
    return figure_bytes(shown.figure.figure, kind, PRINT_DOTS_AN_INCH)


def _kind(path: str | os.PathLike[str]) -> str:
    kind = writable(path).suffix.lower().lstrip(".")
    if kind not in ("svg", "png", "pdf"):
        raise InputError("a picture's name must end in .svg, .png or .pdf.", str(path))
    return kind
