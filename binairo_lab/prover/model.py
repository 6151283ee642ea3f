"""The rules as a CP-SAT model, with one Boolean for each cell."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import combinations

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from binairo_lab.core.grid import EMPTY, Grid, empty_grid
from binairo_lab.core.places import Cell, Line
from binairo_lab.core.rules import LineRule, quota
from binairo_lab.core.signs import NO_SIGNS

LinePair = tuple[Line, Line]


def no_three_alike(model: CpModel, line: Sequence[IntVar]) -> None:
    """Rule 1: any three neighbours hold a one, and hold a zero."""
    # Clauses go straight into the model's proto, where variable v is written v and "not v" is
    # -v - 1. That is `add_bool_or` without its checks, which take longer than most proofs.
    ones = [cell.index for cell in line]
    zeros = [-index - 1 for index in ones]
    add = model.proto.constraints.add
    for at in range(len(line) - 2):
        add().bool_or.literals.extend(ones[at : at + 3])
        add().bool_or.literals.extend(zeros[at : at + 3])


def half_and_half(model: CpModel, line: Sequence[IntVar]) -> None:
    """Rule 2: the line holds its quota of ones, and so of zeros."""
    model.add(LinearExpr.sum(line) == quota(len(line)))


def keep_signs(model: CpModel, line: Sequence[IntVar], rule: LineRule) -> None:
    """The two cells of an `=` are equal, and those of an `x` are opposite."""
    pairs = [(line[at], line[at + 1]) for at in rule.same]
    for a, b in [*pairs, *[(line[at], ~line[at + 1]) for at in rule.differ]]:
        model.add_bool_or(a, ~b)
        model.add_bool_or(~a, b)


def differ(model: CpModel, first: Sequence[IntVar], second: Sequence[IntVar]) -> None:
    """Rule 3 for two lines: somewhere the first holds a one and the second a zero.

    Lines with the same number of ones differ only if that is so. Each helper variable is fixed
    by the cells, so that a grid is counted once.
    """
    places = []
    for a, b in zip(first, second, strict=True):
        here = model.new_bool_var("")
        model.add_bool_and(a, ~b).only_enforce_if(here)
        model.add_bool_or(~a, b, here)
        places.append(here)
    model.add_bool_or(places)


class GridModel:
    """A puzzle under rules 1 and 2 and its signs, on all its lines or on some.

    `require_distinct` adds rule 3. The cells are the model's first variables, in reading order.
    """

    def __init__(self, grid: Grid, lines: Iterable[Line] | None = None) -> None:
        self.grid = grid
        self.lines = grid.lines() if lines is None else list(lines)
        self.model = CpModel()
        if lines is None:  # copying rules is several times as quick as stating them
            self.model.proto.copy_from(_blank(grid.rows, grid.cols).model.proto)
        else:
            self.model.proto.copy_from(_booleans(len(grid.cells)).proto)
            for line in self.lines:
                self.model.proto.merge_from(_line_rules(len(grid.cells), self._places(line)).proto)
        for each in self.lines if grid.signs else []:
            keep_signs(self.model, self.line(each), grid.rules.line(each))
        for at, mark in enumerate(grid.cells):
            if mark != EMPTY:  # a domain is its least and its greatest value: move one to the other
                self.model.proto.variables[at].domain[1 - int(mark)] = int(mark)

    @cached_property
    def cells(self) -> list[IntVar]:
        return list(map(self.model.get_int_var_from_proto_index, range(len(self.grid.cells))))

    def cell(self, cell: Cell) -> IntVar:
        return self.cells[cell[0] * self.grid.cols + cell[1]]

    def line(self, line: Line) -> list[IntVar]:
        return [self.cells[at] for at in self._places(line)]

    def _places(self, line: Line) -> range:
        cols = self.grid.cols
        if line.direction == "row":
            return range(line.at * cols, (line.at + 1) * cols)
        return range(line.at, len(self.grid.cells), cols)

    def require_distinct(self, pairs: Iterable[LinePair]) -> None:
        """Make the two lines of each pair differ."""
        for first, second in pairs:
            differ(self.model, self.line(first), self.line(second))

    def possible_twins(self) -> list[LinePair]:
        """The pairs that rule 3 has to keep apart: all but those whose givens differ already."""
        texts = {line: self.grid.line_text(line) for line in self.lines}
        return [
            (first, second)
            for first, second in combinations(self.lines if self.grid.distinct else [], 2)
            if first.direction == second.direction
            and all(a == b or EMPTY in (a, b) for a, b in zip(texts[first], texts[second]))  # noqa: B905
        ]

    def twins_in(self, candidate: Grid) -> list[LinePair]:
        """The pairs by which a full grid breaks rule 3."""
        alike: dict[tuple[str, str], list[Line]] = {}
        for line in self.lines if self.grid.distinct else []:
            alike.setdefault((line.direction, candidate.line_text(line)), []).append(line)
        return [pair for lines in alike.values() for pair in combinations(lines, 2)]

    def grid_from(self, values: Iterable[int]) -> Grid:
        """The full grid, without signs, that the values of the model's variables stand for."""
        grid = self.grid
        cells = "".join(["01"[value] for value, _ in zip(values, grid.cells, strict=False)])
        return replace(grid, cells=cells, signs=NO_SIGNS)


@lru_cache(maxsize=16)
def _blank(rows: int, cols: int) -> GridModel:
    grid = empty_grid(rows, cols)
    return GridModel(grid, grid.lines())


@lru_cache(maxsize=16)
def _booleans(count: int) -> CpModel:
    model = CpModel()
    for _ in range(count):
        model.new_bool_var("")
    return model


@lru_cache(maxsize=256)
def _line_rules(cells: int, places: range) -> CpModel:
    """Rules 1 and 2 for one line: constraints alone, to merge into a model that has the cells."""
    model = CpModel()
    model.proto.copy_from(_booleans(cells).proto)
    line = list(map(model.get_int_var_from_proto_index, places))
    no_three_alike(model, line)
    half_and_half(model, line)
    model.proto.variables.clear()
    return model
