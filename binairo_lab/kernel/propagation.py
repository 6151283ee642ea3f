"""Propagation: follow any set of techniques short of `search` as far as it goes."""

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import (
    CLASH,
    Shape,
    both,
    empty_count,
    empty_places,
    is_settled,
    lowest,
    opposite,
    put,
    write,
)
from binairo_lab.kernel.lines import barred_in, follow_lines
from binairo_lab.kernel.memory import NONE, Ints, copy, scratch
from binairo_lab.kernel.table import LINE_TECHNIQUES, SEARCH, TWO_LINES, WHAT_IF
from binairo_lab.kernel.two_lines import partners, write_two_lines

FORWARD = SEARCH << 1
"""Beside the techniques' bits: also clash if an empty cell can take neither symbol."""


def line_techniques(techniques: int) -> int:
    """The one-line part of a set. The wider techniques stand on all of them, and bring them."""
    wide = techniques & (TWO_LINES | WHAT_IF | SEARCH)
    return LINE_TECHNIQUES if wide else techniques & LINE_TECHNIQUES


def propagate(
    shape: Shape, board: Ints, techniques: int, changed: int, until: int, deadline: Deadline
) -> int:
    """Fill all that the techniques can. Returns a line that clashes, or NONE.

    `changed` are the lines that changed since the last call. It may stop as soon as the clue
    `until` is settled, unless that is NONE.
    """
    clash = follow_lines(shape, board, line_techniques(techniques), changed)
    if clash == NONE and techniques & FORWARD:
        barred = scratch(len(board))
        bar_symbols(shape, board, barred)
        for row in range(shape.rows):
            if barred[row] & barred[row] >> shape.cols:
                return row
    empty = NONE
    while clash == NONE and techniques & (TWO_LINES | WHAT_IF):
        before, empty = empty, empty_count(shape, board)
        if empty in (0, before) or _reached(shape, board, until):
            break
        if techniques & TWO_LINES:
            clash = _by_two_lines(shape, board, until, deadline)
        if clash == NONE and techniques & WHAT_IF and empty == empty_count(shape, board):
            clash = _by_what_if(shape, board, until, deadline)
    return clash


def bar_symbols(shape: Shape, board: Ints, barred: Ints) -> None:
    """Make `barred` a board of the symbols that would at once break a rule."""
    for at in range(len(barred)):
        barred[at] = 0
    for at in range(shape.rows + shape.cols):
        write(shape, barred, at, barred_in(shape, board, at))


def fails(shape: Shape, board: Ints, clue: int, trial: Ints) -> bool:
    """Whether the one-line techniques lead a supposed symbol to a clash. They work on `trial`."""
    copy(board, trial)
    return follow_lines(shape, trial, LINE_TECHNIQUES, put(shape, trial, clue)) != NONE


def next_refuted(shape: Shape, board: Ints, tried: Ints, deadline: Deadline) -> int:
    """The technique `what-if`: a symbol that the one-line techniques lead to a clash, or NONE.

    They must have nothing left on the board. `tried` starts as a copy of it, and gathers in its
    rows the symbols that need no further trial.
    """
    trial = scratch(len(board))
    for row in range(shape.rows):
        symbols = both(shape.cols, empty_places(shape.cols, board[row]))
        while symbols & ~tried[row]:
            deadline.check()
            bit = lowest(symbols & ~tried[row])
            clue = row << 7 | bit
            tried[row] |= 1 << bit
            if fails(shape, board, clue, trial):
                return clue
            for at in range(row, shape.rows):  # what follows from a harmless symbol is harmless
                tried[at] |= trial[at]
    return NONE


def _by_two_lines(shape: Shape, board: Ints, until: int, deadline: Deadline) -> int:
    for first in range(shape.rows + shape.cols):
        deadline.check()
        for second in partners(shape, first):
            changed = write_two_lines(shape, board, first, second, board)
            if changed == CLASH:
                return first
            if changed:
                clash = follow_lines(shape, board, LINE_TECHNIQUES, changed)
                if clash != NONE or _reached(shape, board, until):
                    return clash
    return NONE


def _by_what_if(shape: Shape, board: Ints, until: int, deadline: Deadline) -> int:
    tried = scratch(len(board))
    copy(board, tried)
    while True:
        clue = next_refuted(shape, board, tried, deadline)
        if clue == NONE:
            break
        changed = put(shape, board, opposite(shape, clue))
        clash = follow_lines(shape, board, LINE_TECHNIQUES, changed)
        if clash != NONE or _reached(shape, board, until):
            return clash
    return NONE


def _reached(shape: Shape, board: Ints, until: int) -> bool:
    return until != NONE and is_settled(shape, board, until)
