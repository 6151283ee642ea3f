"""Verdicts that can be checked without the Lab."""

from binairo_lab.api.reading import GridLike, as_grid
from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from binairo_lab.core.errors import seconds
from binairo_lab.prover.certificates import Certificate, certify


def certificate(puzzle: GridLike, *, time_limit: float = DEFAULT_TIME_LIMIT) -> Certificate:
    """A formula, `cnf`, and a proof that nothing satisfies it, `drat`, for any DRAT checker.

    The formula is the puzzle as `convert` writes it in DIMACS. For a puzzle with one solution it
    ends with one more clause, which forbids that solution. With several, the two `solutions` are
    the certificate, and both texts are None. This needs the extra `solvers`.
    """
    return certify(as_grid(puzzle), Deadline(seconds(time_limit)))
