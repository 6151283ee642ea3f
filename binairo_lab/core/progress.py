"""Progress bars: on a terminal or in a notebook, once the work has taken a while."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_DELAY_SECONDS = 1.5

_Item = TypeVar("_Item")


def progress(
    items: Iterable[_Item], total: int | None = None, *, unit: str = "puzzles", done: int = 0
) -> Iterator[_Item]:
    """The items, counted on from `done` to `total`. Short or unwatched work never loads tqdm."""
    rest, due = iter(items), time.monotonic() + _DELAY_SECONDS
    watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    for count, item in enumerate(rest, done + 1):
        yield item
        if watched and count != total and time.monotonic() > due:
            from tqdm.auto import tqdm

            yield from tqdm(rest, total=total, initial=count, unit=f" {unit}", leave=False)
