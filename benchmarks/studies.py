"""`binairo-lab study`: its speed on one worker and on two, and its memory over a long run."""

import tempfile
from collections.abc import Iterator

from benchmarks.figures import COMMAND, Figure, run_watched

FEW, MANY = 10_000, 100_000


def measure() -> Iterator[Figure]:
    two, _ = _study("--size", "10", "--count", FEW, "--jobs", 2)
    work = f"{FEW:,} minimal 10x10 puzzles, drawn and graded"
    yield Figure(f"{work} by two workers", f"{two:.0f} s", "within 180 s", two <= 180)
    one, _ = _study("--size", "10", "--count", FEW, "--jobs", 1)
    yield Figure(
        "The same by one worker",
        f"two are {one / two:.2f} times as fast ({two:.0f} s against {one:.0f} s)",
        "at least 1.7 times",
        one >= 1.7 * two,
    )
    few, many = (_study("--size", "6", "--count", count, "--jobs", 2)[1] for count in (FEW, MANY))
    yield Figure(
        f"A study of {MANY:,} minimal 6x6 puzzles, against {FEW:,}",
        f"{many / few:.2f} times the peak memory of all its processes "
        f"({many / 1e6:.0f} MB against {few / 1e6:.0f} MB)",
        "memory flat",
        many <= 1.15 * few,
    )


def _study(*options: object) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder:
        return run_watched([*COMMAND, "study", "--out", f"{folder}/s.csv", *map(str, options)])
