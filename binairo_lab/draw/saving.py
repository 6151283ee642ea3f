"""A picture as the bytes of an SVG or a PNG file."""

import os
from pathlib import Path

from binairo_lab.core.errors import InputError
from binairo_lab.core.writing import writable, write_whole
from binairo_lab.draw.png import to_png


def picture_bytes(svg: str, kind: str) -> bytes:
    """The file's content, for the kind `svg` or `png`."""
    return to_png(svg) if kind == "png" else svg.encode()


def save_svg_as(svg: str, path: str | os.PathLike[str]) -> Path:
    """Write a picture to a file whose name ends in `.svg` or `.png`."""
    kind = writable(path).suffix.lower().lstrip(".")
    if kind not in ("svg", "png"):
        raise InputError("a picture's name must end in .svg or .png.", str(path))
    return write_whole(path, picture_bytes(svg, kind))
