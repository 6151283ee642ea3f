"""Progress bars on a terminal or in a notebook, and a line in place of an interrupt's traceback."""

import sys
import time
from collections.abc import Iterable, Iterator
from types import TracebackType
from typing import TypeVar

_DELAY_SECONDS = 1.5
_REFRESH_SECONDS = 0.25

_Item = TypeVar("_Item")


def on_terminal() -> bool:
    """Whether messages go to a person."""
    return bool(sys.stderr and sys.stderr.isatty())


def progress(
    items: Iterable[_Item], total: int | None = None, *, unit: str = "puzzles", done: int = 0
) -> Iterator[_Item]:
    """The items, counted on from `done` to `total`. Short or unwatched work never loads tqdm."""
    rest, due = iter(items), time.monotonic() + _DELAY_SECONDS
    in_notebook = "ipykernel" in sys.modules
    watched = in_notebook or on_terminal()
    for count, item in enumerate(rest, done + 1):
        yield item
        if watched and count != total and time.monotonic() > due:
            from tqdm import tqdm

            if in_notebook:
                yield from _shown_in_cell(rest, total, f" {unit}", count)
            else:
                yield from tqdm(rest, total=total, initial=count, unit=f" {unit}", leave=False)


def say_instead_of_traceback(stop: KeyboardInterrupt, line: str) -> None:
    """If nothing catches this interrupt, a notebook or a script shows only the line."""
    stop.args = (line,)
    vars(stop)["_render_traceback_"] = lambda: [line]  # IPython's hook
    usual = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, at: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt) and error.args == (line,):
            print(line, file=sys.stderr)
        else:
            usual(kind, error, at)

    sys.excepthook = report


def _shown_in_cell(rest: Iterator[_Item], total: int | None, unit: str, at: int) -> Iterator[_Item]:
    """A bar of text, wiped at the end. A widget would leave an error in the saved notebook."""
    from IPython.display import DisplayHandle
    from tqdm import tqdm

    start = shown = time.monotonic()

    def bar(count: int) -> dict[str, str]:
        elapsed = time.monotonic() - start
        meter = tqdm.format_meter(count, total or 0, elapsed, 80, unit=unit, initial=at)
        return {"text/plain": meter}

    (handle := DisplayHandle()).display(bar(at), raw=True)
    try:
        for count, item in enumerate(rest, at + 1):
            yield item
            if time.monotonic() > shown + _REFRESH_SECONDS:
                handle.update(bar(count), raw=True)
                shown = time.monotonic()
    finally:
        handle.update({"text/plain": ""}, raw=True)
