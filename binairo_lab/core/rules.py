"""The rules as data, and which lines and sizes they allow."""

from functools import cache
from typing import NamedTuple

from binairo_lab.core.places import Line
from binairo_lab.core.signs import DIFFER, NO_SIGNS, SAME, Signs
from binairo_lab.core.sizes import a_size
from binairo_lab.core.symbols import other

_NUMBER_WORDS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905


class LineRule(NamedTuple):
    """What one line must keep. `same` and `differ` hold the place just before each `=` and `x`."""

    length: int
    quota: int
    same: tuple[int, ...] = ()
    differ: tuple[int, ...] = ()


class Rules(NamedTuple):
    """All that a grid's cells must keep. `distinct` is rule 3."""

    rows: int
    cols: int
    distinct: bool = True
    signs: Signs = NO_SIGNS

    def line(self, line: Line) -> LineRule:
        length = self.cols if line.direction == "row" else self.rows
        places = range(length - 1) if self.signs else ()
        signs = [self.signs.get((line.cell(at), line.cell(at + 1))) for at in places]
        same = tuple(at for at, sign in enumerate(signs) if sign == SAME)
        differ = tuple(at for at, sign in enumerate(signs) if sign == DIFFER)
        return LineRule(length, quota(length), same, differ)


def quota(length: int) -> int:
    """How many of each symbol a finished line holds."""
    return length // 2


def number_word(number: int) -> str:
    """A small number in words, a larger one in digits."""
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else f"{number:,}"


@cache
def count_valid_lines(length: int) -> int:
    """How many finished lines of a length keep rules 1 and 2."""

    @cache
    def ways(left: tuple[int, int], symbol: int) -> int:
        """Ways to place the zeros and ones that are left, starting with a run of `symbol`."""
        if not any(left):
            return 1
        zeros, ones = left
        runs = [run for run in (1, 2) if run <= left[symbol]]
        rests = [(zeros, ones - run) if symbol else (zeros - run, ones) for run in runs]
        return sum(ways(rest, other(symbol)) for rest in rests)

    return sum(ways((quota(length), quota(length)), symbol) for symbol in (0, 1))


def too_many_lines(rows: int, cols: int, distinct: bool) -> str | None:
    """Why rule 3 leaves a size without any grid, or None if it does not."""
    for count, name, length in ((rows, "rows", cols), (cols, "columns", rows)):
        if distinct and count > count_valid_lines(length):
            return (
                f"{a_size(rows, cols)} grid needs {count} different {name}, and only "
                f"{count_valid_lines(length)} valid lines of {length} cells exist"
            )
    return None
