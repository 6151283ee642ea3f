"""How long a setter waits for a diagnosis, and for the editor's verdict."""

import subprocess
import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median

import binairo_lab as bl
from benchmarks.browser import notebook_of
from benchmarks.figures import Figure, least_of, published

PUZZLES = 40
MISPRINTS = 184
CLICKS = 45

# From the next press of the mouse to the first frame with a verdict for the changed board.
_STOPWATCH = """() => {
  window.lap = new Promise((resolve) => {
    addEventListener("pointerdown", (press) => {
      const board = () => document.querySelector(".bl-editor .bl-picture").innerHTML;
      const before = board();
      const frame = () => {
        const verdict = document.querySelector(".bl-report").dataset.verdict;
        const isNew = board() !== before && ["none", "unique", "multiple"].includes(verdict);
        if (isNew) resolve(performance.now() - press.timeStamp);
        else requestAnimationFrame(frame);
      };
      frame();
    }, {capture: true, once: true});
  });
}"""


_LOADING = """
import time, binairo_lab as bl
editor = bl.edit({})
time.sleep(1)
start = time.perf_counter()
import binairo_lab.pictures.scanning
print(time.perf_counter() - start)
editor.close()
"""


def measure() -> Iterator[Figure]:
    yield from _diagnoses()
    yield _misprints()
    yield _fewest_clues()
    yield _editor()
    yield _beside_a_search()


def _diagnoses() -> Iterator[Figure]:
    rng = Random(0)
    puzzles = rng.sample([each for each in bl.read(published()) if each.rows == 14], PUZZLES)
    bl.diagnose("00../..../..../....")  # loads OR-Tools
    for fault in "flipped", "dropped":
        times, proved = [], 0
        for puzzle in puzzles:
            cell, symbol = rng.choice(list(puzzle.filled().items()))
            faulty = puzzle.with_cells({cell: 1 - symbol if fault == "flipped" else None})
            start = time.perf_counter()
            proved += bl.diagnose(faulty).proved
            times.append(time.perf_counter() - start)
        yield Figure(
            f"Diagnosing {PUZZLES} published 14x14s, one given {fault}",
            f"median {median(times):.2f} s, slowest {max(times):.1f} s; {proved} proved",
            "median under 1 s",
            median(times) < 1,
        )


def _misprints() -> Figure:
    """With one given flipped, does `flip` name it, and among how many?"""
    rng, lists = Random(0), []
    small = [each for each in bl.read(published()) if each.rows <= 10]
    for puzzle in rng.sample(small, MISPRINTS):
        cell, symbol = rng.choice(list(puzzle.filled().items()))
        found = bl.diagnose(puzzle.with_cells({cell: 1 - symbol}), time_limit=5)
        if found.verdict != "unique":
            lists.append((found.verdict, cell in (found.flip or ()), len(found.flip or ())))
    verdicts, named, lengths = zip(*lists, strict=True)
    return Figure(
        f"One given flipped in {MISPRINTS} published puzzles of sides up to 10",
        f"{verdicts.count('multiple')} leave several solutions and {verdicts.count('none')} none; "
        f"{sum(named)} are named, in a list of median length {median(lengths):g}, "
        f"longest {max(lengths)}",
        "all that leave a fault are named",
        all(named),
    )


def _fewest_clues() -> Figure:
    start = time.process_time()
    found = bl.fewest_givens(size=6, signs=True, time_limit=600)
    return Figure(
        "The fewest clues of a 6x6 with signs",
        f"{found.clues}, in {time.process_time() - start:.0f} s",
        "5, proved",
        (found.clues, found.proved) == (5, True),
    )


def _editor() -> Figure:
    """Three clicks take a given through the other verdicts and back."""
    puzzle, laps = bl.generate("hard", seed=1), []
    with notebook_of(f"bl.edit({str(puzzle)!r})") as notebook:
        for cell in list(puzzle.filled())[: CLICKS // 3]:
            for _ in range(3):
                notebook.page.wait_for_timeout(400)
                notebook.page.evaluate(_STOPWATCH)
                notebook.cell(*cell).click()
                laps.append(float(notebook.page.evaluate("lap")))
    return Figure(
        f"A click in the editor to the verdict on a 10x10, {CLICKS} clicks",
        f"median {median(laps):.0f} ms, slowest {max(laps):.0f} ms",
        "median under 200 ms",
        median(laps) < 200,
    )


def _beside_a_search() -> Figure:
    """A blank editor searches for ten seconds, which is just when a picture is pasted into it."""

    def loading(puzzle: str) -> float:
        return float(subprocess.check_output([sys.executable, "-c", _LOADING.format(puzzle)]))

    busy, idle = least_of(3, loading, ["size=8", "'00../...1/.0../....'"])
    return Figure(
        "Loading the picture reader while the editor searches",
        f"{busy / idle:.1f} times as long as when it is idle ({busy:.2f} s against {idle:.2f} s)",
    )
