"""Six more styles, after the habits of puzzle apps and sites. None copies a real one.

The reader is not tuned on these, so that their score says how it does on a style it has never met.
"""

import math

from tests.pictures.styles import UNIT, Style, box, middle, mixed


class Padlocks(Style):
    """Coloured tiles, with a padlock on each given."""

    def __init__(self, rng):
        pairs = [("#d5533c", "#35a8d0"), ("#f4c430", "#2b5fc0"), ("#ff8a50", "#4666e0")]
        super().__init__(rng, "tiles", "tiles", colours=pairs)
        self.cue = "lock"

    def _symbol(self, x, y, symbol, given):
        if given:
            colour = mixed(self.pair[symbol], "#fff" if self.rays else "#000", 0.35)
            self.pen.rounded_rectangle((x - 13, y - 3, x + 13, y + 17), 3, colour)
            self.pen.arc((x - 9, y - 18, x + 9, y + 10), 180, 360, colour, 4)


class Cards(Style):
    """Digits on cards that cast a shadow. A given's card is darker, and entries are in colour."""

    def __init__(self, rng):
        super().__init__(rng, "digits", "tiles")
        self.cue, self.gap = "ink", rng.randint(6, 8)

    def _ground(self, cell, symbol, given, cursor):
        x, y = middle(cell)
        for drop, colour in (
            (5, mixed(self.ground, "#000", 0.35)),
            (0, self.shade if given else self.ground),
        ):
            self.pen.rounded_rectangle(box(x, y + drop, UNIT / 2 - self.gap), 12, colour)


class Tallies(Style):
    """A table with striped rows, and a count of the ones after each line."""

    def __init__(self, rng):
        super().__init__(rng, "digits", "lines")
        self.cue = "ink"

    def _ground(self, cell, symbol, given, cursor):
        colour = mixed(self.ground, self.ink, 0.05 * (cell[0] % 2))
        self.pen.rectangle(box(*middle(cell), UNIT / 2), colour)

    def board(self, puzzle, position, *marks, labels=False):
        image = super().board(puzzle, position, *marks)
        ones = [cell for cell, symbol in position.filled().items() if symbol]
        ends = [(row, position.cols) for row in range(position.rows)]
        for end in ends + [(position.rows, col) for col in range(position.cols)]:
            count = sum(row == end[0] or col == end[1] for row, col in ones)
            self._text(*middle(end), str(count), mixed(self.page, self.ink, 0.6), 30)
        return image


class Counters(Style):
    """Rounded squares in ruled cells. The givens stand on a shaded ground."""

    def __init__(self, rng):
        pairs = [("#f2994a", "#2d7dd2"), ("#eb5757", "#2f5fd0"), ("#f2c94c", "#3b4fa8")]
        super().__init__(rng, "discs", colours=pairs)
        self.cue = "ground"

    def _symbol(self, x, y, symbol, given):
        self.pen.rounded_rectangle(box(x, y, 0.9 * self.radius), 10, self.pair[symbol])


class Beads(Style):
    """Hollow and filled circles, as in a printed book. Entries are smaller."""

    def __init__(self, rng):
        super().__init__(rng, "discs", "lines", "#ffffff")
        self.page, self.ink, self.cue = "#fff", "#111", "size"

    def _symbol(self, x, y, symbol, given):
        reach = self.radius * (1 if given else 0.72)
        self.pen.ellipse(box(x, y, reach), self.ink if symbol else "#fff", self.ink, 4)


class Skies(Style):
    """Suns with pointed rays and moons with a star, and warm grey behind the givens."""

    def __init__(self, rng):
        super().__init__(rng, "suns", "lines")
        self.shade = mixed(self.ground, "#a89f91", rng.uniform(0.18, 0.3))
        self.moon = rng.uniform(-0.9, -0.3), rng.uniform(0.55, 0.75)

    def _sky(self, x, y, symbol):
        radius = min(self.radius, 0.33 * UNIT)
        if symbol:
            super()._sky(x, y, symbol)
            self._star(x + 0.5 * radius, y - 0.4 * radius, 4, (8, 3), "#8fb0f5")
        else:
            self._star(x, y, 10, (1.1 * radius, 0.7 * radius), "#f79a1e")
            self.pen.ellipse(box(x, y, 0.62 * radius), "#ffd23e")

    def _star(self, x, y, points, reaches, colour):
        turns = [(at * math.pi / points, reaches[at % 2]) for at in range(2 * points)]
        self.pen.polygon([(x + r * math.cos(t), y + r * math.sin(t)) for t, r in turns], colour)


APPS = {kind.__name__.lower(): kind for kind in (Padlocks, Cards, Tallies, Counters, Beads, Skies)}
