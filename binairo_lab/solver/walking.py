"""Walk through a puzzle, always by the easiest use of the lowest rung that has one."""

from collections.abc import Iterator

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.rules import too_many_lines
from binairo_lab.core.symbols import other
from binairo_lab.core.verdicts import Verdict
from binairo_lab.solver.chains import is_stuck, shows_break
from binairo_lab.solver.custom import Order, OwnTechnique, Rung, name_of, own_findings, unsound
from binairo_lab.solver.fillings import count_fillings
from binairo_lab.solver.following import needed_links
from binairo_lab.solver.labels import ORDERS
from binairo_lab.solver.position import Position
from binairo_lab.solver.search import forced_by_search, is_forced
from binairo_lab.solver.techniques import SEE_TWINS
from binairo_lab.solver.two_lines import settled_pairs
from binairo_lab.solver.uses import Use, easiest, line_uses
from binairo_lab.solver.what_if import refuted


def uses_of(position: Position, technique: str, deadline: Deadline) -> Iterator[Use]:
    """Every use of a technique short of `search`. Rungs 6 and 7 need rungs 1 to 5 to have none."""
    if technique == "two-lines":
        for first, second, cells in settled_pairs(position):
            ways = [
                count_fillings(*position.bits(at), position.twins(at)) for at in (first, second)
            ]
            yield Use(technique, (first, second), cells, sum(ways))
    elif technique == "what-if":
        for cell, symbol in refuted(position, deadline):
            deadline.check()
            links, clash = needed_links(position, cell, symbol)
            yield Use(technique, (clash,), {cell: other(symbol)}, len(links))
    else:
        yield from line_uses(position, technique, range(len(position.lines)))


class Walk:
    """Iterate for the uses of a trace, without their evidence. It may raise OutOfTime.

    `position` is the one that the latest use starts from. At the end `verdict` is known, and
    `clash` is the line, if any, in which the walk ran into a clash. A caller that knows the one
    `solution` may pass it, to stand in for CP-SAT's answers on rung 8.
    """

    def __init__(
        self,
        grid: Grid,
        order: Order = ORDERS["game"],
        deadline: Deadline | None = None,
        solution: Grid | None = None,
    ) -> None:
        self.position = Position.of(grid)
        self.verdict: Verdict = "unknown"
        self.clash: int | None = None
        self._order, self._deadline, self._solution = order, deadline or Deadline(), solution
        self._forced: Iterator[tuple[Cell, int]] | None = None
        if solution:
            self._forced = iter(solution.filled().items())
        if too_many_lines(grid.rows, grid.cols, grid.distinct):
            self.verdict = "none"

    def __iter__(self) -> Iterator[Use]:
        position = self.position
        changed = set(range(len(position.lines)))
        while self.verdict != "none":
            self._note_clash([line for line in changed if shows_break(position, line)])
            if self.clash is None and not position.empty_count():
                self.verdict = "unique"
                return
            if self.clash is not None or (use := self._next()) is None:
                return
            yield use
            changed = position.put_all(use.cells)

    def _next(self) -> Use | None:
        position, lines_checked = self.position, False
        for group in self._order:
            if group[0] in SEE_TWINS and not lines_checked:
                lines_checked = True
                self._note_clash(
                    [at for at in range(len(position.lines)) if is_stuck(position, at)]
                )
                if self.clash is not None:
                    return None
            if group[0] == "search":
                return self._search()
            if group[0] in ("two-lines", "what-if"):
                self._deadline.check()
            if use := easiest(each for rung in group for each in self._uses(rung)):
                return use
        return None

    def _uses(self, rung: Rung) -> Iterator[Use]:
        if isinstance(rung, str):
            return uses_of(self.position, rung, self._deadline)
        return self._own_use(rung)

    def _own_use(self, technique: OwnTechnique) -> Iterator[Use]:
        """The first finding of a user's technique, which is trusted only once it is checked."""
        grid, solution = self.position.grid(), self._solution
        if found := min(
            own_findings(technique, grid), key=lambda each: min(each.cells), default=None
        ):
            for cell, symbol in found.cells.items():
                if grid[cell] is not None or not (
                    solution[cell] == symbol
                    if solution
                    else is_forced(grid, cell, symbol, self._deadline)
                ):
                    raise unsound(technique, grid, cell)
            yield Use(
                name_of(technique), (), dict(found.cells), 0, tuple(found.because), found.text
            )

    def _search(self) -> Use | None:
        if self._forced is None:  # filling forced cells changes no solution, so one proof serves
            self.verdict, self._forced = forced_by_search(self.position.grid(), self._deadline)
        for cell, symbol in self._forced:
            if self.position.is_empty(cell):
                return Use("search", (), {cell: symbol})
        return None

    def _note_clash(self, lines: list[int]) -> None:
        if lines:
            self.verdict, self.clash = "none", min(lines)
