"""Propagate, search, dig and fill, from grids to grids."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from binairo_lab.core.clues import Clue, without_clues
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import Rules
from binairo_lab.kernel import digging
from binairo_lab.kernel.board import board_size
from binairo_lab.kernel.chance import seeded
from binairo_lab.kernel.engine import engine_for
from binairo_lab.kernel.memory import NONE, ints
from binairo_lab.kernel.packing import pack, pack_clue, shape_of, unpack
from binairo_lab.kernel.position import NO_DEADLINE, Position
from binairo_lab.kernel.random_grids import backtracked_grid
from binairo_lab.kernel.search import PATIENCE, new_tree
from binairo_lab.kernel.table import as_bits
from binairo_lab.kernel.trees import Search
from binairo_lab.kernel.trees import Stuck as Stuck


def propagated(
    grid: Grid, techniques: Iterable[str], deadline: Deadline = NO_DEADLINE
) -> Grid | None:
    """The grid with all that the techniques fill, or None if they meet a clash."""
    position = Position(grid)
    return None if position.propagate(techniques, deadline) else position.grid()


def solutions(
    grid: Grid,
    deadline: Deadline = NO_DEADLINE,
    *,
    near: Grid | None = None,
    patience: int | None = None,
) -> Iterator[Grid]:
    """Every solution, each found when it is asked for. The symbols of `near` are tried first.

    It raises Stuck after `patience` clashes in a row, and OutOfTime.
    """
    return Search(grid, "lines", "fewest", near=near or grid).solutions(deadline, patience)


def count(
    grid: Grid,
    most: int | None,
    deadline: Deadline = NO_DEADLINE,
    *,
    patience: int | None = None,
    compiled: bool = False,
) -> int:
    """The number of solutions, up to `most`. It raises Stuck after `patience` clashes."""
    return Search(grid, "lines", "fewest", compiled=compiled).run(most, deadline, patience)


def dig(
    puzzle: Grid,
    groups: Sequence[Sequence[Clue]],
    techniques: Iterable[str],
    deadline: Deadline = NO_DEADLINE,
    *,
    near: Grid | None = None,
    most: int | None = None,
    patience: int = PATIENCE,
    can_go: Callable[[Grid, Sequence[Clue]], bool] | None = None,
    compiled: bool = False,
) -> Grid:
    """Try each group of clues in turn, and drop it if the techniques bring it back from the rest.

    Clues that are in no group stay, and at `most` so many groups go. With `search` among the
    techniques, a group goes if that adds no solution, and the search tries the symbols of `near`
    first. If it runs out of `patience` the group stays, unless `can_go(puzzle so far, group)`.
    """
    shape, width = shape_of(puzzle), max(map(len, groups), default=1)
    clues = [pack_clue(puzzle, group[at % len(group)]) for group in groups for at in range(width)]
    board = pack(without_clues(puzzle, [clue for group in groups for clue in group]))
    engine, most = engine_for(shape, compiled, deadline), len(groups) if most is None else most
    board, close = engine.array(board), engine.array(pack(near or puzzle))
    fates = engine.zeros(len(groups))
    job = digging.Dig(engine.array(clues), width, fates, as_bits(techniques), most, patience)
    while (stuck := engine.run(digging.dig, deadline, shape, board, job, close)) != NONE:
        gone = [each for at in range(stuck) if fates[at] == digging.DROPPED for each in groups[at]]
        goes = can_go and can_go(without_clues(puzzle, gone), groups[stuck])
        fates[stuck] = digging.DROPPED if goes else digging.KEPT
    return unpack(shape, engine.listed(board))


def random_grid(rules: Rules, rng: Random) -> Grid:
    """A random full grid of a size that has one, without signs. Some are likelier than others."""
    shape = shape_of(rules)
    tree = new_tree(shape, ints(board_size(shape)), seeded(int(rng.random() * (1 << 53)), 0))
    backtracked_grid(shape, tree, NO_DEADLINE)
    return unpack(shape, tree.board)
