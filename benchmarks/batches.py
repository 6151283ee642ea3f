"""`binairo-lab grade` on a long file: beside the release, with signs, and beside a longer one."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import (
    COMMAND,
    Figure,
    least_of,
    processor_seconds,
    release_command,
    run_watched,
)
from benchmarks.generating import warm_up

COUNT, MANY = 100_000, 1_000_000


def measure() -> Iterator[Figure]:
    warm_up()
    with tempfile.TemporaryDirectory() as folder:
        plain, signed = _file(folder, COUNT), _file(folder, COUNT, "--signs")
        commands = [[*each, "grade", plain] for each in (COMMAND, release_command())]
        ours, theirs = least_of(2, processor_seconds, commands)
        yield Figure(
            f"`grade` on {COUNT:,} `normal` 8x8 puzzles, start-up included",
            f"{theirs / ours:.1f} times as fast as the release "
            f"({ours:.1f} s against {theirs:.0f} s)",
            "5 times",
            theirs >= 5 * ours,
        )
        slower = processor_seconds([*COMMAND, "grade", signed]) / ours
        yield Figure(
            "The same with signs", f"{slower:.2f} times the time", "at most 2 times", slower <= 2
        )
        few, many = (
            run_watched([*COMMAND, "grade", each])[1] for each in (plain, _file(folder, MANY))
        )
        yield Figure(
            f"`grade` on {MANY:,} of them",
            f"{many / few:.2f} times the memory ({many / 1e6:.0f} MB against {few / 1e6:.0f} MB)",
            "memory flat",
            many <= 1.15 * few,
        )


def _file(folder: str, count: int, *options: str) -> str:
    path = Path(folder, f"puzzles{count}{''.join(options)}.txt")
    with path.open("wb") as file:
        generate = [*COMMAND, "generate", "--no-proof", "--seed", "1", "--count", str(count)]
        subprocess.run([*generate, *options], check=True, stdout=file)
    return str(path)
