"""How often a picture is read exactly, and how often wrongly with no doubt raised."""

import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator

import binairo_lab as bl
from benchmarks.figures import Figure, published
from tests.browser.harness import chromium
from tests.pictures.apps import APPS
from tests.pictures.scenes import Sample, book_page, newspaper, photograph, screenshot
from tests.pictures.sites import SITES, site_screenshot
from tests.pictures.styles import FURTHER, TUNED

FRESH = 3000
"""The reader was tuned on no seed from here on."""


def measure() -> Iterator[Figure]:
    sets = {"11 drawn styles": TUNED, "8 further styles": FURTHER, "6 unseen styles": APPS}
    for name, families in sets.items():
        samples = (screenshot(family, FRESH + seed) for family in families for seed in range(8))
        yield _scored(f"Screenshots in {name}", map(Sample.verdict, samples), 0.85)
    with chromium() as browser:
        shots = (
            site_screenshot(browser, site, FRESH + seed) for site in SITES for seed in range(3)
        )
        yield _scored(f"{len(SITES)} made-up sites in Chromium", map(Sample.verdict, shots), 0.85)
    yield _scored("Our book's pages, tilted by up to 25°", map(_book_verdict, range(36)), 0.95)
    papers = (newspaper(FRESH + seed) for seed in range(20))
    yield _scored("Tilted print with drawn handwriting", map(Sample.verdict, papers), 0.85)
    yield from _corpus()


def _scored(work: str, verdicts: Iterable[str], target: float) -> Figure:
    count = Counter(verdicts)
    measured = (
        f"{count['exact']} of {count.total()} exact; {count['doubted']} wrong with a doubt, "
        f"{count['silent']} wrong with none, {count['refused']} refused"
    )
    return Figure(work, measured, f"{target:.0%} exact", count["exact"] >= target * count.total())


def _book_verdict(seed: int) -> str:
    """A page holds several puzzles, and any of them will do."""
    page, puzzles = book_page(("circles", "digits", "suns")[seed % 3], (6, 8, 10, 14)[seed % 4])
    return Sample(photograph(page, FRESH + seed), puzzles[0], puzzles[0]).verdict(puzzles)


def _corpus() -> Iterator[Figure]:
    folder, exact, seconds = published().parent, [], []
    for line in (folder / "pictures.jsonl").read_text(encoding="utf-8").splitlines():
        record, start = json.loads(line), time.process_time()
        found = bl.scan(folder / "pictures" / record["file"])
        seconds.append(time.process_time() - start)
        truth = record.get("givens", record["puzzle"]), record["puzzle"]
        exact.append((found.puzzle.text, found.position.text) == truth)
    yield Figure("The corpus's pictures", f"{sum(exact)} of {len(exact)} exact", "all", all(exact))
    times = f"median {sorted(seconds)[len(seconds) // 2]:.2f} s, slowest {max(seconds):.2f} s"
    yield Figure("Processor time for one of them", times, "under 2 s", max(seconds) < 2)
