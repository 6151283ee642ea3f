"""A search over a grid, seen in cells and lines: node by node, or in long runs."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line
from binairo_lab.kernel import search as core
from binairo_lab.kernel.board import board_size, cell_clue, clue_parts, put
from binairo_lab.kernel.chance import seeded
from binairo_lab.kernel.engine import INTERPRETED, Pace, Slices, engine_for
from binairo_lab.kernel.memory import NONE, ints
from binairo_lab.kernel.packing import line_at, pack, shape_of, unpack, unpack_solution
from binairo_lab.kernel.propagation import FORWARD, propagate
from binairo_lab.kernel.search import ENDLESS, Stop, Strategy, Tree
from binairo_lab.kernel.table import CONSTRAINTS, LINE_TECHNIQUES, TWO_LINES, WHAT_IF, as_bits

STRENGTHS = {
    "none": 0,
    "forward": FORWARD,
    "constraints": CONSTRAINTS,
    "lines": LINE_TECHNIQUES,
    "two-lines": LINE_TECHNIQUES | TWO_LINES,
    "probing": LINE_TECHNIQUES | WHAT_IF,
}

CHOICES = {"reading": core.READING, "fewest": core.FEWEST, "random": core.RANDOM}

_MOST_NODES_AT_ONCE = 1 << 14


class Stuck(Exception):
    """A search has run out of patience, and nothing is proved."""


class Search:
    """A depth-first search that propagates `by` a strength, or by a list of techniques.

    A chosen cell is 0 first, unless `near` is given: then it first takes its symbol there, or else
    one at random. With `compiled` left as None, a run goes on compiled once it has lasted a while.
    """

    def __init__(
        self,
        grid: Grid,
        by: str | Iterable[str] = "lines",
        choose: str = "reading",
        *,
        near: Grid | None = None,
        seed: int = 0,
        compiled: bool | None = False,
    ) -> None:
        self._shape = shape = shape_of(grid)
        techniques = STRENGTHS[by] if isinstance(by, str) else as_bits(by)
        self._strategy = Strategy(techniques, CHOICES[choose], near is not None)
        self._pace = Pace() if compiled is None else None
        self._slices = Slices(16, _MOST_NODES_AT_ONCE)
        self._engine = engine = engine_for(shape, bool(compiled))
        size = board_size(shape)
        self._tree = Tree(
            engine.zeros(size),
            engine.zeros((size + 2) * (grid.cells.count(".") + 1)),
            engine.zeros(core.TALLY_SIZE),
            engine.array(pack(near) if near else ints(size)),
            engine.array(seeded(seed % ENDLESS, 0)),
        )
        core.plant(self._tree, pack(grid), NONE)

    @property
    def nodes(self) -> int:
        return int(self._tree.tally[core.NODES])

    @property
    def fails(self) -> int:
        return int(self._tree.tally[core.FAILS])

    @property
    def found(self) -> int:
        """The number of solutions so far."""
        return int(self._tree.tally[core.SOLUTIONS])

    @property
    def deepest(self) -> int:
        return int(self._tree.tally[core.DEEPEST])

    @property
    def complete(self) -> bool:
        return not self.waiting

    @property
    def waiting(self) -> int:
        """The nodes that are made and not yet visited."""
        return int(self._tree.tally[core.WAITING])

    def run(self, limit: int | None, deadline: Deadline, patience: int | None = None) -> int:
        """Go on until `limit` solutions are found in all, or none is left. Returns their number.

        It raises Stuck after `patience` more clashes, and OutOfTime.
        """
        stop = Stop(ENDLESS, self.fails + (patience or ENDLESS), min(limit or ENDLESS, ENDLESS), 0)
        self._run(stop, deadline)
        if self.waiting and self.found < stop.solutions:
            raise Stuck
        return self.found

    def solutions(self, deadline: Deadline, patience: int | None = None) -> Iterator[Grid]:
        """The rest of the solutions, each found when it is asked for."""
        while (found := self.found) < self.run(found + 1, deadline, patience):
            yield self.solution()

    # The rest is for a caller that takes one node at a time.

    def skip(self, waiting: int, nodes: int, deadline: Deadline) -> None:
        """Go on until just so many nodes are `waiting`, or so many `nodes` are visited in all."""
        self._run(Stop(nodes, ENDLESS, ENDLESS, waiting), deadline)

    def visit(
        self, deadline: Deadline, *, branch: bool
    ) -> tuple[int, tuple[Cell, int] | None, Line | None]:
        """Propagate the next node: its depth, the choice that made it, and a line that clashes.

        Without `branch`, the caller gives it its children.
        """
        strategy = self._strategy if branch else self._strategy._replace(choose=core.CALLER)
        self._advance(strategy, Stop(self.nodes + 1, ENDLESS, ENDLESS, 0), deadline)
        tally = self._engine.listed(self._tree.tally)
        row, col, symbol = clue_parts(self._shape, max(tally[core.CHOICE], 0))
        choice = ((row, col), symbol) if tally[core.DEPTH] else None
        return tally[core.DEPTH], choice, self._line(tally[core.CLASHED])

    def grid(self) -> Grid:
        """The latest node's position."""
        return unpack(self._shape, self._engine.listed(self._tree.board))

    def solution(self) -> Grid:
        """The same without its signs."""
        return unpack_solution(self._shape, self._engine.listed(self._tree.board))

    def go_on(self, cells: Mapping[Cell, int], deadline: Deadline) -> Line | None:
        """Fill more cells of the latest node, interpreted, and propagate. A line that clashes."""
        board, shape, changed = self._tree.board, self._shape, 0
        for cell, symbol in cells.items():
            changed |= put(shape, board, cell_clue(shape, *cell, symbol))
        techniques = self._strategy.techniques
        return self._line(propagate(shape, board, techniques, changed, NONE, deadline))

    def chosen(self) -> Cell:
        """The cell of the latest node that the search's own rule chooses, interpreted."""
        clue = core.choose_cell(self._shape, self._tree.board, self._strategy, self._tree.rng)
        return clue_parts(self._shape, clue)[:2]

    def branch(self, cell: Cell) -> None:
        """Give the latest node its children, interpreted: the cell as 0, and then as 1."""
        clue = cell_clue(self._shape, *cell, 0)
        core.branch(self._shape, *self._tree[:3], self._strategy.techniques, clue)

    def _run(self, stop: Stop, deadline: Deadline) -> None:
        while True:
            nodes = min(stop.nodes, self.nodes + self._slices.size)
            with self._slices, self._pace or nullcontext(False) as compiled:
                if compiled and self._engine is INTERPRETED:
                    self._engine = engine_for(self._shape, compiled, deadline)
                    self._tree = Tree(*map(self._engine.array, self._tree))
                self._advance(self._strategy, Stop(nodes, *stop[1:]), deadline)
            if self.nodes < nodes or nodes == stop.nodes:
                return

    def _advance(self, strategy: Strategy, stop: Stop, deadline: Deadline) -> None:
        self._engine.run(core.search, deadline, self._shape, self._tree, strategy, stop)

    def _line(self, at: int) -> Line | None:
        return None if at == NONE else line_at(self._shape, at)
