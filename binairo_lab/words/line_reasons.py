"""What one line shows, in words. Each function gives the grounds, and not what follows."""

from collections.abc import Sequence

from binairo_lab.core.errors import listed
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.reasons import Copy, Fillings, Pattern, Shortage, Stretch
from binairo_lab.core.rules import number_word
from binairo_lab.core.symbols import Words, opposites, other
from binairo_lab.words.phrases import amount, capital, cells_named, lines_named, symbols_in

_ONE_OF_EACH = "A × holds one of each symbol, so it must"

_PATTERNS = {
    "sign": ("{sign} says that {cell} {relation} the {one} in {because}", ""),
    "pair": ("{because} are a pair of {many}", ", and a third may not join them"),
    "gap": (
        "{cell} lies between two {many} in {line}",
        ", and a third would make three in a row",
    ),
    "equal-pair": (
        "The = makes {joined} a pair, next to the {one} in {because}",
        ", and two more {many} would make three in a row",
    ),
    "full-count": ("{Line} already has {all} of its {many}", ""),
}
"""For each easy technique, what is seen, and the rule that a step adds and a link leaves out."""


def pattern_grounds(pattern: Pattern, words: Words, *, in_full: bool) -> str:
    seen, rule = _PATTERNS[pattern.technique]
    cell, symbol = next(iter(pattern.cells.items()))
    count, same = len(pattern.because), symbol == pattern.held
    return (seen + rule * in_full).format(
        cell=cell_name(cell),
        because=cells_named(pattern.because),
        joined=cells_named(pattern.signs[0]) if pattern.signs else "",
        line=pattern.lines[0],
        Line=capital(str(pattern.lines[0])),
        one=words.name(pattern.held),
        many=words.plural[pattern.held],
        all="both" if count == 2 else f"all {number_word(count)}",
        sign="An =" if same else "A ×",
        relation="matches" if same else "differs from",
    )


def shortage_grounds(count: Shortage, words: Words) -> str:
    """Where the symbols that a line has left must go."""
    line, symbol = capital(str(count.lines[0])), count.symbol
    parts = [f"{line} needs {amount(count.left, symbol, words, more=True)}"]
    joined = listed([f"between {cells_named(edge)}" for edge in count.joined] or [""], "or")
    if count.left == 1:
        parts += _last_symbol(count.stretches, words.plural[other(symbol)])
        parts += [f"The = {joined} would need two {words.plural[symbol]}"] * bool(count.joined)
    else:
        parts += [capital(each) for each in where_needed(count, words)]
        parts.append(
            f"That leaves only one, and the = {joined} would need two"
            if count.joined
            else "That leaves none for any other cell"
        )
    return ". ".join(parts)


def where_needed(count: Shortage, words: Words) -> list[str]:
    """A clause for the stretches that have a ×, and one for those that would be three alike."""
    crossed = [f"between {cells_named(each.empty)}" for each in count.stretches if each.crossed]
    threes = [f"in {cells_named(each.empty, 'or')}" for each in count.stretches if not each.crossed]
    clauses = []
    if crossed:
        takes = "the ×" if len(crossed) == 1 else "each ×,"
        clauses.append(
            f"{takes} {_in_turn(crossed)}{',' * (len(crossed) > 1)} takes one "
            f"{words.name(count.symbol)}"
        )
    if threes:
        places = _in_turn([threes[0], *(f"one {each}" for each in threes[1:])])
        rest = words.plural[other(count.symbol)]
        clauses.append(
            f"to avoid three {rest} in a row, one{' more' * bool(crossed)} must go {places}"
        )
    return clauses


def copy_grounds(copy: Copy, words: Words) -> str:
    line = copy.lines[0]
    wrong = opposites(copy.cells)
    twins = {cell: lines_named(copy.twins[cell], "or") for cell in wrong}
    (first, symbol), *_ = wrong.items()
    if copy.left == (1, 1):
        return (
            f"{capital(str(line))} needs one {words.name(0)} and one {words.name(1)}. "
            f"{capital(symbols_in(wrong, words))} would make it a copy of {twins[first]}"
        )
    if copy.left[symbol] == 1:
        harms = [f"in {cell_name(cell)} a copy of {twins[cell]}" for cell in wrong]
        harms[0] = f"In {cell_name(first)} it would make {line} a copy of {twins[first]}"
        needs = f"{capital(str(line))} needs {amount(1, symbol, words, more=True)}"
        return f"{needs}. {_in_turn(harms)}"
    return (
        f"With {symbols_in(wrong, words, 'or')}, {line} could only be finished as a copy of "
        f"{lines_named((twin for cell in wrong for twin in copy.twins[cell]), 'or')}"
    )


def fillings_grounds(fillings: Fillings, words: Words) -> str:
    """The ways to finish a line, each by the cells in which it adds the scarcer symbol."""
    line, count = fillings.lines[0], fillings.count
    keeping = " that keep its signs" if count > 1 else " that keeps its signs"
    opening = f"Write out the {number_word(count)} ways" if count > 1 else "There is only one way"
    opening += f" to finish {line}{keeping * bool(fillings.signs)}"
    if len(fillings.lines) > 1:
        opening += f" without copying {lines_named(fillings.lines[1:], 'or')}"
    if count > len(fillings.listed):
        wrong = opposites(fillings.cells)
        return f"{opening}. None of them has {symbols_in(wrong, words, 'or')}"

    def added(way: str, symbol: int) -> list[Cell]:
        cells = [line.cell(at) for at, mark in enumerate(way) if int(mark) == symbol]
        return [cell for cell in cells if cell not in fillings.because]

    symbol = min((0, 1), key=lambda each: len(added(fillings.listed[0], each)))
    ways = "; or in ".join(cells_named(added(way, symbol)) for way in fillings.listed)
    many = len(added(fillings.listed[0], symbol))
    last = f"{words.name(symbol)} goes" if many == 1 else f"{amount(many, symbol, words)} go"
    agree = f". {'Both' if count == 2 else 'All'} agree on {cells_named(fillings.cells)}"
    return f"{opening}: its last {last} in {ways}{agree * (count > 1)}"


def _last_symbol(stretches: Sequence[Stretch], rest: str) -> list[str]:
    if len(stretches) == 2 and not any(each.crossed for each in stretches):
        where = cells_named([at for at in stretches[0].empty if at in stretches[1].empty], "or")
        return [f"Anywhere but in {where}, it would leave three {rest} in a row"]
    parts: list[str] = []
    for empty, held, crossed in stretches:
        where = cells_named(empty, "or")
        if crossed:
            why = "A second × says that it must also" if "×" in "".join(parts) else _ONE_OF_EACH
            parts.append(f"{why} go in {where}")
        elif held:
            three = f"those two and {cells_named(held)} are three {rest} in a row"
            parts.append(f"Unless it goes in {where}, {three}")
        else:
            parts.append(f"Unless it goes in {where}, those three are all {rest}")
    return parts


def _in_turn(phrases: Sequence[str]) -> str:
    """A list of phrases that hold lists themselves, and so need a comma before the last."""
    return ", and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))
