"""The peer: a CP-SAT model as a textbook writes it, with default parameters.

Rule 3 is a constraint for each pair of lines. Uniqueness is a second solve with the first
solution forbidden.
"""

from itertools import combinations

from ortools.sat.python import cp_model

from binairo_lab import Grid


def verdict(grid: Grid) -> str:
    model = cp_model.CpModel()
    rows = [[model.new_bool_var("") for _ in range(grid.cols)] for _ in range(grid.rows)]
    for (row, col), symbol in grid.filled().items():
        model.add(rows[row][col] == symbol)
    for lines in (rows, list(zip(*rows, strict=True))):
        for line in lines:
            model.add(sum(line) == len(line) // 2)
            for at in range(len(line) - 2):
                model.add_linear_constraint(sum(line[at : at + 3]), 1, 2)
        for first, second in combinations(lines if grid.distinct else [], 2):
            differs = [model.new_bool_var("") for _ in first]
            for a, b, here in zip(first, second, differs, strict=True):
                model.add(a != b).only_enforce_if(here)
            model.add_bool_or(differs)

    solver = cp_model.CpSolver()
    if solver.solve(model) == cp_model.INFEASIBLE:
        return "none"
    model.add_bool_or([~cell if solver.value(cell) else cell for row in rows for cell in row])
    return "unique" if solver.solve(model) == cp_model.INFEASIBLE else "multiple"
