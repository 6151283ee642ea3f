"""Time as the player's page saw it."""

from collections.abc import Callable

Clock = Callable[[], float]
"""Seconds since any fixed moment."""

LONGEST_SILENCE = 5.0
"""A page that shows the game reports every second. After a longer gap it was closed or asleep."""


class PageClock:
    """A clock that moves only by the times that a page reports, and only while it is in sight.

    A busy kernel hears of taps late and all at once. By this clock they are as far apart as
    the player made them.
    """

    def __init__(self) -> None:
        self._seconds = 0.0
        self._last: float | None = None

    def __call__(self) -> float:
        return self._seconds

    def report(self, time: float) -> None:
        """The page showed the game at this time, by its own clock."""
        if self._last is not None and 0 < time - self._last <= LONGEST_SILENCE:
            self._seconds += time - self._last
        self._last = time

    def look_away(self) -> None:
        """The page is out of sight until its next report."""
        self._last = None


def clock_text(seconds: float) -> str:
    """`4:05`, or `1:04:05`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
