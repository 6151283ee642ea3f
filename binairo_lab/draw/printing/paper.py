"""A page's size and margins. Lengths are in millimetres."""

import re
from typing import NamedTuple

from binairo_lab.core.errors import InputError, listed, quoted
from binairo_lab.draw.lengths import MILLIMETRES, NUMBER, UNIT, length, number_of, plain_units

PAPERS = {
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "a6": (105, 148),
    "b5": (176, 250),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
}
USUAL_GUTTER = 6

_LEAST_TEXT = (75, 100)
_LONGEST_SIDE = 1200


class Paper(NamedTuple):
    """A trim size. With a `gutter`, even of 0, its pages face each other as in a bound book."""

    width: float
    height: float
    gutter: float | None = None

    @property
    def side_margin(self) -> float:
        return _between(10, 0.091 * self.width, 19)

    @property
    def top_margin(self) -> float:
        return _between(10, 0.065 * self.height, 18)

    @property
    def bottom_margin(self) -> float:
        """The page number stands at the top of it."""
        return min(23, self.top_margin + 7)

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.side_margin - (self.gutter or 0)

    @property
    def text_height(self) -> float:
        return self.height - self.top_margin - self.bottom_margin

    @property
    def scale(self) -> float:
        """How large type and spaces are, against those on A4. They shrink less than the page."""
        return _between(0.72, 0.55 + 0.45 * min(self.text_width / 171, self.text_height / 238), 1)

    @property
    def head(self) -> float:
        """The height of the heading on a page of grids."""
        return 17 * self.scale

    @property
    def gap(self) -> float:
        """The space between two columns."""
        return 9 * self.scale

    def column(self, across: int) -> float:
        """The width of one of so many columns."""
        return (self.text_width - self.gap * (across - 1)) / across

    def __str__(self) -> str:
        gutter = f" with a gutter of {self.gutter:.4g} mm" if self.gutter else ""
        return f"a page of {self.width:.4g} by {self.height:.4g} mm{gutter}"


def checked_paper(size: object, gutter: object = None) -> Paper:
    """The paper that a user named, such as `a5` or `6x9in`, if a page of text fits on it."""
    paper = Paper(*_sides(size), _gutter(gutter))
    if max(paper.width, paper.height) > _LONGEST_SIDE:
        raise InputError(f"{paper} is too large: a side may be {_LONGEST_SIDE} mm.")
    if paper.text_width < _LEAST_TEXT[0] or paper.text_height < _LEAST_TEXT[1]:
        raise InputError(
            f"{paper} leaves {max(0, paper.text_width):.0f} by {max(0, paper.text_height):.0f} mm "
            f"inside its margins, and text needs {_LEAST_TEXT[0]} by {_LEAST_TEXT[1]}. "
            f"Choose larger paper{' or a narrower gutter' * bool(paper.gutter)}."
        )
    return paper


def _sides(size: object) -> tuple[float, float]:
    text = plain_units(size) if isinstance(size, str) else ""
    if text in PAPERS:
        return PAPERS[text]
    if not (match := re.fullmatch(f"{NUMBER}{UNIT}?[x×]{NUMBER}{UNIT}", text)):
        raise InputError(
            f"the paper must be {listed(PAPERS, 'or')}, or a width and a height with their unit, "
            f"such as 6x9in or 148x210mm, not {quoted(size)}."
        )
    width, first_unit, height, unit = match.groups()
    return number_of(width) * MILLIMETRES[first_unit or unit], number_of(height) * MILLIMETRES[unit]


def _gutter(gutter: object) -> float | None:
    if gutter is None or isinstance(gutter, bool):
        return USUAL_GUTTER if gutter else None
    number, unit = length("gutter", gutter, usual_unit="")
    if not unit and 0 < number < 2:
        raise InputError(f"give the gutter its unit: {number:g}in, {number:g}cm or {number:g}mm.")
    return number * MILLIMETRES[unit or "mm"]


def _between(least: float, value: float, most: float) -> float:
    return max(least, min(most, value))
