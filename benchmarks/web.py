"""How large a page for the web is."""

from collections.abc import Iterator

import binairo_lab as bl
from benchmarks.figures import Figure
from binairo_lab.teaching.drills import DRILL_SIZES

PUZZLES = 7


def measure() -> Iterator[Figure]:
    week = bl.page(level="crazy", size=12, count=PUZZLES, seed=1)
    hardest = bl.load_study().query("rows == 12").nlargest(PUZZLES, "steps_search")["puzzle"]
    for kind, puzzles in ("Crazy 12x12", week.puzzles), ("12x12 that needs `search`", hardest):
        largest = max(_kilobytes(bl.page(each).html) for each in puzzles)
        work = f"A page of one {kind}, the largest of {PUZZLES}"
        yield Figure(work, f"{largest} KB", "under 300 KB", largest < 300)
    for work, page in {
        f"A page of {PUZZLES} Crazy 12x12s": week,
        "A page of the default 36 puzzles": bl.page(seed=1),
        "A page of 6 drills on each technique": bl.page(drills=list(DRILL_SIZES), seed=1),
    }.items():
        size = _kilobytes(page.html)
        yield Figure(work, f"{size:,} KB", "under 2 MB", size < 2000)


def _kilobytes(html: str) -> int:
    return round(len(html.encode()) / 1000)
