"""A reason, said as a person would say it."""

from collections.abc import Iterator
from typing import NamedTuple

from binairo_lab.core.errors import listed
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.reasons import (
    Case,
    Cases,
    Chain,
    Clash,
    Copy,
    Fillings,
    Forcing,
    Own,
    Pattern,
    Reason,
    Shortage,
)
from binairo_lab.core.rules import number_word
from binairo_lab.core.symbols import Words, opposites, other, words_for
from binairo_lab.core.verdicts import Verdict
from binairo_lab.words.breaks import say_break
from binairo_lab.words.line_reasons import (
    copy_grounds,
    fillings_grounds,
    pattern_grounds,
    shortage_grounds,
    where_needed,
)
from binairo_lab.words.phrases import amount, cells_are, cells_named, lines_named, symbols_in


class Paragraph(NamedTuple):
    """One move of an argument, within `depth` suppositions."""

    depth: int
    text: str


def say(reason: Reason, symbols: str = "suns") -> str:
    """The whole argument, and then what it fills."""
    return " ".join(each.text for each in paragraphs(reason, symbols))


def paragraphs(reason: Reason, symbols: str = "suns") -> list[Paragraph]:
    """What `say` says, with each link of a chain on its own."""
    words = words_for(symbols)
    conclusion = f"So {cells_are(reason.cells, words)}."
    match reason:
        case Own():
            placed = [f"{words.a(reason.cells[at])} in {cell_name(at)}" for at in reason.cells]
            text = reason.text or f"The technique {reason.technique} puts {listed(placed)}."
            return [Paragraph(0, text)]
        case Chain():
            opening = [Paragraph(0, _opening(reason, words))]
            return [*opening, *_followed(reason.case, symbols, 1), Paragraph(0, conclusion)]
        case Cases():
            return [*_cases(reason, symbols), Paragraph(0, conclusion)]
        case Fillings(shortcut=(_, _, *_)):
            conclusion = f"So in all, {cells_are(reason.cells, words)}."
    return [Paragraph(0, f"{_grounds(reason, symbols)} {conclusion}")]


def say_briefly(reason: Reason, symbols: str = "suns") -> str:
    """As `say`, but a chain is left to the evidence that is shown with it."""
    if not isinstance(reason, Chain | Cases):
        return say(reason, symbols)
    words = words_for(symbols)
    if isinstance(reason, Cases) and len(reason.cases) > 1:
        outcome = f"That leaves {number_word(len(reason.cases))} cases, and each of them fails."
    else:
        case = reason.case if isinstance(reason, Chain) else reason.cases[0]
        outcome = f"Follow the numbered cells: in the end {say_clash(case.clash, symbols)}."
    return f"{_opening(reason, words)} {outcome} So {cells_are(reason.cells, words)}."


def say_link(link: Reason, symbols: str = "suns") -> str:
    """One link of a chain, with what it fills. Of a chain within a chain, only the outcome."""
    words = words_for(symbols)
    if isinstance(link, Chain):
        return f"That fails, so {cells_are(link.cells, words)}."
    if isinstance(link, Pattern):
        grounds, follows = pattern_grounds(link, words, in_full=False), cells_are(link.cells, words)
        if link.technique in ("gap", "sign"):  # its one cell has just been named
            follows = f"it is {words.a(*link.cells.values())}"
        return f"{grounds}, so {follows}."
    return f"{_grounds(link, symbols)} That means {cells_are(link.cells, words)}."


def say_supposition(case: Case, symbols: str = "suns", *, nested: bool = False) -> str:
    words = words_for(symbols)
    if nested:
        return f"Now try {symbols_in(case.supposed, words)} as well."
    return f"Suppose that {cells_are(case.supposed, words)}."


