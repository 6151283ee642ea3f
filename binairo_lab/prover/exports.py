"""A puzzle as a model for another solver."""

from binairo_lab.core.grid import Grid
from binairo_lab.prover.minizinc import to_minizinc

MODEL_ENDINGS = {"dimacs": "cnf", "minizinc": "mzn"}
"""Each form, and the ending of its files."""


def to_model(grid: Grid, form: str) -> str:
    if form == "minizinc":
        return to_minizinc(grid)
    from binairo_lab.prover.encodings import RulesOn  # OR-Tools takes half a second to load
    from binairo_lab.prover.open_model import OpenModel

    return OpenModel(grid, RulesOn(), "clauses", "lazy").dimacs()
