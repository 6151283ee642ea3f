"""How fast a trace is beside version 0.1.0, how long its reasons are, and how often it has none."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import median

import binairo_lab as bl
from benchmarks.figures import COMMAND, Figure, processor_seconds, published, release_command
from binairo_lab.core.reasons import Cases, Chain, Forcing, Reason
from binairo_lab.core.rules import Rules
from binairo_lab.kernel.solving import dig, random_grid

PUZZLES = {10: 100, 12: 60, 14: 40, 16: 10, 20: 4}
"""How many puzzles of each side, from which no given can go."""


def measure() -> Iterator[Figure]:
    yield from _reasons()
    yield from _speed()


def _reasons() -> Iterator[Figure]:
    for side, count in PUZZLES.items():
        traces = [bl.trace(_minimal(side, seed), time_limit=600) for seed in range(count)]
        reasons = [step.reason for trace in traces for step in trace]
        kinds = Counter((each.technique, type(each)) for each in reasons)
        cases = [len(each.cases) for each in reasons if isinstance(each, Cases)]
        parts = [
            f"`two-lines`: {kinds['two-lines', Chain]} short chains, and {len(cases)} by at most "
            f"{max(cases, default=0)} cases"
        ]
        for name in ("what-if", "search"):
            if links := [_links(each) for each in reasons if each.technique == name]:
                parts.append(
                    f"`{name}`: {len(links)}, median {median(links):.0f} links, most {max(links)}"
                )
        last = kinds["search", Forcing]
        yield Figure(
            f"Hard steps of {count} minimal {side}x{side} puzzles",
            f"{'; '.join(parts)}; last resort: {last}",
            *(("no last resort", not last) if side <= 14 else ()),
        )


def _minimal(side: int, seed: int) -> bl.Grid:
    rng = Random(seed)
    full = random_grid(Rules(side, side), rng)
    return dig(full, [[cell] for cell in rng.sample(list(full.filled()), full.givens)], ["search"])


def _links(reason: Reason) -> int:
    inner = reason.case.links if isinstance(reason, Chain) else ()
    return sum(1 + _links(link) for link in inner)


def _speed() -> Iterator[Figure]:
    def both(puzzle: bl.Grid, times: int) -> tuple[float, float]:
        arguments = ["explain", str(puzzle), "--time-limit", "900"]
        ours, theirs = (
            min(processor_seconds([*command, *arguments]) for _ in range(times))
            for command in (COMMAND, release_command())
        )
        return ours, theirs

    ours, theirs = both(bl.generate("crazy", seed=1), 5)
    yield Figure(
        "`explain` on a Crazy 12x12",
        f"{ours / theirs:.2f} times the time of 0.1.0 ({ours:.2f} s against {theirs:.2f} s)",
        "at most 1.25 times",
        ours <= 1.25 * theirs,
    )
    large = [each for each in bl.read(published().with_name("extreme.jsonl")) if each.cols == 30]
    hardest = next(each for each in large if bl.grade(each, time_limit=600).hardest == "search")
    ours, theirs = both(hardest, 1)
    yield Figure(
        "`explain` on the corpus's 30x30 that needs `search`",
        f"{theirs / ours:.1f} times as fast as 0.1.0 ({ours:.1f} s against {theirs:.1f} s)",
        "at least 4 times",
        theirs >= 4 * ours,
    )
