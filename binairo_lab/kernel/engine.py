"""Where the kernel's functions run: interpreted, or compiled when that repays loading numba."""

import os
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.kernel.board import Shape
from binairo_lab.kernel.memory import Ints
from binairo_lab.kernel.packing import pack

MAX_COMPILED_SIDE = 30
"""Up to here a packed line, and a set of lines, each fit a 64-bit word."""

SWITCH = "BINAIRO_LAB_COMPILE"
"""This variable, set to `always` or `never`, overrules the length of the work."""

_REPAID_SECONDS = 2.5
_SAMPLE_SECONDS = 0.1
_SLICE_SECONDS = 0.05

_Result = TypeVar("_Result")


class Engine:
    """Runs the kernel as plain Python. `compiled.py` has the other engine."""

    def array(self, numbers: Iterable[int]) -> Ints:
        """A fresh sequence, of the kind that `run` takes."""
        return list(numbers)

    def zeros(self, count: int) -> Ints:
        return [0] * count

    def listed(self, array: Ints) -> Ints:
        return array

    def board(self, grid: Grid, deadline: Deadline) -> Ints:
        return pack(grid)

    def run(self, function: Callable[..., _Result], deadline: Deadline, *arguments: Any) -> _Result:
        """Call a function of the kernel. The deadline is its last argument."""
        return function(*arguments, deadline)


INTERPRETED = Engine()


_loaded: list[Engine] = []
_loading = threading.Lock()


def engine_for(shape: Shape, compiled: bool, deadline: Deadline | None = None) -> Engine:
    """The engine asked for, unless the grid is too large for it or `SWITCH` says otherwise.

    The time that numba takes to load does not count against the deadline.
    """
    wanted = {"always": True, "never": False}.get(os.environ.get(SWITCH, ""), compiled)
    if not wanted or max(shape.rows, shape.cols) > MAX_COMPILED_SIDE:
        return INTERPRETED
    if not _loaded:
        with (deadline or Deadline()).paused(), _loading:
            from binairo_lab.kernel.compiled import CompiledEngine

            _loaded[:] = _loaded or [CompiledEngine()]
    return _loaded[0]


def worth_compiling(seconds: float) -> bool:
    """Whether work that takes this long interpreted is done sooner by loading numba first."""
    return seconds > _REPAID_SECONDS


class Pace:
    """Times the kernel's share of some work, to say when it should go on compiled.

    Put each part in `with pace as compiled`. With a `total` it looks ahead, by what is `done`.
    Without one it takes the rest to be as long as the part behind it.
    """

    def __init__(self, total: int | None = None) -> None:
        self.total, self.done, self.compiled = total, 0, False
        self._spent = 0.0

    def __enter__(self) -> bool:
        if not self.compiled:
            ahead = self.total / self.done - 1 if self.total and 0 < self.done < self.total else 1
            self.compiled = self._spent > _SAMPLE_SECONDS and worth_compiling(self._spent * ahead)
            self._spent -= time.thread_time()
        return self.compiled

    def __exit__(self, *_: object) -> None:
        if not self.compiled:
            self._spent += time.thread_time()


class Slices:
    """The `size` of the next slice of work. Do each in `with slices`, and they stay short."""

    def __init__(self, first: int, most: int) -> None:
        self.size, self._most, self._start = first, most, 0.0

    def __enter__(self) -> None:
        self._start = time.monotonic()

    def __exit__(self, *_: object) -> None:
        quick = time.monotonic() - self._start < _SLICE_SECONDS
        self.size = min(self._most, 2 * self.size) if quick else max(1, self.size // 2)
