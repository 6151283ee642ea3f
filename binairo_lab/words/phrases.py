"""The small phrases that sentences are made of: cells, lines, sizes and amounts."""

from collections.abc import Iterable, Mapping, Sequence

from binairo_lab.core.errors import listed
from binairo_lab.core.places import Cell, Line, cell_name
from binairo_lab.core.rules import number_word, quota
from binairo_lab.core.symbols import Words

_MOST_SIZES_NAMED = 3


def needs(text: str) -> tuple[int, int]:
    """How many more zeros and ones a line takes."""
    return quota(len(text)) - text.count("0"), quota(len(text)) - text.count("1")


def counted(number: int, noun: str) -> str:
    """`1 step`, or `1,200 steps`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sizes_named(names: Sequence[str]) -> str:
    """`6x6 and 8x8`, or for many sizes `6x6 to 14x14`. The least comes first."""
    return listed(names) if len(names) <= _MOST_SIZES_NAMED else f"{names[0]} to {names[-1]}"


def amount(count: int, symbol: int, words: Words, more: bool = False) -> str:
    """`two suns`, or `two more suns`."""
    return f"{number_word(count)} {'more ' * more}{words.name(symbol, count)}"


def needs_named(text: str, words: Words) -> str:
    """`two suns and one moon`."""
    wanted = [amount(need, symbol, words) for symbol, need in enumerate(needs(text)) if need > 0]
    return listed(wanted or ["nothing"])


def cells_named(cells: Iterable[Cell], last: str = "and") -> str:
    """`r4c1, r4c2 and r4c6`."""
    return listed([cell_name(cell) for cell in cells], last)


def lines_named(lines: Iterable[Line], last: str = "and") -> str:
    """`rows 1 and 3`, `row 1 or 3`, or `rows 1 and 3 and column 2`."""
    numbers: dict[str, list[str]] = {"row": [], "column": []}
    for line in sorted(set(lines)):
        numbers[line.direction].append(str(line.at + 1))
    return f" {last} ".join(
        f"{direction}{'s' if len(some) > 1 and last == 'and' else ''} {listed(some, last)}"
        for direction, some in numbers.items()
        if some
    )


def cells_are(cells: Mapping[Cell, int], words: Words) -> str:
    """`r4c6 is a moon, and r4c1 and r4c2 are suns`."""
    return (" and " if len(cells) == 2 else ", and ").join(
        cells_named(some)
        + (f" is {words.a(symbol)}" if len(some) == 1 else f" are {words.plural[symbol]}")
        for symbol, some in _by_symbol(cells).items()
    )


def symbols_in(cells: Mapping[Cell, int], words: Words, last: str = "and") -> str:
    """`a moon in r4c6, and suns in r4c1 and r4c2`, or `a moon in r4c6 or a sun in r4c1`."""
    return f"{',' * (len(cells) > 2)} {last} ".join(
        f"{words.a(symbol) if len(some) == 1 or last == 'or' else words.plural[symbol]} "
        f"in {cells_named(some, last)}"
        for symbol, some in _by_symbol(cells).items()
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _by_symbol(cells: Mapping[Cell, int]) -> dict[int, list[Cell]]:
    return {symbol: [cell for cell in cells if cells[cell] == symbol] for symbol in cells.values()}
