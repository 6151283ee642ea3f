"""Random full grids and puzzles, as grids. A key gives the same ones interpreted and compiled."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from binairo_lab.core.clues import Clue
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import Rules
from binairo_lab.kernel import digging, making
from binairo_lab.kernel.board import Shape, board_size, is_sign, put
from binairo_lab.kernel.chance import seeded
from binairo_lab.kernel.engine import INTERPRETED, Pace, engine_for
from binairo_lab.kernel.estimating import dive
from binairo_lab.kernel.interpreted import Engine
from binairo_lab.kernel.memory import NONE, ints
from binairo_lab.kernel.packing import pack, shape_of, unpack, unpack_clue, unpack_solution
from binairo_lab.kernel.position import NO_DEADLINE
from binairo_lab.kernel.random_grids import METHODS, SWEEPS, GridSource
from binairo_lab.kernel.search import PATIENCE
from binairo_lab.kernel.table import as_bits
from binairo_lab.kernel.uniform import NO_STACKS, Stacks, stacks_for


class Target(NamedTuple):
    """A puzzle that `techniques` finish and the `easier` ones do not, within so many `tries`.

    With `narrow`, the book must call it medium. With `signs`, a quarter of its clues are signs.
    """

    techniques: frozenset[str]
    easier: frozenset[str]
    narrow: bool
    signs: bool
    tries: int

    def too_easy(self, puzzle: Grid) -> bool:
        """Whether a puzzle that `techniques` finish has too low a label."""
        return making.too_easy(shape_of(puzzle), pack(puzzle), _recipe(self), NO_DEADLINE)


def puzzles(
    rules: Rules,
    target: Target,
    key: str,
    numbers: range,
    *,
    method: str = "backtracking",
    compiled: bool = False,
    deadline: Deadline = NO_DEADLINE,
) -> Iterator[tuple[Grid, int] | None]:
    """Some puzzles of a key's series, each with the number rejected before it. None if all were."""
    shape = shape_of(rules)
    engine, size = engine_for(shape, compiled, deadline), board_size(shape)
    made = engine.zeros(len(numbers) * (size + 1))
    with deadline.paused():
        source = _source(engine, shape, method, SWEEPS)
    series = (_as_number(key), numbers.start)
    engine.run(making.make_puzzles, deadline, shape, _recipe(target), source, series, made)
    made = engine.listed(made)
    for end in range(size, len(made), size + 1):
        yield None if made[end] == NONE else (unpack(shape, made[end - size : end]), made[end])


class DrawnGrid:
    """A random full grid, its `solution`, with a random order in which to dig its clues.

    The size must have a grid. With `signs`, true signs on a third of the edges are clues too.
    """

    def __init__(
        self,
        rules: Rules,
        key: str,
        *,
        method: str = "backtracking",
        signs: bool = False,
        compiled: bool = False,
        deadline: Deadline = NO_DEADLINE,
        sweeps: int = SWEEPS,
    ) -> None:
        self._shape = shape = shape_of(rules)
        self._engine = engine = engine_for(shape, compiled, deadline)
        self._full = engine.zeros(board_size(shape))
        self._order = engine.zeros(making.clue_count(shape, signs))
        with deadline.paused():  # its tables are built once, for all later grids
            source, number = _source(engine, shape, method, sweeps), _as_number(key)
        engine.run(making.draw_one, deadline, shape, source, number, self._full, self._order)
        self._fates = engine.zeros(len(self._order))
        self.solution = unpack_solution(shape, engine.listed(self._full))

    def order(self) -> list[Clue]:
        return [unpack_clue(self._shape, clue) for clue in self._engine.listed(self._order)]

    def dig(
        self,
        techniques: Iterable[str],
        can_go: Callable[[Grid, Clue], bool],
        *,
        givens: int = 0,
        deadline: Deadline = NO_DEADLINE,
    ) -> Grid:
        """Drop each clue in turn that the techniques bring back, until just `givens` are left.

        With `search` among them, a clue goes if one solution remains. Where the kernel's search
        gives up, `can_go(puzzle so far, clue)` decides.
        """
        shape, engine, count = self._shape, self._engine, len(self._order)
        self._fates = fates = engine.zeros(count)
        job = digging.Dig(self._order, 1, fates, as_bits(techniques), count - givens, PATIENCE)
        board = engine.zeros(board_size(shape))
        while (stuck := engine.run(digging.dig, deadline, shape, board, job, self._full)) != NONE:
            goes = can_go(self._after(stuck), unpack_clue(shape, int(self._order[stuck])))
            fates[stuck] = digging.DROPPED if goes else digging.KEPT
        return self.at_givens(givens) if givens else unpack(shape, engine.listed(board))

    def at_givens(self, givens: int) -> Grid:
        """The latest dig's puzzle as it stood when it came down to this many givens, or its end."""
        left, engine = len(self.solution.cells), self._engine
        tries = zip(engine.listed(self._order), engine.listed(self._fates), strict=True)
        for tried, (clue, fate) in enumerate(tries):
            if left <= givens:
                return self._after(tried)
            left -= fate == digging.DROPPED and not is_sign(self._shape, clue)
        return self._after(len(self._order))

    def _after(self, tried: int) -> Grid:
        board, fates = ints(board_size(self._shape)), self._engine.listed(self._fates)
        for at, clue in enumerate(self._engine.listed(self._order)):
            if at >= tried or fates[at] != digging.DROPPED:
                put(self._shape, board, clue)
        return unpack(self._shape, board)


def dives(grid: Grid, key: str, count: int, deadline: Deadline) -> Iterator[float]:
    """Random numbers whose mean is the grid's number of solutions. It may raise OutOfTime."""
    shape, pace, engine = shape_of(grid), Pace(count), INTERPRETED
    board, rng = pack(grid), seeded(_as_number(key), 0)
    for done in range(count):
        pace.done = done
        with pace as compiled:
            if engine is INTERPRETED:
                engine = engine_for(shape, compiled, deadline)
                board, rng = engine.array(board), engine.array(rng)
            weight = engine.run(dive, deadline, shape, board, rng)
        yield weight


@cache
def _recipe(target: Target) -> making.Recipe:
    return making.Recipe(as_bits(target.techniques), as_bits(target.easier), *target[2:])


@cache
def _source(engine: Engine, shape: Shape, method: str, sweeps: int) -> GridSource:
    stacks = stacks_for(*sorted(shape[:2])) if method == "uniform" else NO_STACKS
    return GridSource(METHODS.index(method), sweeps, Stacks(*map(engine.array, stacks)))


def _as_number(key: str) -> int:
    return int.from_bytes(sha256(key.encode()).digest()[:8]) >> 2
