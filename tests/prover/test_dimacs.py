"""The DIMACS text is read and solved by PySAT's CaDiCaL, which shares nothing with CP-SAT."""

from itertools import product

import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical153

import binairo_lab as bl
from tests import reference
from tests.prover.constraints import CONSTRAINTS, grids_where, grids_without_rules


def sat_grids(lab, block_helpers=False):
    """The cells of each of the formula's solutions."""
    size, found = len(lab.puzzle.cells), []
    with Cadical153(bootstrap_with=CNF(from_string=lab.dimacs()).clauses) as solver:
        while solver.solve():
            literals = solver.get_model()
            found.append("".join("01"[each > 0] for each in literals[:size]))
            solver.add_clause([-each for each in literals[: None if block_helpers else size]])
    return sorted(found)


@pytest.mark.parametrize(("side", "distinct", "count"), [(4, 1, 72), (4, 0, 90), (6, 1, 4140)])
def test_a_sat_solver_finds_the_published_counts(side, distinct, count):
    found = sat_grids(bl.model(size=side, distinct=distinct))
    assert len(found) == count
    assert found == sorted(each.cells for each in reference.full_grids(side, side, distinct))


def test_the_rules_helpers_add_no_solutions():
    assert len(sat_grids(bl.model(size=4), block_helpers=True)) == 72


@pytest.mark.parametrize(("lines", "twins"), [("table", "lazy"), ("automaton", "all-different")])
def test_a_puzzle_has_its_one_solution_whatever_the_encoding(lines, twins):
    puzzle = bl.generate("crazy", size=(10, 12), seed=3)
    lab = bl.model(puzzle, lines=lines, twins=twins)
    assert sat_grids(lab) == [bl.prove(puzzle).solutions[0].cells]
    cell, symbol = next(iter(puzzle.filled().items()))
    lab.model.add(lab.cells[cell[0]][cell[1]] != symbol)
    assert sat_grids(lab) == []


def test_each_rule_can_be_switched_off():
    puzzle = reference.grid_of("01.0/1.../..0./1..1")
    for no_three, balance, distinct in product((True, False), repeat=3):
        rules = {"no_three": no_three, "balance": balance, "distinct": distinct}
        assert sat_grids(bl.model(puzzle, **rules)) == sorted(grids_without_rules(puzzle, **rules))


@pytest.mark.parametrize("constraint", CONSTRAINTS)
def test_a_users_constraint_is_written_too(constraint):
    lab = bl.model(size=4, twins="all-different")
    constraint(lab.model, lab.cells)
    assert sat_grids(lab) == sorted(grid.cells for grid in grids_where(constraint))


def test_the_header_counts_the_variables_and_clauses():
    lines = bl.model("00../...1/.0../....").dimacs().splitlines()
    header, *clauses = [line.split() for line in lines if not line.startswith("c ")]
    assert all(clause[-1] == "0" and "0" not in clause[:-1] for clause in clauses)
    highest = max(abs(int(each)) for clause in clauses for each in clause)
    assert header == ["p", "cnf", str(highest), str(len(clauses))]


def test_a_constraint_that_cannot_be_written_is_refused_and_not_dropped():
    lab = bl.model(size=4)
    lab.model.add_multiplication_equality(lab.cells[0][0], [lab.cells[1][1], lab.cells[2][2]])
    with pytest.raises(bl.InputError, match="int_prod"):
        lab.dimacs()
    grids = reference.full_grids(4, 4)
    assert lab.count().count == sum(g[0, 0] == g[1, 1] * g[2, 2] for g in grids)
