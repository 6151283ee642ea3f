"""How quickly the game answers, timed inside Chromium with real clicks on real JupyterLab."""

from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks.browser import notebook_of
from benchmarks.figures import COMMAND, Figure, release_command
from tests.browser import harness

_TAPS = 100
_PLAYS = 60

# From the next press of the mouse to the end of the first frame with a new picture in sight.
_STOPWATCH = """() => {
  window.lap = new Promise((resolve) => {
    addEventListener("pointerdown", (press) => {
      const picture = document.querySelector(".bl-game .bl-picture");
      const frame = () => {
        if (!picture.offsetParent) requestAnimationFrame(frame);
        else scheduler.postTask(stop, {priority: "user-blocking"});
      };
      const stop = () => resolve(performance.now() - press.timeStamp);
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(frame);
      });
      watcher.observe(picture, {childList: true, subtree: true, attributes: true});
    }, {capture: true, once: true});
  });
}"""


def measure() -> Iterator[Figure]:
    (plays, taps), (their_plays, their_taps) = (
        _milliseconds(command[0]) for command in (COMMAND, release_command())
    )
    yield Figure(
        f"Tap to paint on the 12x12, {_TAPS} taps",
        f"median {median(taps):.0f} ms, 95% within {quantiles(taps, n=20)[-1]:.0f} ms; "
        f"the release's median is {median(their_taps):.0f} ms",
        "median under 30 ms",
        median(taps) < 30,
    )
    yield Figure(
        f"Play to a drawn Crazy 12x12, {_PLAYS} games",
        f"median {median(plays):.0f} ms, first {plays[0]:.0f} ms, slowest {max(plays):.0f} ms; "
        f"the release's median is {median(their_plays):.0f} ms",
        "median under 500 ms, and at most 1.25 times the release's",
        median(plays) < min(500, 1.25 * median(their_plays)),
    )


def _milliseconds(python: str) -> tuple[list[float], list[float]]:
    """The times of Play and of taps, with the package that this Python has."""
    with notebook_of("bl.play()", python) as notebook:
        notebook.button("Crazy 12x12").click()
        plays = [_click(notebook, "Play"), *(_play_again(notebook) for _ in range(_PLAYS - 1))]
        return plays, _taps(notebook)


def _click(notebook: harness.Notebook, name: str) -> float:
    notebook.page.evaluate(_STOPWATCH)
    notebook.button(name).click()
    return float(notebook.page.evaluate("lap"))


def _play_again(notebook: harness.Notebook) -> float:
    for name in ("Menu", "New puzzle", "Play"):
        notebook.button(name).click()
    return _click(notebook, "Abandon and play")


def _taps(notebook: harness.Notebook) -> list[float]:
    """Tap empty cells in turn, at a quick player's pace, so that the board fills and turns red."""
    page, laps = notebook.page, []
    page.get_by_role("grid").scroll_into_view_if_needed()
    boxes = [cell.bounding_box() for cell in page.get_by_role("gridcell", name="empty").all()]
    for at in range(_TAPS):
        box = boxes[at * 2 // 3]
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.evaluate(_STOPWATCH)
        page.wait_for_timeout(120)
        page.mouse.click(x, y)
        laps.append(float(page.evaluate("lap")))
    return laps
