"""The number of solutions, estimated from random dives down the search tree (Knuth, 1975)."""

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import Shape, all_lines, clue_parts, opposite, put, signs_of
from binairo_lab.kernel.chance import below
from binairo_lab.kernel.fillings import count_without_rule_3
from binairo_lab.kernel.lines import follow_lines
from binairo_lab.kernel.memory import NONE, Ints, copy, scratch
from binairo_lab.kernel.propagation import fails
from binairo_lab.kernel.search import SHORT_LINES, Strategy, choose_cell
from binairo_lab.kernel.table import LINE_TECHNIQUES

_SIDES = 1024
"""A chance is a whole number of this die's sides."""


def dive(shape: Shape, puzzle: Ints, rng: Ints, deadline: Deadline) -> float:
    """Guess to the end. One over the chance of the solution reached, or 0 after a clash.

    Whatever the chances, the mean of this is the number of solutions. The nearer they are to the
    true shares, the less it varies.
    """
    board, other = scratch(len(puzzle)), scratch(len(puzzle))
    copy(puzzle, board)
    weight, strategy = 1.0, Strategy(LINE_TECHNIQUES, SHORT_LINES, False)
    clash = follow_lines(shape, board, LINE_TECHNIQUES, all_lines(shape))
    while clash == NONE:
        deadline.check()
        clue = choose_cell(shape, board, strategy, rng)
        if clue == NONE:
            return weight
        sides = _sides_for_zero(shape, board, clue)
        if below(rng, _SIDES) >= sides:
            clue, sides = opposite(shape, clue), _SIDES - sides
        other_fails = fails(shape, board, opposite(shape, clue), other)
        clash = follow_lines(shape, board, LINE_TECHNIQUES, put(shape, board, clue))
        if not other_fails:  # if either symbol clashes at once, the other is taken for certain
            if clash == NONE:
                weight *= _SIDES / sides
            else:
                copy(other, board)
                clash = NONE
    return 0.0


def _sides_for_zero(shape: Shape, board: Ints, clue: int) -> int:
    """A symbol's chance goes by the fillings that it leaves the row, times the column's."""
    row, col, _ = clue_parts(shape, clue)
    zero = one = 1.0
    for at, length, place in (row, shape.cols, col), (shape.rows + col, shape.rows, row):
        signs = signs_of(shape, board, at)
        zero *= count_without_rule_3(length, board[at] | 1 << place, signs)
        one *= count_without_rule_3(length, board[at] | 1 << length + place, signs)
    return min(max(int(_SIDES * zero / (zero + one)), 1), _SIDES - 1)
