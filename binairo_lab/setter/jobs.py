"""Work in a thread of its own, which can be dropped at any moment."""

import threading
from collections.abc import Callable
from contextlib import suppress

from binairo_lab.core.deadline import Deadline
from binairo_lab.setter.time_budget import TimeBudget


class _Dropped(Exception):
    """Unlike OutOfTime, no search catches this to give its best so far: nobody wants it."""


class Job(Deadline):
    """Runs `work(job)` once started. The work ends when it next looks at a `within` deadline."""

    def __init__(
        self, work: Callable[["Job"], None], failed: Callable[["Job", Exception], None]
    ) -> None:
        super().__init__()
        self._work, self._failed, self._dropped = work, failed, False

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

    def _run(self) -> None:
        with suppress(_Dropped):
            try:
                self._work(self)
            except Exception as error:
                self.check()
                self._failed(self, error)
