"""A CP-SAT model that users can add constraints to, with a choice of rules and encodings."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any

from ortools.sat.python.cp_model import CpModel, IntVar

from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from binairo_lab.core.errors import InputError, seconds, solution_limit, switch
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import cell_name
from binairo_lab.core.rules import too_many_lines
from binairo_lab.core.verdicts import Count
from binairo_lab.prover import encodings
from binairo_lab.prover.cnf import Cnf
from binairo_lab.prover.counting import Solutions
from binairo_lab.prover.dimacs import dimacs_text, to_cnf
from binairo_lab.prover.lazy import each_grid, find
from binairo_lab.prover.model import GridModel, LinePair, differ, keep_signs
from binairo_lab.prover.other_solvers import cpmpy_model
from binairo_lab.prover.proof import Proof


class EncodedModel(GridModel):
    """A puzzle's cells, to which `encode` adds the rules that are on."""

    def __init__(self, grid: Grid, rules: encodings.RulesOn) -> None:
        super().__init__(grid, lines=[])
        self.lines = grid.lines()
        self.rules = rules
        for at, cell in enumerate(self.cells):
            cell.with_name(cell_name(divmod(at, grid.cols)))

    def encode(self, lines: str, twins: str) -> None:
        variables = [self.line(line) for line in self.lines]
        for line in variables if any(self.rules) else []:
            encodings.LINE_ENCODINGS[lines](self.model, line, self.rules)
        for each, line in zip(self.lines, variables, strict=True):
            keep_signs(self.model, line, self.grid.rules.line(each))
        if twins == "pairs":
            self.require_distinct(self.possible_twins())
        elif twins == "all-different" and self.grid.distinct:
            encodings.all_different(self.model, variables[: self.grid.rows])
            encodings.all_different(self.model, variables[self.grid.rows :])

    def require_distinct(self, pairs: Iterable[LinePair]) -> None:
        apart = differ if self.rules.balance else encodings.differ_anywhere
        for first, second in pairs:
            apart(self.model, self.line(first), self.line(second))

    def scratch(self) -> "EncodedModel":
        """A copy to solve or export, without an objective, and with assumptions as constraints."""
        twin = copy(self)
        twin.model = self.model.clone()
        twin.cells = [twin.model.get_int_var_from_proto_index(cell.index) for cell in self.cells]
        twin.model.clear_objective()
        if assumed := list(twin.model.proto.assumptions):
            twin.model.proto.constraints.add().bool_and.literals.extend(assumed)
            twin.model.clear_assumptions()
        if fault := twin.model.validate():
            raise InputError(f"CP-SAT refuses the model: {fault[:300]}")
        return twin


@dataclass(frozen=True, repr=False)
class ModelProof(Proof):
    """A verdict under a model's own rules, so a break of the usual ones is not given as a cause."""

    def say(self, *, symbols: str = "suns") -> str:
        if self.verdict == "none":
            return "The puzzle has no solution under this model's constraints."
        return super().say(symbols=symbols)


