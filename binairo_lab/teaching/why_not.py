"""Why a technique does not settle the cell that a learner marked."""

from binairo_lab.core.errors import listed
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.places import Cell, Line, cell_name, lines_through
from binairo_lab.core.rules import number_word, quota
from binairo_lab.core.signs import SAME
from binairo_lab.core.symbols import Words, words_for
from binairo_lab.kernel.table import ONE_LINE
from binairo_lab.solver.labels import TECHNIQUES
from binairo_lab.solver.line_reasons import LineView
from binairo_lab.teaching.lessons import lesson
from binairo_lab.words.phrases import amount, capital, cells_named, needs, needs_named


def why_not(technique: str, position: Grid, cell: Cell, symbols: str = "suns") -> str:
    """What the technique lacks at an empty cell, in a position where no easier one has a step."""
    words, name = words_for(symbols), cell_name(cell)
    lines = lines_through(cell)
    match technique:
        case "sign":
            reason = f"No sign joins {name} to a filled cell."
        case "equal-pair":
            joined = [
                edge for edge, sign in position.signs.items() if cell in edge and sign == SAME
            ]
            reason = f"No = joins {name} to another cell."
            if joined:
                pairs = listed([f"the pair {cells_named(edge)}" for edge in joined], "or")
                reason = f"No filled cell stands in line with {pairs}, at either end."
        case "pair":
            reason = f"No two alike stand side by side next to {name}, across or down."
        case "gap":
            reason = f"{name} does not lie between two alike, across or down."
        case "two-lines":
            reason = (
                f"Take {lines[0]} or {lines[1]} with any parallel line one or two away: the two "
                f"can be finished together with {words.a(0)} in {name}, and with {words.a(1)}."
            )
        case _:
            about = _ABOUT_A_LINE[technique]
            reason = " ".join(capital(about(position, line, cell, words)) for line in lines)
    if harder := _harder_technique(technique, position, cell):
        reason += f" A harder technique does settle it ({lesson(harder).title})."
    return reason


def _no_full_count(position: Grid, line: Line, _cell: Cell, words: Words) -> str:
    text = position.line_text(line)
    held = " and ".join(amount(text.count(str(symbol)), symbol, words) for symbol in (0, 1))
    return f"{line} has {held}, and not yet {number_word(quota(len(text)))} of either."


def _no_twin(position: Grid, line: Line, _cell: Cell, _words: Words) -> str:
    empty = position.line_text(line).count(EMPTY)
    if empty != 2:
        return f"{line} has {number_word(empty)} empty cells, not two."
    return f"{line} has two empty cells, but neither way to fill them copies a finished line."


def _not_one_left(position: Grid, line: Line, cell: Cell, words: Words) -> str:
    text = position.line_text(line)
    if 1 not in needs(text):
        return f"{line} needs {needs_named(text, words)}, so it is not down to its last of either."
    last = needs(text).index(1)
    empties = [each for each in position.line_cells(line) if position[each] is None]
    homes = [each for each in empties if _ways(position, line, each, last)]
    elsewhere = cells_named([each for each in homes if each != cell], "or")
    return (
        f"{line} needs {amount(1, last, words, more=True)}, which could go in {cell_name(cell)}, "
        f"but just as well in {elsewhere}."
    )


def _not_agreed(position: Grid, line: Line, cell: Cell, words: Words) -> str:
    first, second = (_ways(position, line, cell, symbol) for symbol in (0, 1))
    return (
        f"{line} can be finished in {number_word(first)} way{'s' * (first > 1)} with "
        f"{words.a(0)} in {cell_name(cell)}, and in {number_word(second)} with {words.a(1)}."
    )


_ABOUT_A_LINE = {
    "full-count": _no_full_count,
    "twin": _no_twin,
    "one-left": _not_one_left,
    "whole-line": _not_agreed,
}


def _ways(position: Grid, line: Line, cell: Cell, symbol: int) -> int:
    """How many of a line's fillings have this symbol in the cell."""
    return LineView.of(position, line).with_cells({cell: symbol}).ways()


def _harder_technique(technique: str, position: Grid, cell: Cell) -> str | None:
    """The easiest of the harder one-line techniques that settles the cell."""
    views = [LineView.of(position, line) for line in lines_through(cell)]
    for harder in TECHNIQUES[TECHNIQUES.index(technique) + 1 :]:
        if harder in ONE_LINE and any(cell in (view.settled(harder) or ()) for view in views):
            return harder
    return None
