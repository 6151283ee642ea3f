"""How grids and results appear in a notebook.

A result gets its picture from a module that `display.py` names, and that registers a function:

    @bundle.register
    def _(proof: Proof) -> Bundle:
        return boards_bundle(proof, proof.solutions, f"The verdict is {proof.verdict}.")

A result whose picture is a chart uses `register_chart` instead, and so can be saved as vectors.
"""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial, singledispatch
from typing import Any

from binairo_lab.core.grid import Grid
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.png import to_png
from binairo_lab.draw.shapes import size_of
from binairo_lab.draw.sheet import captioned
from binairo_lab.draw.style import CHART_WIDTH, off_screen

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""Data and metadata by MIME type, as `_repr_mimebundle_` returns them."""

CHARTS: dict[type, Callable[[Any, Any], object]] = {}
"""For each result that is shown as a chart, what draws it on matplotlib's axes."""


@singledispatch
def bundle(shown: object) -> Bundle:
    """What a notebook shows for an object. One without a picture shows its repr."""
    return {"text/plain": repr(shown)}, {}


@bundle.register
def _(grid: Grid) -> Bundle:
    return picture_bundle(grid, board_svg(grid))


def register_chart(kind: type, draw: Callable[[Any, Any], object]) -> None:
    """Show a class of results as the chart that `draw(result, axes)` makes."""

    def chart_bundle(shown: object) -> Bundle:
        png = b64encode(off_screen(partial(draw, shown))[1]).decode()
        return {"text/plain": repr(shown), "image/png": png}, {"image/png": {"width": CHART_WIDTH}}

    CHARTS[kind] = draw
    bundle.register(kind, chart_bundle)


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
