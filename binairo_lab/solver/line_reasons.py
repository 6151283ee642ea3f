"""Why one line settles some cells: rungs 3 to 5 and the book's rule C, by the shortest argument."""

from binairo_lab.core.errors import listed
from binairo_lab.core.grid import EMPTY
from binairo_lab.core.places import Line
from binairo_lab.core.rules import number_word, quota
from binairo_lab.core.symbols import Words, other
from binairo_lab.solver.fillings import agreed
from binairo_lab.solver.shortcuts import Stretch, stretches, text_bits
from binairo_lab.solver.steps import Fillings, Step
from binairo_lab.words.phrases import (
    amount,
    capital,
    cells_named,
    lines_named,
    needs,
    needs_named,
    stretch_named,
    symbols_in,
)

_MOST_STRETCHES = 5
"""More are counted, and not named."""


class LineReason:
    """The reason for a step in one line. `str` gives it, without the conclusion."""

    def __init__(self, step: Step, words: Words) -> None:
        self.line, self.words = step.lines[0], words
        self.text = step.before.line_text(self.line)
        self.needs = needs(self.text)
        self.settled = {self.line.place(cell): symbol for cell, symbol in step.cells.items()}
        self.struck = step.evidence.struck if isinstance(step.evidence, Fillings) else ()
        self.title = capital(str(self.line))

    def __str__(self) -> str:
        if 0 in self.needs:
            return self._full_count(self.needs.index(0))
        if self.needs == (1, 1) and self.struck:
            return self._twin()
        if 1 in self.needs:
            return " ".join(self._one_left(self.needs.index(1)))
        return " ".join(self._whole_line())

    def _full_count(self, symbol: int) -> str:
        all_of = "both" if len(self.text) == 4 else f"all {number_word(quota(len(self.text)))}"
        return f"{self.title} already has {all_of} of its {self.words.plural[symbol]}."

    def _twin(self) -> str:
        twin_text, twin = self.struck[0]
        copying = self._symbols_in({at: int(twin_text[at]) for at in self._empties()})
        return (
            f"{self.title} needs {needs_named(self.text, self.words)}. "
            f"{capital(copying)} would make it a copy of {twin}."
        )

    def _one_left(self, last: int) -> list[str]:
        """Where the last of a symbol cannot go: outside a stretch, or where it breaks a rule."""
        rest = self.words.plural[other(last)]
        barred = [at for at, symbol in self.settled.items() if symbol != last]
        if len(barred) < len(self.settled):  # it goes in the one place left
            barred = [at for at in self._empties() if self.settled.get(at) != last]
        parts = [f"{self.title} needs {amount(1, last, self.words, more=True)}."]
        for places, (home,) in stretches(self.text, last, barred):
            if all(at in home for at in barred):
                continue
            barred = [at for at in barred if at in home]
            if len(places) == 3:
                parts.append(f"Unless it goes in {self._named(home, 'or')}, {self._three(places)}.")
            else:
                parts.append(
                    f"Anywhere but in {self._named(home, 'or')}, it would leave three {rest} in a "
                    f"row within {stretch_named(self.line, places)}."
                )
        copies = {at: twin for text, twin in self.struck for at in barred if text[at] == str(last)}
        if thirds := [at for at in barred if at not in copies]:
            many = self.words.plural[last]
            parts.append(f"In {self._named(thirds, 'or')} it would make three {many} in a row.")
        if copies:
            first, *others = sorted(copies)
            also = [f"in {self._named([at])} a copy of {copies[at]}" for at in others]
            harm = f"In {self._named([first])} it would make {self.line} a copy of {copies[first]}"
            parts.append(f"{listed([harm, *also])}.")
        return parts

    def _three(self, places: range) -> str:
        """What three places, of which some are empty, come to without the last symbol."""
        rest = self.words.plural[other(self.needs.index(1))]
        held = [at for at in places if self.text[at] != EMPTY]
        if not held:
            return f"those three are all {rest}"
        if len(held) == 1:
            return f"those two and {self._named(held)} are three {rest} in a row"
        return f"that cell, {self._named(held)} are three {rest} in a row"

    def _whole_line(self) -> list[str]:
        """A symbol that is all used up, and then any cells that rest on twins."""
        options = [(symbol, self._used_up(symbol)) for symbol in (0, 1)]
        symbol, (found, known) = max(options, key=lambda option: len(option[1][1]))
        parts = [f"{self.title} needs {needs_named(self.text, self.words)}."]
        if known:
            parts = self._none_to_spare(symbol, found)
        length, rest = len(self.text), [at for at in self.settled if at not in known]
        without_twins = agreed(length, *text_bits(self.text)) or (0, 0)
        if plain := [at for at in rest if without_twins[self.settled[at]] >> at & 1]:
            parts.append(f"With {self._opposite(plain)}, {self.line} could not avoid three alike.")
        if copying := [at for at in rest if at not in plain]:
            twins = [
                twin
                for text, twin in self.struck
                if any(int(text[at]) != self.settled[at] for at in copying)
            ]
            parts.append(
                f"With {self._opposite(copying)}, {self.line} could only be finished as a copy of "
                f"{lines_named(twins, 'or')}."
            )
        return parts

    def _used_up(self, symbol: int) -> tuple[list[Stretch], list[int]]:
        """The stretches that need a symbol, and the places that they settle if they need it all."""
        found = stretches(self.text, symbol, self.settled)
        if sum(len(each.homes) for each in found) != self.needs[symbol]:
            return found, []
        return found, [at for at in self.settled if all(each.settles(at) for each in found)]

    def _none_to_spare(self, symbol: int, found: list[Stretch]) -> list[str]:
        need, rest = self.needs[symbol], self.words.plural[other(symbol)]
        parts = [f"{self.title} needs {amount(need, symbol, self.words, more=True)}."]
        if len(found) == 1:
            return [
                *parts,
                f"To avoid three {rest} in a row within {stretch_named(self.line, found[0].places)}"
                f", {self._must_go(found[0])}.",
            ]
        longer = [each for each in found if len(each.places) > 3]
        left = "so it has none to spare" if longer else "which leaves none for any other cell"
        parts.append(
            f"To avoid three {rest} in a row it must use {uses(self.line, found)}, {left}."
        )
        for each in longer:
            parts.append(f"Within {stretch_named(self.line, each.places)}, {self._must_go(each)}.")
        return parts

    def _must_go(self, stretch: Stretch) -> str:
        """`they must go in r4c3 and r4c6`, or `one must go in r4c2 or r4c3, and one in r4c6`."""
        *most, final = (self._named(home, "or") for home in stretch.homes)
        if not most:
            return f"it must go in {final}"
        if all(len(home) == 1 for home in stretch.homes):
            return f"they must go in {listed([*most, final])}"
        return f"one must go in {', one in '.join(most)}, and one in {final}"

    def _empties(self) -> list[int]:
        return [at for at, mark in enumerate(self.text) if mark == EMPTY]

    def _named(self, places: list[int] | tuple[int, ...], last: str = "and") -> str:
        return cells_named(map(self.line.cell, places), last)

    def _symbols_in(self, symbols: dict[int, int], last: str = "and") -> str:
        cells = {self.line.cell(at): symbol for at, symbol in symbols.items()}
        return symbols_in(cells, self.words, last)

    def _opposite(self, places: list[int]) -> str:
        return self._symbols_in({at: other(self.settled[at]) for at in places}, "or")


def uses(line: Line, found: list[Stretch]) -> str:
    """`one in r4c1–r4c3 and two in r4c6–r4c12`."""
    if len(found) > _MOST_STRETCHES:
        total = number_word(sum(len(each.homes) for each in found))
        return f"{total} in {number_word(len(found))} separate stretches"
    return listed(
        [f"{number_word(len(homes))} in {stretch_named(line, places)}" for places, homes in found]
    )
