"""Proving and grading, beside a textbook CP-SAT model."""

from collections.abc import Iterator
from statistics import mean

import binairo_lab as bl
from benchmarks import textbook
from benchmarks.figures import Figure, published, timed

SIDES = (12, 14, 16, 18, 20)
LEVELS = ("easy", "normal", "hard", "crazy")
EACH_LEVEL = 10


def measure() -> Iterator[Figure]:
    warm_up = bl.generate("easy")  # loads OR-Tools
    assert textbook.verdict(warm_up) == "unique"
    yield from _proving()
    yield _grading()


def _proving() -> Iterator[Figure]:
    for side in SIDES:
        puzzles = [
            bl.generate(level, size=side, seed=seed, proof=False)
            for level in LEVELS
            for seed in range(EACH_LEVEL)
        ]
        laps = [(timed(bl.prove, each), timed(textbook.verdict, each)) for each in puzzles]
        ours, theirs = map(mean, zip(*laps, strict=True))
        yield Figure(
            f"Proving {len(puzzles)} puzzles of {side}x{side}, of all levels",
            f"{theirs / ours:.1f} times as fast as the textbook model "
            f"(mean {ours * 1000:.0f} ms against {theirs * 1000:.0f} ms)",
            "at least 5 times",
            theirs >= 5 * ours,
        )


def _grading() -> Figure:
    puzzles = bl.read(published())
    ours = sum(timed(bl.grade, puzzle) for puzzle in puzzles)
    theirs = sum(timed(textbook.verdict, puzzle) for puzzle in puzzles)
    return Figure(
        f"Grading {len(puzzles):,} published puzzles",
        f"{theirs / ours:.0f} times as fast as the textbook model proves them "
        f"({ours:.1f} s against {theirs:.0f} s)",
        "at least 10 times",
        theirs >= 10 * ours,
    )
