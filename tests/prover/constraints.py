"""Constraints that a user might add to a 4x4, each beside the same condition in plain Python."""

from itertools import product

from ortools.sat.python.cp_model import Domain

from tests import reference

CONSTRAINTS = {}


def meaning(holds):
    def register(constraint):
        CONSTRAINTS[constraint] = holds
        return constraint

    return register


def grids_where(constraint):
    return {grid for grid in reference.full_grids(4, 4) if CONSTRAINTS[constraint](grid)}


def grids_without_rules(puzzle, no_three, balance, distinct):
    """The cells of each way to fill a 4x4 under the rules that are on."""
    found = set()
    for cells in map("".join, product(*[mark.replace(".", "01") for mark in puzzle.cells])):
        rows, cols = [cells[at : at + 4] for at in (0, 4, 8, 12)], [cells[c::4] for c in range(4)]
        if not (
            (no_three and any("000" in line or "111" in line for line in rows + cols))
            or (balance and any(line.count("1") != 2 for line in rows + cols))
            or (distinct and len(set(rows)) + len(set(cols)) < 8)
        ):
            found.add(cells)
    return found


@meaning(lambda g: sum(g[at, at] for at in range(4)) == 2)
def balanced_diagonal(model, x):
    model.add(sum(x[at][at] for at in range(4)) == 2)


@meaning(lambda g: 3 * g[0, 0] - 5 * g[1, 2] + g[3, 1] not in (-2, 0))
def weighted_sum_with_holes(model, x):
    model.add(3 * x[0][0] - 5 * x[1][2] + x[3][1] != -2)
    model.add(3 * x[0][0] - 5 * x[1][2] + x[3][1] != 0)


@meaning(lambda g: sum(g[at, at] for at in range(4)) >= 2)
def helpers_that_the_cells_do_not_fix(model, x):
    chosen = [model.new_bool_var("") for _ in range(4)]
    for at, each in enumerate(chosen):
        model.add(x[at][at] == 1).only_enforce_if(each)
    model.add(sum(chosen) >= 2)


@meaning(lambda g: 4 * g[0, 0] + 2 * g[1, 1] + g[2, 3] - 3 in (-3, 0, 1, 4))
def integer_with_gaps(model, x):
    number = model.new_int_var_from_domain(Domain.from_values([-3, 0, 1, 4, 9]), "")
    model.add(number == 4 * x[0][0] + 2 * x[1][1] + x[2][3] - 3)


@meaning(lambda g: (g[0, 0] + g[1, 1] + 1 - g[2, 3]) % 2 == 1 and g[3, 0] + g[0, 3] <= 1)
def parity_and_at_most_one(model, x):
    model.add_bool_xor(x[0][0], x[1][1], ~x[2][3])
    model.add_at_most_one(x[3][0], x[0][3])


@meaning(lambda g: g[0, 0] + g[1, 2] + g[3, 3] == 1 and g[0, 0] <= g[2, 1])
def exactly_one_and_implication(model, x):
    model.add_exactly_one(x[0][0], x[1][2], x[3][3])
    model.add_implication(x[0][0], x[2][1])


@meaning(lambda g: g[0, 0] != g[1, 1] and (g[2, 2], g[3, 0]) != (1, 1))
def tables(model, x):
    model.add_allowed_assignments([x[0][0], 2 * x[1][1] + 1], [(0, 3), (1, 1)])
    model.add_forbidden_assignments([x[2][2], x[3][0]], [(1, 1)])


@meaning(lambda g: (g[0, 0], g[1, 2]) == (0, 1))
def assumptions(model, x):
    model.add_assumptions([~x[0][0], x[1][2]])
