"""Work in a thread of its own, which can be dropped at any moment."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from binairo_lab.core.deadline import Deadline
from binairo_lab.setter.time_budget import TimeBudget

_TURN_SECONDS = 0.0005


class _Dropped(Exception):
    """Unlike OutOfTime, no search catches this to give its best so far: nobody wants it."""


class Job(Deadline):
    """Runs `work(job)` once started. The work ends when it next looks at a `within` deadline."""

    def __init__(
        self, work: Callable[["Job"], None], failed: Callable[["Job", Exception], None]
    ) -> None:
        super().__init__()
        self._work, self._failed, self._dropped = work, failed, False
        self._turn_ends = 0.0

    def start(self) -> None:
        threading.Thread(target=self._run, name="binairo-editor").start()

    def drop(self) -> None:
        self._dropped = True

    def within(self, seconds: float) -> Deadline:
        return TimeBudget(self, most=seconds)

    @property
    def left(self) -> float:
        self.check()
        return super().left

    def check(self) -> None:
        if self._dropped or not threading.main_thread().is_alive():  # or Python could not exit
            raise _Dropped
        self._give_way()

    def _give_way(self) -> None:
        """Let other threads run. Else each of their reads of a file waits 5 ms for this one."""
        if time.perf_counter() > self._turn_ends:
            time.sleep(0)
            self._turn_ends = time.perf_counter() + _TURN_SECONDS

    def _run(self) -> None:
        with suppress(_Dropped):
            try:
                self._work(self)
            except Exception as error:
                self.check()
                self._failed(self, error)
