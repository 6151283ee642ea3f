"""Labels and effort: the climb up the ladder, and solving in waves.

A wave fills at once every cell that some techniques settle. So no order of scanning matters, and
no symmetry changes a wave. The functions that count waves take a puzzle with one solution.
"""

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import (
    CLASH,
    Shape,
    all_lines,
    empty_count,
    length_of,
    lowest,
    opposite,
    put,
    signs_of,
    write,
)
from binairo_lab.kernel.chance import seeded
from binairo_lab.kernel.lines import settled_in
from binairo_lab.kernel.memory import NONE, Ints, copy, scratch
from binairo_lab.kernel.propagation import next_refuted, propagate
from binairo_lab.kernel.search import new_tree, plant, solve
from binairo_lab.kernel.table import (
    FOR_SIGNS,
    SEARCH,
    SEE_TWINS,
    TECHNIQUES,
    TWIN,
    TWO_LINES,
    WHAT_IF,
    rule_bits,
)
from binairo_lab.kernel.two_lines import partners, write_two_lines

RULE_A, RULES_A_TO_C = rule_bits("A"), rule_bits("ABC")

WAVES = (RULE_A, *(1 << at for at, each in enumerate(TECHNIQUES) if each.rule != "A"))
"""The techniques of each kind of wave in `effort`, easiest first."""

WEIGHTS = tuple(TECHNIQUES[lowest(each)].weight for each in WAVES)

FIRST_USE = 3
"""A technique's first wave costs this many times its weight: it must be thought of at all."""

PER_CELL = 8
"""What it costs to find and fill one cell, by any technique."""

ROOMY = 4
"""The least `tightest` of a puzzle that the book calls easy."""


def grade(shape: Shape, board: Ints, patience: int, deadline: Deadline) -> tuple[int, int, int]:
    """The number of solutions up to 2, the hardest technique as a bit, and `tightest`.

    The board becomes the solution, if there is just one. The number is NONE if the search for it
    ran out of `patience`, and the board is then where the techniques stalled.
    """
    puzzle = scratch(len(board))
    copy(board, puzzle)
    hardest = climb(shape, board, deadline)
    if hardest == CLASH:
        return 0, 0, NONE
    if hardest == SEARCH:
        return _count_to_two(shape, board, patience, deadline), hardest, NONE
    return 1, hardest, tightest(shape, puzzle) if hardest < TWO_LINES else NONE


def _count_to_two(shape: Shape, board: Ints, patience: int, deadline: Deadline) -> int:
    tree, first = new_tree(shape, board, seeded(0, 0)), scratch(len(board))
    plant(tree, board, NONE)
    solve(shape, tree, 1, patience, True, deadline)
    copy(tree.board, first)
    found = solve(shape, tree, 2, patience, True, deadline)
    if found != NONE:
        copy(first, board)
    return found


def climb(shape: Shape, board: Ints, deadline: Deadline) -> int:
    """Add one technique after another until the board is full, and return the last, as a bit.

    That is 0 if it was full already, SEARCH if they all stall, and CLASH if they meet one.
    """
    skipped = TWIN | FOR_SIGNS  # `twin` is a case of `one-left`
    for at in range(shape.rows + shape.cols):
        if signs_of(shape, board, at):
            skipped = TWIN
    hardest = techniques = 0
    if not empty_count(shape, board):
        return 0 if propagate(shape, board, 0, all_lines(shape), NONE, deadline) == NONE else CLASH
    while empty_count(shape, board) and hardest != SEARCH:
        hardest = max(1, hardest << 1)
        if not hardest & (skipped | SEARCH):
            techniques |= hardest
            if propagate(shape, board, techniques, all_lines(shape), NONE, deadline) != NONE:
                return CLASH
    return hardest


def tightest(shape: Shape, puzzle: Ints) -> int:
    """The narrowest wave of the book's rules A to C: 0 if none counts, and NONE if they stall.

    The last few cells of any puzzle are a narrow wave, so they do not count.
    """
    board, after = scratch(len(puzzle)), scratch(len(puzzle))
    copy(puzzle, board)
    copy(puzzle, after)
    empty, changed, least = empty_count(shape, board), all_lines(shape), 0
    while empty:
        if shape.distinct:  # `twin` may have something new for any line with two empty cells
            for at in range(shape.rows + shape.cols):
                changed |= (board[at].bit_count() == length_of(shape, at) - 2) << at
        changed = _line_wave(shape, board, RULES_A_TO_C, changed, after)
        if not changed:
            return NONE
        width = empty - empty_count(shape, after)
        if empty > max(shape.rows, shape.cols) and not 0 < least <= width:
            least = width
        copy(after, board)
        empty -= width
    return least


def effort(shape: Shape, puzzle: Ints, waves: Ints, deadline: Deadline) -> int:
    """The cost of all waves, each of the easiest kind that fills a cell.

    One wave of `search` finishes the grid. Unless `waves` is empty, it takes the number of waves,
    and then each one's kind, empty cells, width and cost.
    """
    board, after = scratch(len(puzzle)), scratch(len(puzzle))
    copy(puzzle, board)
    copy(puzzle, after)
    unseen = scratch(len(WAVES))  # for each kind of wave, the lines that may have something new
    for kind in range(len(WAVES)):
        unseen[kind] = all_lines(shape)
    empty, total, used = empty_count(shape, board), 0, 0
    while empty:
        kind = changed = 0
        while not changed and WAVES[kind] != SEARCH:
            changed = _wave(shape, board, WAVES[kind], unseen[kind], after, deadline)
            if not WAVES[kind] & SEE_TWINS:
                unseen[kind] = 0
            kind += not changed
        width = empty - empty_count(shape, after) if changed else empty
        cost = WEIGHTS[kind] * (1 if used >> kind & 1 else FIRST_USE) + PER_CELL * width
        _note(waves, kind, empty, width, cost)
        empty, total, used = empty - width, total + cost, used | 1 << kind
        copy(after, board)
        for kind in range(len(WAVES)):
            unseen[kind] |= changed
    return total


def _wave(
    shape: Shape, board: Ints, techniques: int, lines: int, after: Ints, deadline: Deadline
) -> int:
    """Write into `after` all that some techniques settle. Returns the lines that it changes."""
    changed = 0
    if techniques == WHAT_IF:
        tried = scratch(len(board))
        copy(board, tried)
        while True:
            clue = next_refuted(shape, board, tried, deadline)
            if clue == NONE:
                break
            changed |= put(shape, after, opposite(shape, clue))
    elif techniques == TWO_LINES:
        for first in range(shape.rows + shape.cols):
            deadline.check()
            for second in partners(shape, first):
                changed |= max(write_two_lines(shape, board, first, second, after), 0)
    else:
        changed = _line_wave(shape, board, techniques, lines, after)
    return changed


def _line_wave(shape: Shape, board: Ints, techniques: int, lines: int, after: Ints) -> int:
    changed = 0
    while lines:
        at = lines.bit_length() - 1
        lines ^= 1 << at
        empty = length_of(shape, at) - board[at].bit_count()
        wanted = techniques if empty == 2 else techniques & ~TWIN
        found = settled_in(shape, board, wanted, at) if empty and wanted else 0
        if found > 0:
            changed |= write(shape, after, at, found) | 1 << at
    return changed


def _note(waves: Ints, kind: int, empty: int, width: int, cost: int) -> None:
    if len(waves):
        at = 4 * waves[0] + 1
        waves[at], waves[at + 1], waves[at + 2], waves[at + 3] = kind, empty, width, cost
        waves[0] += 1
