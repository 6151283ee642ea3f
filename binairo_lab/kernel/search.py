"""Depth-first search. All its state is in a `Tree`, so that it can stop at any node and go on."""

from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import (
    Shape,
    all_lines,
    board_size,
    cell_clue,
    clue_parts,
    empty_places,
    halves,
    holds,
    length_of,
    lowest,
    opposite,
    put,
)
from binairo_lab.kernel.chance import below
from binairo_lab.kernel.memory import NONE, Ints, ints, load, save, scratch
from binairo_lab.kernel.propagation import FORWARD, bar_symbols, propagate
from binairo_lab.kernel.table import CONSTRAINTS, LINE_TECHNIQUES

READING, FEWEST, RANDOM, SHORT_LINES, CALLER = range(5)
"""Ways to choose a cell. SHORT_LINES is reading order along the shorter lines. Under CALLER,
whoever runs the search calls `branch` after each open node."""

WAITING, NODES, FAILS, SOLUTIONS, DEEPEST, DEPTH, CHOICE, CLASHED, TALLY_SIZE = range(9)
"""The entries of a tally: the nodes on the stack, the totals so far, and of the latest node its
depth, the clue that made it, and the line in which it clashed."""

ENDLESS = 1 << 62

PATIENCE = 1000
"""Clashes after which a search that need not be the kernel's gives way to CP-SAT."""


class Strategy(NamedTuple):
    """The techniques that propagate, and how a cell is chosen.

    A cell first takes its symbol in the tree's `near`. Failing that it takes 0, or with `lean`
    a random symbol.
    """

    techniques: int
    choose: int
    lean: bool


class Stop(NamedTuple):
    """A search stops when one of its totals reaches these, or only so many nodes are `waiting`."""

    nodes: int
    fails: int
    solutions: int
    waiting: int


class Tree(NamedTuple):
    """`board` is the latest node. Each waiting node is its parent's board, a clue and a depth."""

    board: Ints
    stack: Ints
    tally: Ints
    near: Ints
    rng: Ints


def new_tree(shape: Shape, near: Ints, rng: Ints) -> Tree:
    size = board_size(shape)
    stack = ints((size + 2) * (shape.rows * shape.cols + 1))
    return Tree(ints(size), stack, ints(TALLY_SIZE), near, rng)


def plant(tree: Tree, board: Ints, clue: int) -> None:
    """Start afresh. The root is a board, or with a `clue` that clue on a propagated board."""
    for at in range(len(tree.tally)):
        tree.tally[at] = 0
    _push(tree.stack, tree.tally, board, clue, 0)


def search(shape: Shape, tree: Tree, strategy: Strategy, stop: Stop, deadline: Deadline) -> None:
    """Visit one node after another. It may be called again to go on."""
    board, stack, tally, near, rng = tree
    nodes, fails, solutions, waiting = stop
    size = len(board)
    while (
        tally[WAITING] > waiting
        and tally[NODES] < nodes
        and tally[FAILS] < fails
        and tally[SOLUTIONS] < solutions
    ):
        deadline.check()
        start = (tally[WAITING] - 1) * (size + 2)
        load(stack, start, board)
        clue, depth = stack[start + size], stack[start + size + 1]
        changed = all_lines(shape) if clue == NONE else put(shape, board, clue)
        clash = propagate(shape, board, strategy.techniques, changed, NONE, deadline)
        tally[WAITING] -= 1
        tally[NODES] += 1
        tally[DEEPEST] = max(tally[DEEPEST], depth)
        tally[DEPTH], tally[CHOICE], tally[CLASHED] = depth, clue, clash
        if clash != NONE:
            tally[FAILS] += 1
            continue
        clue = choose_cell(shape, board, strategy, rng)
        if clue == NONE:
            tally[SOLUTIONS] += 1
        elif strategy.choose != CALLER:
            if not holds(near, clue) and (
                holds(near, opposite(shape, clue))
                or (strategy.lean and _leans_to_one(shape, board, clue, rng))
            ):
                clue = opposite(shape, clue)
            branch(shape, board, stack, tally, strategy.techniques, clue)


