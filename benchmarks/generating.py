"""Generating, beside Simon Tatham's Unruly, which is written in C."""

import os
import shutil
import statistics
import subprocess
from collections.abc import Iterator

import binairo_lab as bl
from benchmarks.figures import COMMAND, CannotRun, Figure, timed

COUNT = 200
SIDES = (8, 10, 12, 14, 16, 18, 20)


def measure() -> Iterator[Figure]:
    yield from _game_levels()
    yield from _beside_unruly()


def _game_levels() -> Iterator[Figure]:
    bl.generate("easy")  # loads OR-Tools
    for level in ("easy", "normal", "hard", "crazy"):
        times = [timed(bl.generate, level, seed=seed) for seed in range(COUNT)]
        median, slowest = statistics.median(times), max(times)
        yield Figure(
            f"A proved `{level}` puzzle at the game's size",
            f"median {median * 1000:.0f} ms; slowest of {COUNT}, {slowest * 1000:.0f} ms",
            "under 150 ms; under 1 s",
            median < 0.15 and slowest < 1,
        )


def _beside_unruly() -> Iterator[Figure]:
    unruly = shutil.which("sgt-unruly", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if unruly is None:
        raise CannotRun("install Unruly, which Debian has in sgt-puzzles.")
    for side in SIDES:
        ours = [*COMMAND, "generate", "--level", "normal", "--no-proof"]
        ours += ["--size", str(side), "--count", str(COUNT)]
        theirs = [unruly, "--generate", str(COUNT), f"{side}x{side}udn"]
        runs = [(_seconds(ours), _seconds(theirs)) for _ in range(5 if side < 16 else 1)]
        our_time, their_time = map(statistics.median, zip(*runs, strict=True))
        yield Figure(
            f"Generating {COUNT} `normal` {side}x{side}, start-up included",
            f"{our_time / their_time:.2f} times Unruly's time "
            f"({our_time:.2f} s against {their_time:.2f} s)",
            "at most 3 times",
            our_time <= 3 * their_time,
        )


def _seconds(command: list[str]) -> float:
    return timed(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
