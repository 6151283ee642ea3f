"""A step, said as a person would say it, from its record alone."""

from collections.abc import Iterable, Mapping

from binairo_lab.core.errors import listed
from binairo_lab.core.grid import EMPTY
from binairo_lab.core.places import Cell, Line, cell_name
from binairo_lab.core.rules import number_word, quota
from binairo_lab.core.symbols import Words, other, words_for
from binairo_lab.solver.steps import Chain, Clash, Crossing, Fillings, Pairs, Step

_MOST_TOLD = 4
"""Longer lists of links or crossing lines are summed up."""


def say(step: Step, symbols: str = "suns") -> str:
    """The step's reason, and then what it fills."""
    words = words_for(symbols)
    match step.evidence:
        case Pairs() as pairs:
            reason = _two_lines(pairs, words)
        case Chain() as chain:
            reason = _what_if(chain, symbols)
        case Fillings() as fillings if step.technique == "twin":
            reason = _twin(fillings, words)
        case Fillings() as fillings if step.technique == "one-left":
            reason = _one_left(step, fillings, words)
        case Fillings() as fillings:
            reason = _whole_line(step, fillings, words)
        case _:
            reason = _plain(step, words)
    return f"{reason} So {_filled(step.cells, words)}."


def say_clash(clash: Clash, symbols: str = "suns") -> str:
    """What is wrong, as a clause."""
    if clash.broken:
        return clash.broken.say(symbols)
    if clash.twins:
        return f"{clash.line} can only be finished as a copy of {_lines(clash.twins, 'or')}"
    return f"{clash.line} cannot be finished without three alike"


def _plain(step: Step, words: Words) -> str:
    if step.technique == "search":
        ((cell, symbol),) = step.cells.items()
        return (
            f"No simpler technique helps here. A search shows that {_lines(step.lines)} "
            f"cannot all be finished with {words.a(other(symbol))} in {cell_name(cell)}."
        )
    line, held = step.lines[0], other(next(iter(step.cells.values())))
    many = words.plural[held]
    if step.technique == "pair":
        return f"{_cells(step.because)} are two {many} side by side, and a third may not join them."
    if step.technique == "gap":
        return f"{_cells(step.cells)} lies between two {many}, and a third may not join them."
    return f"{_title(line)} already has all {number_word(len(step.because))} of its {many}."


def _twin(fillings: Fillings, words: Words) -> str:
    line, (_, twin) = fillings.line, fillings.struck[0]
    return (
        f"{_title(line)} needs one {words.name(0)} and one {words.name(1)}, and one way "
        f"to place them would copy {twin}."
    )


def _one_left(step: Step, fillings: Fillings, words: Words) -> str:
    line, text = fillings.line, step.before.line_text(fillings.line)
    needs = _needs(text)
    if needs == (1, 1) and fillings.struck:
        return _twin(fillings, words)
    last = needs.index(1)
    rest = words.plural[other(last)]
    parts = [f"{_title(line)} needs one more {words.name(last)}."]
    # Three neighbours without that symbol must hold the last one. The outermost two say it all.
    starts = [at for at in range(len(text) - 2) if str(last) not in text[at : at + 3]]
    homes = {at for at, mark in enumerate(text) if mark == EMPTY}
    for start in dict.fromkeys(starts[:1] + starts[-1:]):
        window = range(start, start + 3)
        inside = [line.cell(at) for at in window if text[at] == EMPTY]
        three = "those three" if len(inside) == 3 else _cells(map(line.cell, window))
        if not homes <= set(window):
            parts.append(f"Unless it goes in {_cells(inside, 'or')}, {three} are all {rest}.")
            homes &= set(window)
    for twin_text, twin in fillings.struck:
        (home,) = [at for at in homes if twin_text[at] == str(last)]
        where = cell_name(line.cell(home))
        parts.append(f"In {where} it would make the {line.direction} a copy of {twin}.")
    return " ".join(parts)


