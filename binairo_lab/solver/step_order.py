"""Walk through a puzzle, always by the easiest use of the first technique that has one."""

from collections.abc import Iterable, Iterator

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Line, lines_through
from binairo_lab.core.reasons import Own
from binairo_lab.core.rules import too_many_lines
from binairo_lab.core.verdicts import Verdict
from binairo_lab.kernel.position import Position
from binairo_lab.kernel.uses import Use, UseFinder
from binairo_lab.solver.custom import Order, OwnTechnique, name_of, own_findings, unsound
from binairo_lab.solver.labels import EASY, ORDERS
from binairo_lab.solver.line_reasons import LineView, patterns
from binairo_lab.solver.search import forced_by_search, is_forced


def uses_of(grid: Grid, technique: str) -> list[Use]:
    """Every use of a technique up to `two-lines`, starting with the one that a trace would take.

    `two-lines` needs the one-line techniques to have nothing left, and has one use for each cell.
    """
    position, lines = UseFinder(grid), grid.lines()
    if technique in EASY:
        views = [LineView.of(position, line) for line in lines]
        found = [each for view in views for each in patterns(view, [technique])]
        return sorted(
            (Use(technique, each.lines, each.cells) for each in found), key=_easiest_first
        )
    if technique == "two-lines":
        pairs = {
            cell: (each[:2], each[2][cell]) for each in position.two_lines() for cell in each[2]
        }
        uses = [
            Use(technique, pair, {cell: symbol}) for cell, (pair, symbol) in sorted(pairs.items())
        ]
        first = position.next_use([technique], Deadline())
        return [first, *(use for use in uses if use.cells != first.cells)] if first else []
    uses = [
        Use(technique, (line,), cells, position.count_fillings(line))
        for line in lines
        if (cells := position.settled(technique, line))
    ]
    return sorted(uses, key=_easiest_first)


class Walk:
    """Iterate for the uses of a trace, without their reasons. It may raise OutOfTime.

    `grid` is the position that the latest use starts from. At the end `verdict` is known, and
    `clash` is the line, if any, in which the walk ran into a clash. A caller that knows the one
    `solution` may pass it, to spare CP-SAT the question of which cells are forced.
    """

    def __init__(
        self,
        grid: Grid,
        order: Order = ORDERS["game"],
        deadline: Deadline | None = None,
        solution: Grid | None = None,
    ) -> None:
        self.grid = grid
        self.verdict: Verdict = "none" if too_many_lines(*grid.rules[:3]) else "unknown"
        self.clash: Line | None = None
        self._order, self._deadline, self._solution = order, deadline or Deadline(), solution
        self._position, self._unchecked = UseFinder(grid), set(grid.lines())
        self._forced = Position(solution) if solution else None

    def __iter__(self) -> Iterator[Use]:
        changed = set(self.grid.lines())
        while self.verdict != "none" and not self._clashes(
            filter(self._position.is_broken, changed)
        ):
            if self.grid.is_full:
                self.verdict = "unique"
                return
            if (use := self._next()) is None:
                return
            yield use
            self._unchecked.update(self._position.put(use.cells))
            self.grid = self.grid.with_cells(use.cells)
            changed = {line for cell in use.cells for line in lines_through(cell)}

    def _next(self) -> Use | None:
        for group in self._order:
            if callable(first := group[0]):
                use = self._own_use(first)
            elif first not in EASY and self._clashes(self._without_fillings()):
                return None
            else:
                if first == "search" and self._forced is None:
                    # Filling forced cells changes no solution, so one proof serves the whole walk.
                    self.verdict, cells = forced_by_search(self.grid, self._deadline)
                    self._forced = Position(self.grid.with_cells(dict(cells)))
                use = self._position.next_use(map(name_of, group), self._deadline, self._forced)
            if use:
                return use
        return None

    def _without_fillings(self) -> list[Line]:
        """The lines that cannot be finished. Only those that were affected need a new look."""
        lines, self._unchecked = self._unchecked, set()
        return [line for line in lines if self._position.settled("whole-line", line) is None]

    def _own_use(self, technique: OwnTechnique) -> Use | None:
        """The first finding of a user's technique, which is trusted only once it is checked."""
        grid, solution, name = self.grid, self._solution, name_of(technique)
        found = min(own_findings(technique, grid), key=lambda each: min(each.cells), default=None)
        if found is None:
            return None
        for cell, symbol in found.cells.items():
            if grid[cell] is not None or not (
                solution[cell] == symbol
                if solution
                else is_forced(grid, cell, symbol, self._deadline)
            ):
                raise unsound(technique, grid, cell)
        return Use(
            name,
            (),
            found.cells,
            own=Own(name, found.cells, (), tuple(found.because), (), found.text),
        )

    def _clashes(self, lines: Iterable[Line]) -> bool:
        """Whether there are any such lines. The first, rows before columns, is the clash."""
        if clash := min(lines, key=lambda line: (line.direction != "row", line.at), default=None):
            self.verdict, self.clash = "none", clash
        return clash is not None


def _easiest_first(use: Use) -> tuple[int, tuple[int, int], bool]:
    return use.burden, min(use.cells), use.lines[0].direction != "row"
