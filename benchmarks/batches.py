"""`binairo-lab grade` on a long file, beside the same on a tenth of it."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import COMMAND, Figure, run_watched

FEW, MANY = 10_000, 100_000


def measure() -> Iterator[Figure]:
    generate = [*COMMAND, "generate", "--no-proof", "--seed", "1", "--count", str(MANY)]
    lines = subprocess.run(generate, check=True, capture_output=True).stdout.splitlines(True)
    few_seconds, few_bytes = _grade(lines[:FEW])
    many_seconds, many_bytes = _grade(lines)
    yield Figure(
        f"`grade` on {MANY:,} `normal` 8x8 puzzles, against {FEW:,}",
        f"{many_seconds / few_seconds:.1f} times the time "
        f"({many_seconds:.0f} s against {few_seconds:.1f} s), "
        f"{many_bytes / few_bytes:.2f} times the memory "
        f"({many_bytes / 1e6:.0f} MB against {few_bytes / 1e6:.0f} MB)",
        "time in step; memory flat",
        many_seconds <= 1.15 * MANY / FEW * few_seconds and many_bytes <= 1.15 * few_bytes,
    )


def _grade(lines: list[bytes]) -> tuple[float, int]:
    """The seconds and the peak memory that grading a file of these lines takes."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        file.write_bytes(b"".join(lines))
        return run_watched([*COMMAND, "grade", str(file)])