def _whole_line(step: Step, fillings: Fillings, words: Words) -> str:
    line = fillings.line
    needs = enumerate(_needs(step.before.line_text(line)))
    wanted = listed([f"{number_word(need)} {words.name(symbol, need)}" for symbol, need in needs])
    copies = [twin for _, twin in fillings.struck]
    avoiding = "three alike" + (f" or a copy of {_lines(copies, 'or')}" if copies else "")
    if fillings.count == 1:
        ways = f"Only one way to place them avoids {avoiding}."
    else:
        ways = (
            f"{number_word(fillings.count).capitalize()} ways to place them avoid {avoiding}, "
            f"and they agree on {_cells(step.cells)}."
        )
    return f"{_title(line)} needs {wanted}. {ways}"


def _two_lines(pairs: Pairs, words: Words) -> str:
    told = [_crossing(each, words) for each in pairs.crossings]
    if len(told) > _MOST_TOLD:
        crossing = {line for each in pairs.crossings for line in each.lines}
        told = [f"{_lines(crossing).capitalize()} each limit what the two can hold together."]
    return " ".join(
        [
            f"Take {_lines(each.line for each in pairs.fillings)} together.",
            *told,
            "All ways to finish both that keep to this have something in common.",
        ]
    )


def _crossing(crossing: Crossing, words: Words) -> str:
    if crossing.symbol is None:
        return f"{_lines(crossing.lines).capitalize()} must not end up the same."
    line = crossing.lines[0]
    harm = "have three in a row" if crossing.kind == "three" else "have too many"
    many = words.plural[crossing.symbol]
    return f"{_cells(crossing.cells)} cannot both be {many}, or {line} would {harm}."


def _what_if(chain: Chain, symbols: str) -> str:
    words = words_for(symbols)
    links = [f"{step.lines[0]} gives {_placed(step.cells, words)}" for step in chain.steps]
    if len(links) > _MOST_TOLD:
        links[2:-1] = [f"{number_word(len(links) - 3)} more steps follow"]
    then = f" Then {'; '.join(links)}." if links else ""
    clash = say_clash(chain.clash, symbols)
    return f"Suppose {cell_name(chain.cell)} is {words.a(chain.symbol)}.{then} But now {clash}."


def _needs(text: str) -> tuple[int, int]:
    return quota(len(text)) - text.count("0"), quota(len(text)) - text.count("1")


def _by_symbol(cells: Mapping[Cell, int]) -> dict[int, list[Cell]]:
    return {symbol: [cell for cell in cells if cells[cell] == symbol] for symbol in cells.values()}


def _filled(cells: Mapping[Cell, int], words: Words) -> str:
    """`r4c6 is a moon, and r4c1 and r4c2 are suns`."""
    return ", and ".join(
        _cells(some)
        + (f" is {words.a(symbol)}" if len(some) == 1 else f" are {words.plural[symbol]}")
        for symbol, some in _by_symbol(cells).items()
    )


def _placed(cells: Mapping[Cell, int], words: Words) -> str:
    """`a moon in r4c6 and suns in r4c1 and r4c2`."""
    return " and ".join(
        f"{words.a(symbol) if len(some) == 1 else words.plural[symbol]} in {_cells(some)}"
        for symbol, some in _by_symbol(cells).items()
    )


def _cells(cells: Iterable[Cell], last: str = "and") -> str:
    return listed([cell_name(cell) for cell in cells], last)


def _lines(lines: Iterable[Line], last: str = "and") -> str:
    """`rows 1 and 3`, or `rows 1 and 3 and column 2`."""
    numbers: dict[str, list[str]] = {"row": [], "column": []}
    for line in sorted(lines):
        numbers[line.direction].append(str(line.at + 1))
    return " and ".join(
        f"{direction}{'s' if len(some) > 1 and last == 'and' else ''} {listed(some, last)}"
        for direction, some in numbers.items()
        if some
    )


def _title(line: Line) -> str:
    return str(line).capitalize()
