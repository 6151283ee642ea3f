"""Several pictures as one SVG document, with captions."""

import math
import textwrap
from collections.abc import Iterable, Sequence

from binairo_lab.core.grid import Grid
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.palettes import LIGHT
from binairo_lab.draw.shapes import document, placed, size_of, xml_text

_GAP = 16
_FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_FONT_SIZE = 14
_LINE_HEIGHT = 20
_LETTER_WIDTH = 7.4  # a generous mean, as SVG cannot wrap text by itself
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
    width = max(width, min(_LEAST_TEXT_WIDTH, longest * _LETTER_WIDTH * 1.1))

    heading, y = _text(title, 0, 0, width / 1.1, 'font-weight="bold"')
    parts = [heading]
    y += _GAP / 2 if title else 0
    for start in range(0, len(pictures), across):
        bottom = y
        for at in range(start, min(start + across, len(pictures))):
            x, under = (at - start) * (slot + _GAP), y + sizes[at][1]
            text = labels[at] if at < len(labels) else ""
            label, end = _text(text, x + sizes[at][0] / 2, under, slot, 'text-anchor="middle"')
            parts += [placed(pictures[at], x, y), label]
            bottom = max(bottom, end)
        y = bottom + _GAP / 2
    words, y = _text(caption, 0, y, width)
    return _card("".join(parts) + words, width, y, title or caption or "Binairo grids")


def _text(text: str, x: float, top: float, width: float, style: str = "") -> tuple[str, float]:
    """Wrapped text, and where it ends."""
    letters = max(8, int(width / _LETTER_WIDTH))
    lines = [line for part in text.splitlines() for line in textwrap.wrap(part, letters) or [""]]
    elements = [
        f'<text x="{x:g}" y="{top + (at + 0.75) * _LINE_HEIGHT:g}" {style}>{xml_text(line)}</text>'
        for at, line in enumerate(lines)
    ]
    return "".join(elements), top + len(lines) * _LINE_HEIGHT


def _card(body: str, width: float, height: float, label: str) -> str:
    pad = _GAP * 0.75
    view = (-pad, -pad, width + 2 * pad, height + 2 * pad)
    card = (
        f'<rect x="{-pad:g}" y="{-pad:g}" width="{view[2]:g}" height="{view[3]:g}" rx="8" '
        f'fill="{LIGHT.paper}"/><g font-family="{_FONTS}" font-size="{_FONT_SIZE}" '
        f'fill="{LIGHT.text}">{body}</g>'
    )
    return document(card, view, 1, label)
