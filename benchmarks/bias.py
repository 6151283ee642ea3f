"""Above 12x12 there is no exact sampler to hold the chain against, so it meets a longer run."""

from collections.abc import Iterator
from random import Random
from statistics import mean, variance

from benchmarks.figures import Figure
from binairo_lab.generator.mixing import SWEEPS, stirred_full_grid
from binairo_lab.solver.position import shape_of
from binairo_lab.studies.measuring import equal_neighbours

GRIDS = {14: 1000, 20: 300}
LONGER = 5


def measure() -> Iterator[Figure]:
    for side, count in GRIDS.items():
        shape, rng = shape_of(side, side, True), Random(0)
        start, usual, long = (
            [equal_neighbours(stirred_full_grid(shape, rng, sweeps)) for _ in range(count)]
            for sweeps in (0, SWEEPS, LONGER * SWEEPS)
        )
        reach = 1.96 * ((variance(usual) + variance(long)) / count) ** 0.5
        yield Figure(
            f"Equal neighbours in {count:,} {side}x{side} grids",
            f"{mean(start):.1f} at the start, {mean(usual):.1f} after {SWEEPS} sweeps, and "
            f"{mean(long):.1f} after {LONGER * SWEEPS}: a difference of "
            f"{mean(usual) - mean(long):+.1f} ± {reach:.1f}",
        )
