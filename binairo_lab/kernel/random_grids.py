"""Random full grids."""

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import Shape
from binairo_lab.kernel.chance import below
from binairo_lab.kernel.memory import NONE
from binairo_lab.kernel.search import (
    ENDLESS,
    FAILS,
    SHORT_LINES,
    SOLUTIONS,
    WAITING,
    Strategy,
    Tree,
    plant,
    search,
)
from binairo_lab.kernel.table import CONSTRAINTS

_PATIENCE = 20
"""Clashes after which going back one guess at a time is given up for a longer jump."""


def backtracked_grid(shape: Shape, tree: Tree, deadline: Deadline) -> None:
    """Leave a random full grid on the tree's board, quickly. Some grids are likelier than others.

    The tree's `near` must be empty, and the size must have a grid.
    """
    tally, strategy = tree.tally, Strategy(CONSTRAINTS, SHORT_LINES, True)
    plant(tree, tree.near, NONE)
    while True:
        search(shape, tree, strategy, (ENDLESS, tally[FAILS] + _PATIENCE, 1), deadline)
        if tally[SOLUTIONS]:
            return
        jump = below(tree.rng, 1024)  # the mistake lies further back than the last guesses
        tally[WAITING] = tally[WAITING] * ((1 << 30) - jump * jump * jump) >> 30
        if not tally[WAITING]:
            plant(tree, tree.near, NONE)
