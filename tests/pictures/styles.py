"""Boards drawn in many styles, none of them the Lab's own. A family and a seed fix a picture.

The reader is tuned on all of these. The styles in `apps` are kept out of tuning.
"""

import math
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random

import matplotlib
from PIL import Image, ImageDraw, ImageFont

import binairo_lab as bl
from binairo_lab.core.signs import all_edges, sign_between

UNIT = 96
"""Boards are drawn with cells of this size, and then reduced."""

FONTS = [
    ("DejaVuSans", "DejaVuSans-Bold"),
    ("DejaVuSerif", "DejaVuSerif-Bold"),
    ("DejaVuSansMono", "DejaVuSansMono-Bold"),
    ("STIXGeneral", "STIXGeneralBol"),
]
OTHER_FONTS = [("cmr10", "cmb10"), ("cmss10", "cmss10"), ("cmtt10", "cmtt10")]
ITALICS = [
    ("DejaVuSans-Oblique", "DejaVuSans-BoldOblique"),
    ("STIXGeneralItalic", "STIXGeneralBolIta"),
]
COLOURS = [
    ("#e5432e", "#2f7fd6"),
    ("#ffd21f", "#1558b8"),
    ("#f59331", "#3aa7c9"),
    ("#ffffff", "#16161a"),
]
OTHER_COLOURS = [("#f08a8a", "#8ab4f0"), ("#fff3c4", "#27306b"), ("#d92b2b", "#111111")]

TUNED = {
    "digits": {"symbols": "digits"},
    "digits on tiles": {"symbols": "digits", "ruling": "tiles"},
    "digits on colours": {"symbols": "digits on tiles", "ruling": "tiles"},
    "digits on discs": {"symbols": "digits on discs"},
    "letters": {"symbols": "letters"},
    "noughts and crosses": {"symbols": "strokes"},
    "discs": {"symbols": "discs"},
    "discs with no lines": {"symbols": "discs", "ruling": "none"},
    "tiles": {"symbols": "tiles", "ruling": "tiles"},
    "ruled tiles": {"symbols": "tiles", "ruling": "lines"},
    "suns": {"symbols": "suns"},
}
FURTHER = {
    "other type": {"symbols": "digits", "fonts": OTHER_FONTS},
    "italic type": {"symbols": "digits", "fonts": ITALICS, "ruling": "blocks"},
    "dashed lines": {"symbols": "letters", "fonts": OTHER_FONTS, "ruling": "dashes"},
    "round slots": {"symbols": "discs", "ruling": "slots", "colours": OTHER_COLOURS},
    "glossy stones": {"symbols": "stones", "colours": COLOURS[3:], "ground": "#d9b36c"},
    "bevelled tiles": {"symbols": "bevels", "ruling": "tiles", "colours": OTHER_COLOURS},
    "chequered board": {"symbols": "suns", "ruling": "chequers"},
    "line icons": {"symbols": "outlines", "ruling": "tiles"},
}
FAMILIES = TUNED | FURTHER

_CUES = {
    "digits": ["ground", "ink", "bold"],
    "letters": ["ground", "ink"],
    "strokes": ["ground", "bold", "ink"],
    "discs": ["ground", "dot"],
    "stones": ["ground"],
    "tiles": ["dot", "pale"],
    "bevels": ["dot"],
    "suns": ["ground"],
    "outlines": ["ground"],
    "digits on tiles": ["pale"],
    "digits on discs": ["ground"],
}


@cache
def font(name, size):
    return ImageFont.truetype(Path(matplotlib.get_data_path(), f"fonts/ttf/{name}.ttf"), size)


def mixed(first, second, share):
    """The colour that lies `share` of the way from the first to the second."""
    one, other = (Image.new("RGB", (1, 1), each) for each in (first, second))
    return Image.blend(one, other, share).getpixel((0, 0))


@cache
def _solved(size, seed):
    puzzle = bl.generate("easy", size=size, seed=seed)
    return puzzle, bl.grade(puzzle).solution


