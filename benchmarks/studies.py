"""`binairo-lab study`: a row's cost beside the release's, two workers beside one, and memory."""

import tempfile
from collections.abc import Callable, Iterator
from typing import TypeVar

from benchmarks.figures import COMMAND, Figure, processor_seconds, release_command, run_watched
from benchmarks.generating import warm_up

ROWS = {10: (300, 12_000), 14: (60, 2_000), 20: (8, 120)}
"""For each side, the further rows that the release makes, and those that we make."""

TARGETS = {(10, True): 5, (10, False): 20}
FEW, MANY = 100_000, 1_000_000

_Result = TypeVar("_Result")


def measure() -> Iterator[Figure]:
    yield from rows_on_one_core()
    yield from long_runs()


def rows_on_one_core() -> Iterator[Figure]:
    warm_up()
    for side, (theirs, ours) in ROWS.items():
        before = _each_further_row(release_command(), side, theirs)
        for steps in True, False:
            now = _each_further_row(COMMAND, side, ours, *["--no-steps"] * (not steps))
            target = TARGETS.get((side, steps))
            yield Figure(
                f"Each further row of a minimal {side}x{side} study" + ", no steps" * (not steps),
                f"{before / now:.1f} times as fast as the release's whole row "
                f"({1000 * now:.2f} ms against {1000 * before:.0f} ms)",
                f"{target} times" if target else "",
                before >= target * now if target else None,
            )


def long_runs() -> Iterator[Figure]:
    one, two = (
        _study(run_watched, COMMAND, 10, FEW, "--no-steps", "--jobs", jobs)[0] for jobs in "12"
    )
    yield Figure(
        f"{FEW:,} minimal 10x10s, `--no-steps`, by two workers, start-up included",
        f"{FEW * 3600 / two / 1e6:.1f} million an hour; {one / two:.2f} times as fast as one "
        f"worker ({two:.0f} s against {one:.0f} s)",
        "at least 1.7 times",
        one >= 1.7 * two,
    )
    yield memory()


def memory() -> Figure:
    few, many = (_study(run_watched, COMMAND, 6, count, "--jobs", "2")[1] for count in (FEW, MANY))
    return Figure(
        f"A study of {MANY:,} minimal 6x6 puzzles, against {FEW:,}",
        f"{many / few:.2f} times the peak memory of all its processes "
        f"({many / 1e6:.0f} MB against {few / 1e6:.0f} MB)",
        "memory flat",
        many <= 1.15 * few,
    )


def _each_further_row(command: list[str], side: int, count: int, *options: str) -> float:
    """Processor seconds. A shorter study pays for the start, and is taken off."""
    short, long = (
        _study(processor_seconds, command, side, rows, "--jobs", "1", *options)
        for rows in (count // 4, count // 4 + count)
    )
    return (long - short) / count


def _study(
    run: Callable[[list[str]], _Result], command: list[str], side: int, count: int, *options: str
) -> _Result:
    with tempfile.TemporaryDirectory() as folder:
        sample = ["--size", str(side), "--count", str(count)]
        return run([*command, "study", "--out", f"{folder}/s.csv", *sample, *options])
