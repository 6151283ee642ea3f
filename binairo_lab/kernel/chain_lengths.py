"""How soon a supposed symbol comes to a clash. A trace takes the supposition that fails soonest.

All of this is for boards on which the one-line techniques have nothing left.
"""

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import (
    CLASH,
    Shape,
    cell_clue,
    empty_count,
    empty_places,
    is_settled,
    length_of,
    lowest,
    opposite,
    put,
    write,
)
from binairo_lab.kernel.lines import settled_alone, settled_in, shows_break, with_twins
from binairo_lab.kernel.memory import NONE, Ints, copy, ints, scratch
from binairo_lab.kernel.propagation import fails, next_refuted
from binairo_lab.kernel.table import EASY, WHOLE_LINE

SHORT_CHAIN = 6
"""The most cells in a chain that stands for a `two-lines` step."""

WAVE = 1 << 12
"""What one wave adds to a chain's cost. A cell adds 1, and so only breaks ties."""

NO_CLASH = 1 << 40
"""The cost of a supposition that does not fail."""


def chain_cost(shape: Shape, board: Ints, clue: int, most: int) -> int:
    """The waves of `whole-line`, and the cells, before a clash. NO_CLASH if more than `most`."""
    trial, found = scratch(len(board)), scratch(len(board))
    copy(board, trial)
    changed, cost = put(shape, trial, clue), 0
    copying = with_twins(shape, trial, changed)
    while changed and cost <= most:
        settling = 0
        while changed:
            at = lowest(changed)
            changed &= changed - 1
            if copying >> at & 1:
                found[at] = settled_in(shape, trial, WHOLE_LINE, at)
            else:
                found[at] = settled_alone(shape, trial, at)
            if found[at] == CLASH:
                return cost
            settling |= (found[at] != 0) << at
        while settling:
            at = lowest(settling)
            settling &= settling - 1
            cost += (found[at] & ~trial[at]).bit_count()
            changed |= write(shape, trial, at, found[at]) | 1 << at
        copying = with_twins(shape, trial, changed)
        changed |= copying
        cost += WAVE
    return NO_CLASH


def has_dead_cell(shape: Shape, board: Ints, deadline: Deadline) -> bool:
    """Whether both symbols fail in some cell."""
    alive, trial = scratch(len(board)), scratch(len(board))
    copy(board, alive)  # it gathers symbols that do not fail
    for row in range(shape.rows):
        while empty_places(shape.cols, alive[row]):
            deadline.check()
            clue = row << 7 | lowest(empty_places(shape.cols, alive[row]))
            if fails(shape, board, clue, trial) and fails(shape, board, clue + shape.cols, trial):
                return True
            for at in range(row, shape.rows):
                alive[at] |= trial[at]
    return False


def best_what_if(shape: Shape, board: Ints, deadline: Deadline) -> int:
    """The way on from a supposition that has stalled: a symbol to refute, or NONE.

    Best is a cell where both symbols fail soon, and next the symbol whose opposite fills most.
    """
    tried, trial = scratch(len(board)), scratch(len(board))
    copy(board, tried)
    least, best = 2 * NO_CLASH, NONE
    while True:
        clue = next_refuted(shape, board, tried, deadline)
        if clue == NONE:
            break
        if not fails(shape, board, opposite(shape, clue), trial):
            cost = NO_CLASH + empty_count(shape, trial)
        else:
            cost = chain_cost(shape, board, clue, least)
            cost += chain_cost(shape, board, opposite(shape, clue), least - cost)
        if cost < least:
            least, best = cost, clue
    return best


def breaks_within(shape: Shape, board: Ints, clue: int, most: int, chain: Ints) -> bool:
    """Whether the easy techniques lead from a symbol to a broken rule in `most` cells or fewer.

    If so, `chain` holds the symbol and those cells' symbols, and then NONE. Every set of cells is
    tried once: each symbol that follows joins a queue, and a chain takes from it only in order.
    """
    size = len(board)
    trial, queue = scratch(size), ints(2 * shape.rows * shape.cols)
    taken, ends = scratch(most + 2), scratch(most + 2)  # by depth: an index, and the queue's end
    copy(board, trial)
    queue[0], taken[0], ends[0], depth = clue, 0, 1, 0
    while depth >= 0:
        if taken[depth] == ends[depth]:
            depth -= 1
            if depth >= 0:
                _take_back(shape, trial, chain[depth])
                taken[depth] += 1
            continue
        chain[depth] = queue[taken[depth]]
        if is_settled(shape, trial, chain[depth]):
            taken[depth] += 1
            continue
        lines = put(shape, trial, chain[depth])
        row, column = lowest(lines), lines.bit_length() - 1
        if shows_break(shape, trial, row) or shows_break(shape, trial, column):
            chain[depth + 1] = NONE
            return True
        end = ends[depth]
        if depth < most:
            end = _enqueue(shape, trial, column, queue, _enqueue(shape, trial, row, queue, end))
        depth += 1
        taken[depth], ends[depth] = taken[depth - 1] + 1 if depth <= most else end, end
    return False


def _enqueue(shape: Shape, board: Ints, at: int, queue: Ints, end: int) -> int:
    """Add what the easy techniques settle in a line, if it is new. Returns the queue's end."""
    found, length = settled_in(shape, board, EASY, at), length_of(shape, at)
    while found:
        bit = lowest(found)
        found &= found - 1
        queue[end] = cell_clue(shape, at, bit % length, bit // length)
        first = 0
        while queue[first] != queue[end]:
            first += 1
        end += first == end
    return end


def _take_back(shape: Shape, board: Ints, clue: int) -> None:
    row, bit = clue >> 7, clue & 127
    board[row] ^= 1 << bit
    board[shape.rows + bit % shape.cols] ^= 1 << row + bit // shape.cols * shape.rows
