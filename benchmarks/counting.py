"""Full grids counted by the Lab's own search, and estimated, against the published numbers."""

import os
import time
from collections.abc import Iterator
from unittest.mock import patch

import binairo_lab as bl
from benchmarks.figures import Figure
from binairo_lab.core.grid import empty_grid

PUBLISHED = {8: 4_111_116, 10: 48_183_195_384}
"""OEIS A253316."""

SAMPLES = {10: 100_000, 12: 150_000, 14: 200_000}
REPEATS, FEW = 300, 500


def measure() -> Iterator[Figure]:
    bl.count(empty_grid(8, 8), method="search", limit=300_000)  # which warms the cache
    start = time.process_time()
    count = bl.count(empty_grid(8, 8), method="search", time_limit=600)
    spent, right = time.process_time() - start, count.count == PUBLISHED[8]
    yield Figure(
        "Counting the 8x8", f"{count} in {spent:.1f} s", "under 20 s", right and spent < 20
    )
    for side, samples in SAMPLES.items():
        start = time.process_time()
        found = bl.estimate_count(empty_grid(side, side), samples=samples, seed=1, time_limit=3600)
        reach = (found.high - found.low) / 2 / found.estimate
        target, met = {
            10: ("holds the published count", found.low <= PUBLISHED[10] <= found.high),
            12: ("within 2%", reach <= 0.02),
        }.get(side, ("", None))
        measured = f"{found}: ±{reach:.1%}, in {time.process_time() - start:.0f} s"
        yield Figure(f"Estimating the {side}x{side}", measured, target, met)
    with patch.dict(os.environ, BINAIRO_LAB_COMPILE="always"):
        yield from coverage()


def coverage() -> Iterator[Figure]:
    for side, count in PUBLISHED.items():
        runs = [
            bl.estimate_count(empty_grid(side, side), samples=FEW, seed=seed)
            for seed in range(REPEATS)
        ]
        share = sum(each.low <= count <= each.high for each in runs) / REPEATS
        work = f"{REPEATS} intervals for the {side}x{side}, of {FEW} samples each"
        yield Figure(work, f"{share:.1%} hold the published count", "about 95%", share >= 0.92)
