"""What a worksheet holds: the drills that the screen shows for the same size and seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from binairo_lab.core.progress import progress
from binairo_lab.core.sizes import Size, SizeLike
from binairo_lab.teaching.book_puzzles import check_total, without_repeats
from binairo_lab.teaching.drills import Drill, drill_size, make_drill


@dataclass(frozen=True)
class Worksheet:
    """The `drills` of each technique in turn."""

    drills: tuple[Drill, ...]
    symbols: str
    seed: int


def worksheet(
    techniques: Sequence[str],
    size: SizeLike | None,
    count: int,
    seed: int,
    symbols: str,
) -> Worksheet:
    """The first `count` different drills of each technique."""
    total = count * len(techniques)
    check_total(total)
    sizes = {technique: drill_size(technique, size) for technique in techniques}
    series = [_series(technique, sizes[technique], seed, symbols) for technique in techniques]
    drills = chain.from_iterable(islice(each, count) for each in series)
    return Worksheet(tuple(progress(drills, total)), symbols, seed)


def _series(technique: str, size: Size, seed: int, symbols: str) -> Iterator[Drill]:
    return without_repeats(
        lambda number: make_drill(technique, size=size, seed=seed, number=number, symbols=symbols),
        lambda drill: drill.position,
        f"a {size[0]}x{size[1]} drill on {technique}",
    )
