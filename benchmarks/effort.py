"""How well `effort` orders published puzzles, on the half that played no part in choosing it."""

from collections.abc import Iterator

import binairo_lab as bl
from benchmarks.figures import Figure, published

TARGETS = {"binarypuzzle.com": 0.95}


def measure() -> Iterator[Figure]:
    for publisher, rows in bl.study(published()).groupby("publisher"):
        found = bl.agreement(rows[1::2], "rank").set_index("measure")
        effort, givens, target = found.loc["effort"], found.loc["givens"], TARGETS.get(publisher)
        yield Figure(
            f"Same-size pairs ordered as {publisher} does, {effort.n:.0f} held-out puzzles",
            f"effort {effort.estimate:.1%} ({effort.low:.1%} to {effort.high:.1%}); "
            f"givens alone {givens.estimate:.1%}",
            f"at least {target:.0%}" if target else "",
            bool(effort.estimate >= target) if target else None,
        )
