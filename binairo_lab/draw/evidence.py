"""The evidence for a step as small pictures with notes, for a page or a widget to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.places import Line, cell_name
from binairo_lab.core.rules import number_word
from binairo_lab.core.symbols import other, words_for
from binairo_lab.draw.board import board_svg, strip_svg
from binairo_lab.draw.margins import EDGE
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.palettes import palette_for
from binairo_lab.draw.shapes import CELL, document, numerals, placed, size_of
from binairo_lab.solver.sentences import say_clash, say_link
from binairo_lab.solver.steps import Chain, Crossing, Fillings, Pairs, Step
from binairo_lab.words.phrases import capital, lines_named, symbols_in

MOST_FILLINGS = 8
MOST_PAIRS = 4
MOST_LINKS = 10

_STRIP_WIDTH = 300
_BOARD_WIDTH = 340


class Exhibit(NamedTuple):
    """An SVG picture and a note on it. Either may be empty.

    `folded` are the notes that this one sums up, for a reader who can ask to see them.
    """

    picture: str
    note: str = ""
    folded: Sequence[str] = ()


@dataclass(frozen=True)
class Evidence:
    """A `heading`, the `exhibits` under it, and a `summary` of what is too long to show."""

    heading: str
    exhibits: Sequence[Exhibit]
    summary: str = ""


def evidence_for(step: Step, palette: str = "light") -> Evidence | None:
    """What stands beside a step. Rungs 1 to 3 need nothing but the board."""
    match step.evidence:
        case Fillings() as fillings:
            return _fillings(step, fillings, palette)
        case Pairs() as pairs:
            return _pairs(step, pairs, palette)
        case Chain() as chain:
            return _chain(step, chain, palette)
    return _forcing_lines(step, palette) if step.technique == "search" else None


def _fillings(step: Step, fillings: Fillings, palette: str) -> Evidence:
    line, count = fillings.line, fillings.count
    shared = [line.place(cell) for cell in step.cells]
    kept, struck = fillings.listed[:MOST_FILLINGS], fillings.struck[:MOST_FILLINGS]
    exhibits = [Exhibit(_ruler(step.before, line, palette))]
    exhibits += [Exhibit(_strip(step, line, text, palette, filled=shared)) for text in kept]
    exhibits += [
        Exhibit(_strip(step, line, text, palette, struck_out=True), f"copies {twin}")
        for text, twin in struck
    ]
    summary = []
    if count > len(kept):
        summary.append(f"And {count - len(kept):,} more, with the same in the marked cells.")
    if more := [twin for _, twin in fillings.struck[len(struck) :]]:
        summary.append(f"Copies of {lines_named(more)} are struck out too.")
    ways = "The one way" if count == 1 else f"The {number_word(count)} ways"
    return Evidence(f"{ways} to finish {line}{_reading(line)}", exhibits, " ".join(summary))


def _pairs(step: Step, pairs: Pairs, palette: str) -> Evidence:
    lines = [each.line for each in pairs.fillings]
    exhibits = [Exhibit(_ruler(step.before, lines[0], palette))]
    shown = _varied(pairs.failed)
    for *texts, crossing in shown:
        faulty = [lines[0].place(cell) for cell in crossing.cells]
        strips = [
            _strip(step, line, text, palette, relied=_against(step, line, text), faulty=faulty)
            for line, text in zip(lines, texts, strict=True)
        ]
        exhibits.append(Exhibit(_stacked(strips), _harm(crossing, step.symbols)))
    summary = ""
    if rest := pairs.failed_count - len(shown):
        crossing_lines = lines_named((each for c in pairs.crossings for each in c.lines), "or")
        summary = f"And {rest:,} more, broken in the same way by {crossing_lines}."
    opposite = {cell: other(symbol) for cell, symbol in step.cells.items()}
    heading = (
        f"Every way to finish {lines_named(lines)}{_reading(lines[0])} with "
        f"{symbols_in(opposite, words_for(step.symbols), 'or')} fails"
    )
    return Evidence(heading, exhibits, summary)


def _varied(failed: Sequence[tuple[str, str, Crossing]]) -> list[tuple[str, str, Crossing]]:
    """A few of the failed pairs, taking the crossing lines in turn."""
    crossings = [crossing for *_, crossing in failed]
    turns = sorted(range(len(failed)), key=lambda at: crossings[:at].count(crossings[at]))
    return [failed[at] for at in sorted(turns[:MOST_PAIRS])]


def _against(step: Step, line: Line, text: str) -> list[int]:
    """The places at which a filling goes against the step."""
    return [at for at, mark in enumerate(text) if step.cells.get(line.cell(at)) == other(int(mark))]


def _harm(crossing: Crossing, symbols: str) -> str:
    if crossing.symbol is None:
        return f"{lines_named(crossing.lines)} the same"
    many = words_for(symbols).plural[crossing.symbol]
    harm = f"three {many} together" if crossing.kind == "three" else f"too many {many}"
    return f"{harm} in {crossing.lines[0]}"


def _chain(step: Step, chain: Chain, palette: str) -> Evidence:
    clash, words = chain.clash, words_for(step.symbols)
    order = {cell: at for at, link in enumerate(chain.steps, 2) for cell in link.cells}
    marks = Marks(
        order={chain.cell: 1, **order},
        breaks=[clash.broken] if clash.broken else [],
        faulty=[] if clash.broken else _empties(clash.position, clash.line),
        lines=[clash.line, *clash.twins],
    )
    notes = [f"Suppose that {cell_name(chain.cell)} is {words.a(chain.symbol)}."]
    notes += [
        link.text if link.evidence else f"{say_link(link, step.symbols)}." for link in chain.steps
    ]
    notes = [f"{number}. {note}" for number, note in enumerate(notes, 1)]
    links = [Exhibit("", note) for note in notes]
    if len(notes) > MOST_LINKS:
        middle = slice(MOST_LINKS - 4, len(notes) - 2)
        summary = f"{middle.start + 1} to {middle.stop}: follow the numbers on this board."
        links[middle] = [Exhibit("", summary, notes[middle])]
    board = Exhibit(_small_board(step, clash.position, marks, palette))
    end = Exhibit("", f"Now {say_clash(clash, step.symbols)}.")
    return Evidence("The chain to the clash", [board, *links, end])


def _forcing_lines(step: Step, palette: str) -> Evidence:
    alone = step.before.without(set(step.before.filled()) - set(step.because))
    marks = Marks(lines=step.lines, filled=step.cells)
    board = _small_board(step, alone.with_cells(step.cells), marks, palette)
    count, total = len(step.lines), len(step.before.lines())
    heading = f"The lines that force the cell: {count} of the {total}"
    return Evidence(heading, [Exhibit(board)], f"{capital(lines_named(step.lines))}.")


def _empties(position: Grid, line: Line) -> list[tuple[int, int]]:
    return [line.cell(at) for at, mark in enumerate(position.line_text(line)) if mark == EMPTY]


def _reading(line: Line) -> str:
    return " (top on the left)" * (line.direction == "column")


def _cell_size(length: int) -> float:
    return max(15, min(26, _STRIP_WIDTH // length))


def _strip(
    step: Step,
    line: Line,
    text: str,
    palette: str,
    *,
    filled: Sequence[int] = (),
    relied: Sequence[int] = (),
    faulty: Sequence[int] = (),
    struck_out: bool = False,
) -> str:
    return strip_svg(
        text,
        known=step.before.line_text(line),
        symbols=step.symbols,
        palette=palette,
        filled=filled,
        relied=relied,
        faulty=faulty,
        struck_out=struck_out,
        cell_size=_cell_size(len(text)),
    )


def _ruler(grid: Grid, line: Line, palette: str) -> str:
    """The numbers of the places along a line, to stand over its strips."""
    length, height = len(grid.line_text(line)), 46
    labels = [(((at + 0.5) * CELL, height / 2), at + 1) for at in range(length)]
    body = numerals(labels, height=34, colour=palette_for(palette).muted)
    view = (-EDGE, 0, length * CELL + 2 * EDGE, height)
    return document(body, view, _cell_size(length) / CELL, f"Places 1 to {length}")


def _stacked(strips: Sequence[str]) -> str:
    width, height = size_of(strips[0])
    body = "".join(placed(strip, 0, at * (height - 2)) for at, strip in enumerate(strips))
    return document(body, (0, 0, width, len(strips) * (height - 2) + 6), 1, "A pair of fillings")


def _small_board(step: Step, position: Grid, marks: Marks, palette: str) -> str:
    return board_svg(
        position,
        givens=step.before,
        symbols=step.symbols,
        palette=palette,
        marks=marks,
        numbers=True,
        cell_size=max(24, min(36, _BOARD_WIDTH // position.cols)),
    )
