"""How long a player waits for a hint, and a teacher for a book."""

import tempfile
import time
from collections.abc import Iterator
from statistics import median

import binairo_lab as bl
from benchmarks.figures import COMMAND, Figure, run_watched
from binairo_lab.teaching.hints import hint

PUZZLES = 20


def measure() -> Iterator[Figure]:
    puzzles = [bl.generate("crazy", seed=seed) for seed in range(PUZZLES)]
    times = [seconds for puzzle in puzzles for seconds in _hints_through(puzzle)]
    yield Figure(
        f"A hint on a Crazy 12x12, at all {len(times):,} steps of {PUZZLES} puzzles",
        f"median {median(times) * 1000:.1f} ms, slowest {max(times) * 1000:.0f} ms",
        "slowest under 100 ms",
        max(times) < 0.1,
    )
    for labels, count in (["--book", "hard"], 100), (["--level", "easy,normal,hard,crazy"], 25):
        with tempfile.TemporaryDirectory() as folder:
            options = ["--size", "10", "--count", str(count), "--seed", "1", *labels]
            seconds, _ = run_watched([*COMMAND, "book", "--out", f"{folder}/book.pdf", *options])
        work = f"A book of 100 puzzles of 10x10, `{' '.join(labels)}`"
        yield Figure(work, f"{seconds:.1f} s", "under 15 s", seconds < 15)


def _hints_through(puzzle: bl.Grid) -> Iterator[float]:
    """Solve by hints alone. Each is asked for as the game asks, which knows the solution."""
    position, solution = puzzle, bl.prove(puzzle).solutions[0]
    while not position.is_full:
        start = time.perf_counter()
        step = hint(position, solution).step
        yield time.perf_counter() - start
        position = step.after
