"""What a notebook shows for a grid or a result.

A result gets its picture from a function that is registered for its class, in `results/`:

    @bundle.register
    def _(proof: Proof) -> Bundle:
        return boards_bundle(proof, proof.solutions, f"The verdict is {proof.verdict}.")
"""

from base64 import b64encode
from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from binairo_lab.core.grid import Grid
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.png import to_png
from binairo_lab.draw.shapes import size_of
from binairo_lab.draw.sheet import captioned

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""Data and metadata by MIME type, as `_repr_mimebundle_` returns them."""

CHART_WIDTH = 720
"""In a notebook's pixels."""


@singledispatch
def bundle(shown: object) -> Bundle:
    """What a notebook shows for an object. One without a picture shows its repr."""
    return {"text/plain": repr(shown)}, {}


@bundle.register
def _(grid: Grid) -> Bundle:
    return picture_bundle(grid, board_svg(grid))


def raster_bundle(shown: object, png: bytes, width: float) -> Bundle:
    """An object as its repr and a PNG, shown `width` pixels wide."""
    data = {"text/plain": repr(shown), "image/png": b64encode(png).decode()}
    return data, {"image/png": {"width": width}}


def png_bundle(svg: str) -> Bundle:
    """A picture as PNG, which code hosts and untrusted notebooks show where they hide SVG."""
    width, height = size_of(svg)
    png = b64encode(to_png(svg, scale=1.5)).decode()
    return {"image/png": png}, {"image/png": {"width": round(width), "height": round(height)}}


def picture_bundle(shown: object, svg: str) -> Bundle:
    """An object as its repr, an SVG picture, and the same picture as PNG."""
    data, metadata = png_bundle(svg)
    return {"text/plain": repr(shown), "image/svg+xml": svg, **data}, metadata


def boards_bundle(
    shown: object,
    boards: Sequence[Grid | str],
    caption: str = "",
    *,
    title: str = "",
    labels: Sequence[str] = (),
) -> Bundle:
    """An object as boards with a caption. Each board is a grid, or SVG from `board_svg`."""
    pictures = [board_svg(board) if isinstance(board, Grid) else board for board in boards]
    return picture_bundle(shown, captioned(pictures, caption, title=title, labels=labels))
