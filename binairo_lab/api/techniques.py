"""Test a technique of your own."""

from itertools import islice

from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from binairo_lab.core.errors import InputError, quoted, seconds, switch, whole_number
from binairo_lab.core.sizes import SizeLike
from binairo_lab.core.symbols import words_for
from binairo_lab.generator.puzzles import fillable_size, settled_seed
from binairo_lab.setter import soundness
from binairo_lab.solver.custom import OwnTechnique

_SIZES: tuple[SizeLike, ...] = (4, 6, (6, 8), 8, (8, 6), 10)


def check_technique(
    technique: OwnTechnique,
    *,
    size: SizeLike | None = None,
    count: int = 600,
    seed: int | None = 0,
    distinct: bool = True,
    symbols: str = "suns",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> soundness.Soundness:
    """Ask CP-SAT, in `count` random positions, for a solution that contradicts a technique.

    The positions have sides from 4 to 10, unless `size` names one size.
    """
    if not callable(technique):
        raise InputError(
            f"a technique is a function from a position to findings, not {quoted(technique)}."
        )
    words_for(symbols)
    distinct = switch("distinct", distinct)
    sizes = [fillable_size(each, distinct) for each in (_SIZES if size is None else [size])]
    tried = soundness.positions(sizes, distinct, settled_seed(seed))
    most, deadline = whole_number("count", count, least=1), Deadline(seconds(time_limit))
    return soundness.check(technique, islice(tried, most), symbols, deadline)