class OpenModel:
    """A CP-SAT `model` of a `puzzle`, with a Boolean for each cell in `cells[row][col]`.

    `columns[col][row]` holds the same variables. Add what you like to `model`: each method works
    on a copy of it as it then stands. They ignore an objective, and tell solutions apart by their
    cells alone. `presolve=True` gives CP-SAT its default parameters, on one worker.
    """

    def __init__(
        self,
        grid: Grid,
        rules: encodings.RulesOn = encodings.ALL_RULES,
        lines: str = "clauses",
        twins: str = "pairs",
    ) -> None:
        self._encoded = EncodedModel(grid, rules)
        self._encoded.encode(lines, twins)
        self._encodings = lines, twins
        self._variables, self._constraints = self._sizes()

    @property
    def model(self) -> CpModel:
        return self._encoded.model

    @property
    def puzzle(self) -> Grid:
        return self._encoded.grid

    @property
    def cells(self) -> list[list[IntVar]]:
        return [self._encoded.line(line) for line in self.puzzle.lines()[: self.puzzle.rows]]

    @property
    def columns(self) -> list[list[IntVar]]:
        return [self._encoded.line(line) for line in self.puzzle.lines()[self.puzzle.rows :]]

    def count(
        self,
        *,
        limit: int | None = None,
        presolve: bool = False,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> Count:
        """Count the grids, up to `limit`. `complete` says that there are no more."""
        return self._count(limit, presolve, time_limit, lambda _: None)

    def solutions(
        self,
        *,
        limit: int | None = 1000,
        presolve: bool = False,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> Solutions:
        """List the grids, up to `limit`. `complete` says that there are no more."""
        grids: list[Grid] = []
        complete = self._count(limit, presolve, time_limit, grids.append).complete
        return Solutions(self.puzzle, tuple(sorted(grids, key=str)), complete)

    def prove(self, *, presolve: bool = False, time_limit: float = DEFAULT_TIME_LIMIT) -> Proof:
        """The verdict under this model, with up to two solutions and the solver's work."""
        deadline = Deadline(seconds(time_limit))
        if self._lacks_lines():
            return ModelProof(self.puzzle, "none")
        model, own = self._encoded.scratch(), self._own_variables()
        return ModelProof.of(
            self.puzzle, find(model, 2, deadline, own, switch("presolve", presolve))
        )

    def dimacs(self) -> str:
        """The model as DIMACS CNF, with your constraints. One that CNF cannot hold is refused.

        Variable `row * cols + col + 1` is a cell. The rules are written as clauses, counters and
        pairs of lines, whatever the model's encodings.
        """
        return dimacs_text(self.clauses(), self.puzzle)

    def cpmpy(self) -> tuple[Any, Any]:
        """The rules that are on as a `cpmpy.Model`, and its array of cells.

        It needs the extra `solvers`. Constraints added to `model` cannot be carried over, so they
        are refused: add them to the CPMpy model instead.
        """
        if self._sizes()[1] > self._constraints or self.model.proto.assumptions:
            raise InputError(
                "constraints added to the CP-SAT model cannot be carried over to CPMpy. "
                "Call cpmpy() first, and add them to the model that it returns."
            )
        return cpmpy_model(self.puzzle, self._encoded.rules)

    def clauses(self) -> Cnf:
        plain = self._encoded.scratch()
        plain.encode("clauses", "pairs")
        replaced = range(len(plain.cells), self._variables), range(self._constraints)
        return to_cnf(plain.model, self.puzzle, *replaced)

    def __repr__(self) -> str:
        switches = (*self._encoded.rules, self.puzzle.distinct)
        rules = "+".join(str(number) for number, on in enumerate(switches, 1) if on) or "off"
        variables, constraints = self._sizes()
        return (
            f"<Model {self.puzzle.rows}x{self.puzzle.cols}, rules {rules}, "
            f"{' and '.join(self._encodings[: 1 + self.puzzle.distinct])}: "
            f"{variables:,} variables, {constraints:,} constraints>"
        )

    def _sizes(self) -> tuple[int, int]:
        return len(self.model.proto.variables), len(self.model.proto.constraints)

    def _count(
        self, limit: int | None, presolve: bool, time_limit: float, keep: Callable[[Grid], None]
    ) -> Count:
        most = solution_limit(limit)
        found = 0

        def visit(grid: Grid) -> bool:
            nonlocal found
            if found == most:
                return False
            found += 1
            keep(grid)
            return True

        deadline = Deadline(seconds(time_limit))
        if self._lacks_lines():
            return Count(0, complete=True)
        model, own = self._encoded.scratch(), self._own_variables()
        complete = each_grid(model, own, visit, deadline, switch("presolve", presolve)).exhausted
        return Count(found, complete)

    def _own_variables(self) -> range:
        return range(self._variables, self._sizes()[0])

    def _lacks_lines(self) -> bool:
        """Whether rule 3 needs more lines than exist. CP-SAT is slow to see that."""
        grid = self.puzzle
        return all(self._encoded.rules) and bool(
            too_many_lines(grid.rows, grid.cols, grid.distinct)
        )
