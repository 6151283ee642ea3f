"""Work on one puzzle, which is never compiled, beside the release."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator

import binairo_lab as bl
from benchmarks.figures import COMMAND, Figure, processor_seconds, published, release_command
from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT

_TIMED = """
import statistics, time
import binairo_lab as bl
bl.trace(bl.generate("easy"))
times = []
for each in {items}:
    start = time.process_time()
    {work}
    times.append(time.process_time() - start)
print(statistics.{average}(times))
"""


def measure() -> Iterator[Figure]:
    commands = COMMAND, release_command()
    puzzles = [str(bl.generate("hard", seed=seed)) for seed in range(7)]
    runs = [[processor_seconds([*each, "explain", text]) for each in commands] for text in puzzles]
    yield _beside(
        "One `explain` of a `hard` 10x10", *map(statistics.median, zip(*runs, strict=True)), 1.25
    )
    script = _TIMED.format(
        items="range(60)", work="bl.generate('crazy', seed=each)", average="mean"
    )
    yield _beside("The proved 12x12 that Play makes at Crazy", *_printed(script), 1.25)
    large = [str(bl.generate(level, size=30, seed=1, proof=False)) for level in ("hard", "crazy")]
    for name, text in zip(("hard", "crazy"), large, strict=True):
        script = _TIMED.format(items=[text], work="bl.trace(each, time_limit=600)", average="mean")
        yield _beside(f"A whole trace of a `{name}` 30x30", *_printed(script), None)
    large = [
        str(each) for each in bl.read(published().with_name("extreme.jsonl")) if each.cols == 30
    ]
    text = next(each for each in large if bl.grade(each, time_limit=600).hardest == "search")
    script = _TIMED.format(items=[text], work="bl.trace(each, time_limit=600)", average="mean")
    yield _beside(
        "A whole trace of the corpus's 30x30 that needs `search`", *_printed(script), 0.25
    )
    largest = bl.read(published().with_name("extreme.jsonl"))[-1]
    start = time.process_time()
    whole = bl.trace(largest, time_limit=600).end.is_full
    taken = time.process_time() - start
    yield Figure(
        f"A whole trace of the corpus's {largest.rows}x{largest.cols} that needs `search`",
        f"{taken:.0f} s",
        f"within the default limit, {DEFAULT_TIME_LIMIT:.0f} s",
        whole and taken <= DEFAULT_TIME_LIMIT,
    )


def _printed(script: str) -> list[float]:
    away = tempfile.gettempdir()
    pythons = COMMAND[0], release_command()[0]
    return [float(subprocess.check_output([each, "-c", script], cwd=away)) for each in pythons]


def _beside(work: str, ours: float, theirs: float, most: float | None) -> Figure:
    return Figure(
        work,
        f"{ours / theirs:.2f} times the release's time ({ours:.2f} s against {theirs:.2f} s)",
        f"at most {most} times" if most else "",
        ours <= most * theirs if most else None,
    )
