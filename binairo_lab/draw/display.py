"""The picture of any grid or result. Each module named here registers some with `bundle`."""

from binairo_lab.draw import (  # noqa: F401
    encodings,
    examples,
    fewest,
    prover_results,
    scans,
    search_results,
    setter_results,
    solver_results,
    soundness,
    teaching_results,
)
from binairo_lab.draw.results import bundle

__all__ = ["bundle"]
