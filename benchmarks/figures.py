"""What a benchmark reports, and how it times things."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One row of the report. `met` is None where the row has no target."""

    work: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.work} | {self.measured} | {self.target} | {verdict} |"


class CannotRun(Exception):
    """A benchmark lacks its peer or its data. The message says how to get it."""


def timed(work: Callable[..., object], *args: object, **options: object) -> float:
    """The seconds that one call takes."""
    start = time.perf_counter()
    work(*args, **options)
    return time.perf_counter() - start