def say_clash(clash: Clash, symbols: str = "suns") -> str:
    """What is wrong, as a clause."""
    words, (line, *twins) = words_for(symbols), clash.lines
    if clash.broken:
        return say_break(clash.broken, symbols)
    if short := clash.shortage:
        left = f"{'only ' * bool(short.left)}{amount(short.left, short.symbol, words)}"
        needs = number_word(short.left + 1)
        return f"{line} has {left} left to place, and needs {needs}: " + "; and ".join(
            where_needed(short, words)
        )
    if twins:
        return f"{line} can only be finished as a copy of {lines_named(twins, 'or')}"
    return (
        f"{line} cannot be finished: every way to fill {cells_named(clash.empty)} breaks a rule "
        "or a sign"
    )


def say_case(reason: Cases, case: Case, symbols: str = "suns") -> str:
    """What sets one of several cases apart."""
    chosen: dict[Cell, int] = {
        at: case.supposed[at] for at in case.supposed if at not in reason.cells
    }
    return f"Case {reason.cases.index(case) + 1}: {cells_are(chosen, words_for(symbols))}."


def say_ending(verdict: Verdict, cause: str | None, *, timed_out: bool, stalled: bool) -> str:
    """How a trace ends. `cause` is why the puzzle has no solution, where that can be said."""
    none = f"The puzzle has no solution: {cause or 'a search finds none'}."
    if stalled:
        return "These techniques go no further." + f" {none}" * (verdict == "none")
    if timed_out:
        return "The time limit ended the trace here."
    if verdict == "unique":
        return "The grid is finished, and every cell was forced: this is its one solution."
    if verdict == "multiple":
        return "No other cell is forced: the puzzle has more than one solution."
    return none


def _grounds(reason: Reason, symbols: str) -> str:
    words = words_for(symbols)
    match reason:
        case Pattern():
            return f"{pattern_grounds(reason, words, in_full=True)}."
        case Shortage():
            return f"{shortage_grounds(reason, words)}."
        case Copy():
            return f"{copy_grounds(reason, words)}."
        case Fillings(shortcut=()):
            return f"{fillings_grounds(reason, words)}."
        case Fillings(shortcut=(only,)):
            return _grounds(only, symbols)
        case Fillings():
            first, *rest = (say_link(part, symbols) for part in reason.shortcut)
            return " ".join(
                [first, *(each.replace(" needs ", " still needs ", 1) for each in rest)]
            )
    ((cell, symbol),) = reason.cells.items()
    whole_grid = isinstance(reason, Forcing) and reason.whole_grid
    lines = "the whole grid" if whole_grid else lines_named(reason.lines)
    return (
        f"No chain that a person could follow was found here. A computer's search of {lines} "
        f"finds no way to finish with {words.a(other(symbol))} in {cell_name(cell)}."
    )


def _opening(reason: Chain | Cases, words: Words) -> str:
    wrong = cells_are(opposites(reason.cells), words)
    if reason.technique == "two-lines":
        return f"Take {lines_named(reason.lines[:2])} together, and suppose that {wrong}."
    return f"Suppose that {wrong}."


def _followed(case: Case, symbols: str, depth: int) -> Iterator[Paragraph]:
    for link in case.links:
        if isinstance(link, Chain):
            yield Paragraph(depth, say_supposition(link.case, symbols, nested=True))
            yield from _followed(link.case, symbols, depth + 1)
        yield Paragraph(depth, say_link(link, symbols))
    yield Paragraph(depth, f"But then {say_clash(case.clash, symbols)}.")


def _cases(reason: Cases, symbols: str) -> Iterator[Paragraph]:
    opening, count = _opening(reason, words_for(symbols)), len(reason.cases)
    if count == 1:
        yield Paragraph(0, opening)
        yield from _followed(reason.cases[0], symbols, 1)
        return
    yield Paragraph(0, f"{opening} There are {number_word(count)} cases.")
    for case in reason.cases:
        yield Paragraph(1, say_case(reason, case, symbols))
        yield from _followed(case, symbols, 2)
    yield Paragraph(0, "Both cases fail." if count == 2 else "Every case fails.")
