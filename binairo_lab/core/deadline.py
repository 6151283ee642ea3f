"""One time limit, shared by all the steps of a piece of work."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

DEFAULT_TIME_LIMIT = 60.0


class OutOfTime(Exception):
    """The time limit passed. Whoever set it catches this and says so in the answer."""


class Deadline:
    """A moment by which work must end. `Deadline()` never passes."""

    def __init__(self, seconds: float = math.inf) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        """Seconds until the deadline, never below zero."""
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        """Raise OutOfTime once the deadline has passed."""
        if time.monotonic() >= self._end:
            raise OutOfTime

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The time spent in this block does not count."""
        start = time.monotonic()
        yield
        self._end += time.monotonic() - start

    def cancel(self) -> None:
        """Make the deadline pass now. Another thread may call this to stop the work."""
        self._end = -math.inf
