"""A step, said as a person would say it, from its record alone."""

from binairo_lab.core.errors import listed
from binairo_lab.core.grid import EMPTY
from binairo_lab.core.places import cell_name
from binairo_lab.core.rules import number_word
from binairo_lab.core.symbols import Words, other, words_for
from binairo_lab.solver.labels import TECHNIQUES
from binairo_lab.solver.line_reasons import LineReason, uses
from binairo_lab.solver.pair_reasons import two_lines_reason
from binairo_lab.solver.shortcuts import stretches
from binairo_lab.solver.steps import Chain, Clash, Pairs, Step
from binairo_lab.words.breaks import say_break
from binairo_lab.words.phrases import amount, cells_are, cells_named, lines_named, needs

_MOST_LINKS = 3
_MOST_NAMED = 6
"""Longer lists of a chain's links, and of cells or lines, are summed up."""


def say(step: Step, symbols: str = "suns") -> str:
    """The step's reason, and then what it fills. A user's own technique keeps its own words."""
    words = words_for(symbols)
    if step.technique not in TECHNIQUES:
        return step.text or f"By {step.technique}, {cells_are(step.cells, words)}."
    return f"{_reason(step, symbols)} So {_conclusion(step, words)}."


def say_link(link: Step, symbols: str = "suns") -> str:
    """A step of a chain as a clause: what it fills, and in brackets a word on why."""
    words, line = words_for(symbols), link.lines[0]
    left = needs(link.before.line_text(line))
    match link.technique:
        case "pair" | "gap":
            why = f"a {link.technique} in {line}"
        case "full-count":
            why = f"{line} has all its {words.plural[left.index(0)]}"
        case "one-left":
            why = f"{line} has one {words.name(left.index(1))} left"
        case _:
            why = f"write out {line}"
    return f"{cells_are(link.cells, words)} ({why})"


def say_clash(clash: Clash, symbols: str = "suns") -> str:
    """What is wrong, as a clause."""
    if clash.broken:
        return say_break(clash.broken, symbols)
    if clash.twins:
        return f"{clash.line} can only be finished as a copy of {lines_named(clash.twins, 'or')}"
    words, text = words_for(symbols), clash.position.line_text(clash.line)
    for symbol, need in enumerate(needs(text)):
        found = stretches(text, symbol)
        if sum(len(each.homes) for each in found) > need:
            left = f"only {amount(need, symbol, words)}" if need else amount(0, symbol, words)
            return (
                f"{clash.line} has {left} left to place, and to avoid three "
                f"{words.plural[other(symbol)]} in a row it needs {uses(clash.line, found)}"
            )
    return f"{clash.line} cannot be finished without three alike"


def _reason(step: Step, symbols: str) -> str:
    words = words_for(symbols)
    cell, symbol = next(iter(step.cells.items()))
    many = words.plural[other(symbol)]
    match step.technique, step.evidence:
        case "pair", _:
            pair = cells_named(step.because)
            return f"{pair} are a pair of {many}, and a third may not join them."
        case "gap", _:
            return (
                f"{cell_name(cell)} lies between two {many}, and a third would make three in a row."
            )
        case _, Pairs() as pairs:
            return two_lines_reason(step, pairs, words)
        case _, Chain() as chain:
            return _what_if(chain, symbols)
        case "search", _:
            return _search(step, words)
    return str(LineReason(step, words))


def _conclusion(step: Step, words: Words) -> str:
    if step.technique == "full-count" and len(step.cells) > _MOST_NAMED:
        empty = step.before.line_text(step.lines[0]).count(EMPTY)
        if empty == len(step.cells):
            symbol = next(iter(step.cells.values()))
            return f"its {number_word(empty)} empty cells are all {words.plural[symbol]}"
    return cells_are(step.cells, words)


def _what_if(chain: Chain, symbols: str) -> str:
    words = words_for(symbols)
    links = [say_link(link, symbols) for link in chain.steps]
    but = "But now" if links else "Then"
    if len(links) > _MOST_LINKS:
        links[2:], but = [], f"But {number_word(len(links) - 2)} steps later,"
    then = f" Then {'; then '.join(links)}." if links else ""
    supposed = f"Suppose that {cell_name(chain.cell)} is {words.a(chain.symbol)}."
    return f"{supposed}{then} {but} {say_clash(chain.clash, symbols)}."


def _search(step: Step, words: Words) -> str:
    ((cell, symbol),) = step.cells.items()
    lines = lines_named(step.lines)
    if len(step.lines) > _MOST_NAMED:
        directions = [line.direction for line in step.lines]
        lines = listed(
            [
                f"{directions.count(each)} of the {each}s"
                for each in ("row", "column")
                if each in directions
            ]
        )
    return (
        f"The other techniques stall here. A search of {lines} finds no way to finish them "
        f"together with {words.a(other(symbol))} in {cell_name(cell)}."
    )
