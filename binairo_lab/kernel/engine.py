"""Where the kernel's functions run: interpreted, or compiled when that repays loading numba."""

import os
import threading
import time
from collections.abc import Iterable

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import Shape
from binairo_lab.kernel.interpreted import Engine

MAX_COMPILED_SIDE = 30
"""Up to here a packed line, and a set of lines, each fit a 64-bit word."""

SWITCH = "BINAIRO_LAB_COMPILE"
"""This variable, set to `always` or `never`, overrules the length of the work."""

_LOAD_SECONDS = 1.2
"""About what it takes to import numba and read machine code from the cache."""

_COMPILE_SECONDS, _SECONDS_A_FUNCTION = 10.0, 5.0
"""About what it takes to compile what the functions share, and then each of them."""

_SAMPLE_SECONDS = 0.1
_SLICE_SECONDS = 0.05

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


def is_loaded(function: str) -> bool:
    """Whether this process has the machine code of the function of this name."""
    return any(function in engine.ran for engine in _loaded)


def worth_compiling(seconds: float, functions: Iterable[str], *, may_compile: bool = True) -> bool:
    """Whether so much interpreted work in some functions repays getting their machine code."""
    wanted = [name for name in functions if not is_loaded(name)]
    if not wanted or seconds <= _LOAD_SECONDS:
        return not wanted
    from binairo_lab.kernel.cache import receipt

    missing = sum(not receipt(name).exists() for name in wanted)
    return not missing or (
        may_compile and seconds > _COMPILE_SECONDS + missing * _SECONDS_A_FUNCTION
    )


class Pace:
    """Times the kernel's share of some work, to say when it should go on compiled.

    Put each part in `with pace as compiled`. With a `total` it looks ahead, by what is `done`.
    Without one it takes the rest to be as long as the part behind it. Unless it `may_compile`, it
    uses only machine code that is in the cache.
    """

    def __init__(self, total: int | None = None, *, may_compile: bool = True) -> None:
        self.total, self.done, self.compiled = total, 0, False
        self._may_compile, self._spent, self._functions = may_compile, 0.0, set[str]()

    def __enter__(self) -> bool:
        if not self.compiled and self._spent > _SAMPLE_SECONDS and self._functions:
            ahead = self.total / self.done - 1 if self.total and 0 < self.done < self.total else 1
            self.compiled = worth_compiling(
                self._spent * ahead, self._functions, may_compile=self._may_compile
            )
        if not self.compiled:
            INTERPRETED.ran.clear()
            self._spent -= time.thread_time()
        return self.compiled

    def __exit__(self, *_: object) -> None:
        if not self.compiled:
            self._spent += time.thread_time()
            self._functions |= INTERPRETED.ran


class Slices:
    """The `size` of the next slice of work. Do each in `with slices`, and they stay short."""

    def __init__(self, first: int, most: int) -> None:
        self.size, self._most, self._start = first, most, 0.0

    def __enter__(self) -> None:
        self._start = time.monotonic()

    def __exit__(self, *_: object) -> None:
        quick = time.monotonic() - self._start < _SLICE_SECONDS
        self.size = min(self._most, 2 * self.size) if quick else max(1, self.size // 2)