def game(rng, size, signs, entries):
    """A puzzle and a position in it, where this share of the empty cells is filled in."""
    puzzle, solution = _solved(size, rng.randrange(3))
    if signs:
        edges = rng.sample(all_edges(*size), size[0] * size[1] // 5)
        marks = {(a, b): sign_between(solution[a], solution[b]) for a, b in edges}
        puzzle = bl.Grid(*size, puzzle.cells, distinct=False).with_signs(marks)
    played = {cell: solution[cell] for cell in puzzle.empties() if rng.random() < entries}
    return puzzle, puzzle.with_cells(played)


@dataclass
class Style:
    """A family's fixed choices. All the others are drawn at random."""

    rng: Random
    symbols: str
    ruling: str | None = None
    ground: object = None
    fonts: list = field(default_factory=lambda: FONTS)
    colours: list = field(default_factory=lambda: COLOURS)

    def __post_init__(self):
        rng = self.rng
        self.ruling = self.ruling or rng.choice(["lines", "lines", "blocks", "inner"])
        self.dark = not self.ground and rng.random() < 0.35
        self.pair = rng.choice(self.colours)
        self.ink = rng.choice(["#f2f2f2", "#cfd6e0"] if self.dark else ["#000", "#333", "#1c2733"])
        grounds = ["#121212", "#23272f", "#1b2440"] if self.dark else ["#fff", "#fff", "#faf6ea"]
        self.page = rng.choice(grounds)
        is_solid = self.symbols.split()[-1] in ("tiles", "discs", "bevels")
        if (is_solid and max(self.pair) >= "#fff") or (self.pair[1] < "#17" and is_solid):
            self.ground = self.ground or rng.choice(["#8a8a8a", "#9aa3ad"])
        tint = rng.uniform(0.08, 0.16) * (self.ruling in ("tiles", "slots"))
        self.ground = self.ground or mixed(self.page, self.ink, tint)
        self.shade = mixed(self.ground, self.ink, rng.uniform(0.08, 0.2))
        self.line = mixed(self.ground, self.ink, rng.choice([0.18, 0.35, 0.6, 1]))
        self.entry = rng.choice(
            ["#6fb1ff", "#63d68a"] if self.dark else ["#1f5fd6", "#0a8a3a", "#888"]
        )
        self.width = rng.choice([2, 3, 5])
        self.gap, self.corner = rng.randint(3, 8), rng.choice([0, 8, 16])
        self.radius = rng.uniform(0.26, 0.4) * UNIT
        self.type = rng.choice(self.fonts)
        self.cue = rng.choice(_CUES[self.symbols])
        if self.cue == "bold" and self.type[0] == self.type[1]:
            self.cue = "ink"
        self.badges, self.rays, self.turned = (rng.random() < 0.4 for _ in range(3))
        self.moon = rng.uniform(0, 2 * math.pi), rng.uniform(0.45, 0.75)

    def board(self, puzzle, position, cursor=None, errors=(), labels=False):
        """The board, with a margin of one cell."""
        size = (position.cols + 2) * UNIT, (position.rows + 2) * UNIT
        image = Image.new("RGB", size, self.page)
        self.pen = ImageDraw.Draw(image)
        cells = [(row, col) for row in range(position.rows) for col in range(position.cols)]
        for cell in cells:
            self._ground(cell, position[cell], puzzle[cell] is not None, cursor)
        self._rule(position.rows, position.cols)
        for cell, symbol in position.filled().items():
            self._symbol(*middle(cell), symbol, puzzle[cell] is not None)
        for cell in [*errors, *filter(None, [cursor])]:
            colour = "#e01b24" if cell in errors else "#2ec27e"
            self.pen.rectangle(box(*middle(cell), UNIT / 2 - 2), outline=colour, width=5)
        for (first, second), sign in position.signs.items():
            self._sign(first, second, sign)
        for at in range(max(position.rows, position.cols) * labels):
            for cell in [(at, -1)] * (at < position.rows) + [(-1, at)] * (at < position.cols):
                self._text(*middle(cell), str(at + 1), self.line, 36)
        return image

    def _ground(self, cell, symbol, given, cursor):
        colour = self.shade if given and self.cue == "ground" else self.ground
        if self.ruling == "chequers" and sum(cell) % 2 and not given:
            colour = mixed(colour, "#7aa7e0", 0.14)
        if cell == cursor and not given and self.turned:
            colour = mixed(colour, "#ffe14d", 0.25)
        if symbol is not None and self.symbols.endswith(("tiles", "bevels")):
            colour = mixed(
                self.pair[symbol], self.ground, 0.28 * (self.cue == "pale" and not given)
            )
        x, y = middle(cell)
        if self.ruling == "tiles":
            self.pen.rounded_rectangle(box(x, y, UNIT / 2 - self.gap), self.corner, colour)
        elif self.ruling == "slots":
            self.pen.ellipse(box(x, y, UNIT / 2 - self.gap), colour)
        else:
            self.pen.rectangle(box(x, y, UNIT / 2), colour)

    def _rule(self, rows, cols):
        if self.ruling in ("tiles", "slots", "none", "chequers"):
            return
        for count, span, order in ((rows, cols, 1), (cols, rows, -1)):
            for at in range(self.ruling == "inner", count + (self.ruling != "inner")):
                width = self.width + 4 * (self.ruling == "blocks" and at % 2 == 0)
                dash, step = (9, 16) if self.ruling == "dashes" and 0 < at < count else (UNIT, UNIT)
                for start in range(UNIT, (span + 1) * UNIT, step):
                    ends = [(start + by, (at + 1) * UNIT)[::order] for by in (0, dash)]
                    self.pen.line(ends, self.line, width)

    def _symbol(self, x, y, symbol, given):
        pen, radius, colour = self.pen, self.radius, self.pair[symbol]
        ink = self.entry if self.cue == "ink" and not given else self.ink
        bold = given if self.cue == "bold" else self.rays
        contrast = "#000" if sum(mixed(colour, colour, 0)) > 420 else "#fff"
        match self.symbols:
            case "digits" | "letters":
                marks = "01" if self.symbols == "digits" else "OX"
                self._text(x, y, marks[symbol], ink, round(2 * radius), bold)
            case "digits on tiles":
                self._text(x, y, "01"[symbol], contrast, round(1.8 * radius), bold)
            case "digits on discs":
                pen.ellipse(box(x, y, 0.38 * UNIT), colour)
                self._text(x, y, "01"[symbol], contrast, 50, bold)
            case "strokes" if symbol:
                self._cross(x, y, 0.75 * radius, ink, 11 if bold else 5)
            case "strokes":
                pen.ellipse(box(x, y, 0.85 * radius), outline=ink, width=11 if bold else 5)
            case "discs":
                pen.ellipse(box(x, y, radius), colour, "#000" if self.rays else None, 3)
            case "stones":
                for step in range(12):
                    lit = mixed(mixed(colour, "#000", 0.25), "#fff", step / (24 if symbol else 12))
                    pen.ellipse(box(x - step, y - step, radius * (1 - step / 14)), lit)
            case "bevels":
                left, top, right, bottom = box(x, y, UNIT / 2 - self.gap - 4)
                pen.line([(left, bottom), (left, top), (right, top)], mixed(colour, "#fff", 0.4), 8)
                pen.line(
                    [(left, bottom), (right, bottom), (right, top)], mixed(colour, "#000", 0.3), 8
                )
            case "suns" | "outlines":
                self._sky(x, y, symbol)
        if given and self.cue == "dot":
            pen.ellipse(
                box(x, y, 6 if self.symbols == "discs" else 11), mixed(colour, contrast, 0.45)
            )

    def _sky(self, x, y, symbol):
        radius, hollow = min(self.radius, 0.33 * UNIT), self.symbols == "outlines"
        fill = None if hollow else ("#ffb31f", "#5b8def")[symbol]
        edge = self.ink if hollow else mixed(fill, "#000", 0.3 * self.badges)
        if symbol:
            turn, shift = self.moon
            half = math.acos(shift / 2)
            arc = [half + (2 * math.pi - 2 * half) * at / 30 for at in range(31)]
            points = [complex(math.cos(at), math.sin(at)) for at in arc]
            points += [p / abs(p) + shift for p in (q - shift for q in reversed(points))]
            points = [p * radius * complex(math.cos(turn), math.sin(turn)) for p in points]
            outline = [(x + p.real, y + p.imag) for p in points]
            if fill:
                self.pen.polygon(outline, fill)
            self.pen.line(outline, edge, 4, "curve")
            return
        rayed = self.rays or hollow
        self.pen.ellipse(box(x, y, radius * (0.58 if rayed else 1)), fill, edge, 4)
        for at in range(8 * rayed):
            dx, dy = radius * math.cos(at * math.pi / 4), radius * math.sin(at * math.pi / 4)
            self.pen.line([(x + 0.78 * dx, y + 0.78 * dy), (x + 1.1 * dx, y + 1.1 * dy)], edge, 5)

    def _sign(self, first, second, sign):
        x, y = ((one + other) / 2 for one, other in zip(middle(first), middle(second), strict=True))
        ink = mixed(self.ink, self.page, 0.25)
        if self.badges:
            self.pen.ellipse(box(x, y, 17), self.page, ink, 2)
        else:
            self.pen.rectangle(box(x, y, 12), self.page if self.ruling == "tiles" else self.ground)
        if sign == "x":
            self._cross(x, y, 8, ink, 4)
            return
        order = -1 if self.turned and first[1] == second[1] else 1
        for side in (-4.5, 4.5):
            ends = [(along, side)[::order] for along in (-9, 9)]
            self.pen.line([(x + dx, y + dy) for dx, dy in ends], ink, 4)

    def _cross(self, x, y, reach, colour, width):
        for slope in (reach, -reach):
            self.pen.line([(x - reach, y - slope), (x + reach, y + slope)], colour, width)

    def _text(self, x, y, text, colour, size, bold=False):
        face = font(self.type[bold], size)
        _, top, _, bottom = face.getbbox(text, anchor="ms")
        self.pen.text((x, y - (top + bottom) / 2), text, colour, face, "ms")


def middle(cell):
    return (cell[1] + 1.5) * UNIT, (cell[0] + 1.5) * UNIT


def box(x, y, reach):
    return x - reach, y - reach, x + reach, y + reach
