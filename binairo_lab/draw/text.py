"""Plain text in an SVG, which cannot wrap it by itself."""

import textwrap

from binairo_lab.draw.shapes import xml_text

LINE_HEIGHT = 20
LETTER_WIDTH = 7.4
"""A generous mean, in pixels."""

_FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_FONT_SIZE = 14


def wrapped(text: str, x: float, top: float, width: float, style: str = "") -> tuple[str, float]:
    """Text wrapped to a width, and where it ends. `style` holds further attributes."""
    letters = max(8, int(width / LETTER_WIDTH))
    lines = [line for part in text.splitlines() for line in textwrap.wrap(part, letters) or [""]]
    elements = [
        f'<text x="{x:g}" y="{top + (at + 0.75) * LINE_HEIGHT:g}" {style}>{xml_text(line)}</text>'
        for at, line in enumerate(lines)
    ]
    return "".join(elements), top + len(lines) * LINE_HEIGHT


def in_font(body: str, colour: str) -> str:
    """A group that gives its font to the text in it."""
    return f'<g font-family="{_FONTS}" font-size="{_FONT_SIZE}" fill="{colour}">{body}</g>'
