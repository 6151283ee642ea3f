"""A picture as the bytes of an SVG or a PNG file."""

import os
from pathlib import Path

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.draw.png import to_png


def picture_bytes(svg: str, kind: str) -> bytes:
    """The file's content, for the kind `svg` or `png`."""
    return to_png(svg) if kind == "png" else svg.encode()


def save_svg_as(svg: str, path: str | os.PathLike[str]) -> Path:
    """Write a picture to a file whose name ends in `.svg` or `.png`."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a file is named by a path, not by {quoted(path)}.")
    file = Path(path).expanduser()
    kind = file.suffix.lower().lstrip(".")
    if kind not in ("svg", "png"):
        raise InputError("a picture's name must end in .svg or .png.", str(path))
    content = picture_bytes(svg, kind)
    try:
        file.write_bytes(content)
    except OSError as error:
        raise InputError(f"the picture cannot be written: {error.strerror}.", str(path)) from None
    return file
