"""Random full grids, by three methods. Each leaves its grid on a tree's board.

The tree's `near` must be empty, and the size must have a grid.
"""

from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import Shape
from binairo_lab.kernel.chance import below
from binairo_lab.kernel.memory import NONE
from binairo_lab.kernel.mixing import stir
from binairo_lab.kernel.search import (
    ENDLESS,
    FAILS,
    SHORT_LINES,
    SOLUTIONS,
    WAITING,
    Stop,
    Strategy,
    Tree,
    plant,
    search,
)
from binairo_lab.kernel.table import CONSTRAINTS
from binairo_lab.kernel.uniform import Stacks, uniform_grid

METHODS = ("backtracking", "chain", "uniform")
CHAIN, UNIFORM = METHODS.index("chain"), METHODS.index("uniform")

SWEEPS = 12

_PATIENCE = 20
"""Clashes after which going back one guess at a time is given up for a longer jump."""


class GridSource(NamedTuple):
    """A method, with the `sweeps` that the chain takes or the `stacks` that `uniform` needs."""

    method: int
    sweeps: int
    stacks: Stacks


def random_grid(shape: Shape, source: GridSource, tree: Tree, deadline: Deadline) -> None:
    if source.method == UNIFORM:
        uniform_grid(shape, source.stacks, tree.rng, tree.board)
    else:
        backtracked_grid(shape, tree, deadline)
        if source.method == CHAIN:
            stir(shape, tree.board, source.sweeps, tree.rng, deadline)


def backtracked_grid(shape: Shape, tree: Tree, deadline: Deadline) -> None:
    """Guess along the shorter lines, and go back on a clash. Some grids are likelier."""
    tally, strategy = tree.tally, Strategy(CONSTRAINTS, SHORT_LINES, True)
    plant(tree, tree.near, NONE)
    while True:
        search(shape, tree, strategy, Stop(ENDLESS, tally[FAILS] + _PATIENCE, 1, 0), deadline)
        if tally[SOLUTIONS]:
            return
        jump = below(tree.rng, 1024)  # the mistake lies further back than the last guesses
        tally[WAITING] = tally[WAITING] * ((1 << 30) - jump * jump * jump) >> 30
        if not tally[WAITING]:
            plant(tree, tree.near, NONE)
