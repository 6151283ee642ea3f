"""Several pictures as one SVG document, with captions."""

import math
from collections.abc import Iterable, Sequence

from binairo_lab.core.grid import Grid
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.palettes import LIGHT
from binairo_lab.draw.shapes import document, placed, size_of
from binairo_lab.draw.text import LETTER_WIDTH, in_font, wrapped

_GAP = 16
_LEAST_TEXT_WIDTH = 440


def sheet_svg(grids: Iterable[Grid], *, symbols: str = "suns") -> str:
    """Grids as one SVG document: one alone as it is, several in numbered rows."""
    boards = [board_svg(grid, symbols=symbols) for grid in grids]
    if len(boards) == 1:
        return boards[0]
    labels = [str(number) for number in range(1, len(boards) + 1)]
    return captioned(boards, labels=labels, across=min(4, math.isqrt(len(boards)) + 1))


def captioned(
    pictures: Sequence[str],
    caption: str = "",
    *,
    title: str = "",
    labels: Sequence[str] = (),
    across: int = 3,
) -> str:
    """SVG pictures in rows on a white card: a bold title, a label under each, then a caption.

    The texts are plain, and are wrapped to fit. A line break in one is kept.
    """
    sizes = [size_of(picture) for picture in pictures]
    slot = max((width for width, _ in sizes), default=0)
    width = max(0, min(across, len(pictures)) * (slot + _GAP) - _GAP)
    longest = max(map(len, f"{title}\n{caption}".split("\n")))
    width = max(width, min(_LEAST_TEXT_WIDTH, longest * LETTER_WIDTH * 1.1))

    heading, y = wrapped(title, 0, 0, width / 1.1, 'font-weight="bold"')
    parts = [heading]
    y += _GAP / 2 if title else 0
    for start in range(0, len(pictures), across):
        bottom = y
        for at in range(start, min(start + across, len(pictures))):
            x, under = (at - start) * (slot + _GAP), y + sizes[at][1]
            text = labels[at] if at < len(labels) else ""
            label, end = wrapped(text, x + sizes[at][0] / 2, under, slot, 'text-anchor="middle"')
            parts += [placed(pictures[at], x, y), label]
            bottom = max(bottom, end)
        y = bottom + _GAP / 2
    words, y = wrapped(caption, 0, y, width)
    return _card("".join(parts) + words, width, y, title or caption or "Binairo grids")


def _card(body: str, width: float, height: float, label: str) -> str:
    pad = _GAP * 0.75
    view = (-pad, -pad, width + 2 * pad, height + 2 * pad)
    card = (
        f'<rect x="{-pad:g}" y="{-pad:g}" width="{view[2]:g}" height="{view[3]:g}" rx="8" '
        f'fill="{LIGHT.paper}"/>{in_font(body, LIGHT.text)}'
    )
    return document(card, view, 1, label)
