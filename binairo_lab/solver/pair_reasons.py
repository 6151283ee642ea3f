"""Why two lines settle some cells together: rung 6."""

from collections.abc import Iterable, Sequence

from binairo_lab.core.places import Cell, Line
from binairo_lab.core.rules import number_word
from binairo_lab.core.symbols import Words, other
from binairo_lab.solver.shortcuts import Shares, shares, twins_relied_on
from binairo_lab.solver.steps import Crossing, Pairs, Step
from binairo_lab.words.phrases import capital, cells_named, lines_named, symbols_in

_MOST_SUPPOSED = 4
"""Longer lists of cells are summed up."""


def two_lines_reason(step: Step, pairs: Pairs, words: Words) -> str:
    """A count of the room in the crossing lines, or else what writing the pairs out shows."""
    both = lines_named(each.line for each in pairs.fillings)
    count = shares(step, pairs)
    parts = _room(both, count.crossings if count else pairs.crossings, words)
    if count is None:
        return " ".join([*parts, _written_out(step, pairs, words)])
    parts += _needs(step, pairs, count, words)
    if rest := [cell for cell in step.cells if cell not in count.cells]:
        more = _lines_of(each for each in pairs.crossings if each not in count.crossings)
        more.update([] if count.twins else twins_relied_on(step, pairs))
        heeding = f", with an eye on {lines_named(more)}," if more else ""
        which = cells_named(rest) if len(rest) <= _MOST_SUPPOSED else "the rest"
        parts.append(f"Writing both lines out{heeding} then settles {which}.")
    return " ".join(parts)


def _room(both: str, crossings: Sequence[Crossing], words: Words) -> list[str]:
    """What the crossing lines allow the two lines, and why."""
    rooms = []
    for symbol in (0, 1):
        if lines := _lines_of(each for each in crossings if each.symbol == symbol):
            each_of = "each of " * (len(lines) > 1)
            rooms.append(f"only one {words.name(symbol)} in {each_of}{lines_named(lines)}")
    harms = {"three": "make three in a row", "quota": "be one too many"}
    harm = " or ".join(harms[kind] for kind in harms if any(c.kind == kind for c in crossings))
    parts = [f"Between them, {both} can put {', and '.join(rooms)}: a second would {harm}."]
    if twins := [lines_named(each.lines) for each in crossings if each.symbol is None]:
        also = "".join(f", nor may {each}" for each in twins[1:])
        parts.append(f"{capital(twins[0])} may not end up the same{also}.")
    return parts if rooms else [f"Take {both} together.", *parts[1:]]


def _needs(step: Step, pairs: Pairs, count: Shares, words: Words) -> list[str]:
    """What one line needs of that room, and how the other would need more than is left."""
    total, symbols = len(count.crossings), {each.symbol for each in count.crossings}
    these = f"these {number_word(total)}"
    these += f" {words.plural[symbols.pop() == 1]}" if len(symbols) == 1 else " symbols"
    lines = [each.line for each in pairs.fillings]
    own = [[cell for cell in count.cells if line.cell(line.place(cell)) == cell] for line in lines]
    twins = twins_relied_on(step, pairs) if count.twins else []
    parts = [f"Neither may copy {lines_named(twins, 'or')}."] if twins else []
    if all(own) and sum(count.least) == total:
        first, second = map(number_word, count.least)
        parts.append(
            f"{capital(str(lines[0]))} needs at least {first} of {these} and {lines[1]} at least "
            f"{second}, so neither can have more."
        )
        if max(map(len, own)) > _MOST_SUPPOSED:
            return [*parts, f"That alone settles {number_word(len(count.cells))} cells."]
        one, another = (_opposite(step, cells, words) for cells in own)
        return [
            *parts,
            f"But {lines[0]} would need more with {one}, and {lines[1]} with {another}.",
        ]
    for mine in (side for side in (0, 1) if own[side]):
        taken = count.least[1 - mine]
        left, line = number_word(total - taken), lines[mine]
        parts.append(
            f"However it is finished, {lines[1 - mine]} needs at least {number_word(taken)} of "
            f"{these}{f', which leaves {left} for {line}' * (total > 2)}."
        )
        if len(own[mine]) > _MOST_SUPPOSED:
            parts.append(f"That alone settles {number_word(len(own[mine]))} cells of {line}.")
        else:
            more = "both" if total == 2 else "more"
            parts.append(f"With {_opposite(step, own[mine], words)}, {line} would need {more}.")
    return parts


def _written_out(step: Step, pairs: Pairs, words: Words) -> str:
    first, second = pairs.fillings
    twins = [twin for each in pairs.fillings for _, twin in each.struck]
    avoiding = f", leaving out copies of {lines_named(twins)}" if twins else ""
    outcome = (
        f"every pair with {_opposite(step, list(step.cells), words)} breaks one of these limits"
    )
    if len(step.cells) > _MOST_SUPPOSED:
        outcome = f"the pairs within these limits agree on {number_word(len(step.cells))} cells"
    return (
        f"Write out the {first.count:,} ways to finish {first.line} and the "
        f"{second.count:,} for {second.line}{avoiding}: {outcome}."
    )


def _opposite(step: Step, cells: list[Cell], words: Words) -> str:
    return symbols_in({cell: other(step.cells[cell]) for cell in cells}, words, "or")


def _lines_of(crossings: Iterable[Crossing]) -> set[Line]:
    return {line for each in crossings for line in each.lines}