def solve(
    shape: Shape, tree: Tree, wanted: int, patience: int, lean: bool, deadline: Deadline
) -> int:
    """Search on for `wanted` solutions in all. Their number, or NONE after `patience` clashes."""
    strategy = Strategy(LINE_TECHNIQUES, FEWEST, lean)
    search(shape, tree, strategy, Stop(ENDLESS, patience, wanted, 0), deadline)
    found = tree.tally[SOLUTIONS]
    return NONE if tree.tally[WAITING] and found < wanted else found


def branch(shape: Shape, board: Ints, stack: Ints, tally: Ints, techniques: int, clue: int) -> None:
    """Give the latest node its children: first this clue, and then its opposite."""
    barred = scratch(len(board))
    if techniques & FORWARD:
        bar_symbols(shape, board, barred)
    for child in opposite(shape, clue), clue:
        if not (techniques & FORWARD and holds(barred, child)):
            _push(stack, tally, board, child, tally[DEPTH] + 1)


def choose_cell(shape: Shape, board: Ints, strategy: Strategy, rng: Ints) -> int:
    """A 0 in the chosen empty cell, or NONE if the board is full."""
    rows, cols, _ = shape
    if strategy.choose == FEWEST:
        return _most_constrained(shape, board, strategy.techniques)
    skip, first, stop = 0, 0, rows
    if strategy.choose == RANDOM:
        for row in range(rows):
            skip += cols - board[row].bit_count()
        skip = below(rng, skip) if skip else 0
    elif strategy.choose == SHORT_LINES and cols > rows:
        first, stop = rows, rows + cols
    length = length_of(shape, first)
    for at in range(first, stop):
        if skip < length - board[at].bit_count():
            empty = empty_places(length, board[at])
            for _ in range(skip):
                empty &= empty - 1
            return cell_clue(shape, at, lowest(empty), 0)
        skip -= length - board[at].bit_count()
    return NONE


def _most_constrained(shape: Shape, board: Ints, techniques: int) -> int:
    """A cell that can take only one symbol, else one in the line with the fewest empty cells."""
    rows, cols, _ = shape
    if techniques & CONSTRAINTS != CONSTRAINTS:  # they leave no such cell
        barred = scratch(len(board))
        bar_symbols(shape, board, barred)
        for row in range(rows):
            zeros, ones = halves(cols, barred[row])
            if zeros != ones:
                return cell_clue(shape, row, lowest(zeros ^ ones), 0)
    best, fewest = NONE, ENDLESS
    for at in range(rows + cols):
        empty = (cols if at < rows else rows) - board[at].bit_count()
        if 0 < empty < fewest:
            best, fewest = at, empty
    if best == NONE:
        return NONE
    return cell_clue(shape, best, lowest(empty_places(length_of(shape, best), board[best])), 0)


def _leans_to_one(shape: Shape, board: Ints, clue: int, rng: Ints) -> bool:
    """A random symbol, leaning to the one that the cell's longer line needs more of.

    Without the lean, the last lines of a large grid seldom come out.
    """
    row, col, _ = clue_parts(shape, clue)
    at = row if shape.cols > shape.rows else shape.rows + col
    length = length_of(shape, at)
    zeros, ones = halves(length, board[at])
    for_zero, for_one = length // 2 - zeros.bit_count(), length // 2 - ones.bit_count()
    return below(rng, for_zero * for_zero + for_one * for_one) < for_one * for_one


def _push(stack: Ints, tally: Ints, board: Ints, clue: int, depth: int) -> None:
    start = tally[WAITING] * (len(board) + 2)
    save(board, stack, start)
    stack[start + len(board)], stack[start + len(board) + 1] = clue, depth
    tally[WAITING] += 1
