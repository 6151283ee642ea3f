"""The kernel's functions, compiled by numba. Only this module and `lowering` import numba."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from filelock import FileLock
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.kernel.board import read_cells
from binairo_lab.kernel.cache import cache_folder, receipt
from binairo_lab.kernel.interpreted import Engine
from binairo_lab.kernel.lowering import OPTIONS, machine_code, register
from binairo_lab.kernel.memory import Ints
from binairo_lab.kernel.packing import pack_signs, shape_of

NOTICE = "Compiling the solver for long work. This happens once, and takes up to a minute."

_Result = TypeVar("_Result")


class CompiledEngine(Engine):
    """A deadline is passed by its address, and compiled code calls back to check it."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: dict[Callable[..., Any], Callable[..., Any]] = {}
        self._notice, self._folder = _Notice(), _writable(cache_folder())
        register()

    def array(self, numbers: Iterable[int]) -> Any:
        return np.array(numbers, np.int64)

    def zeros(self, count: int) -> Any:
        return np.zeros(count, np.int64)

    def listed(self, array: Any) -> Ints:
        return array.tolist()  # type: ignore[no-any-return]

    def board(self, grid: Grid, deadline: Deadline) -> Ints:
        """Cell by cell is quickest here, and whole lines at once when interpreted."""
        board, shape = self.zeros(2 * (grid.rows + grid.cols)), shape_of(grid)
        self.run(read_cells, deadline, shape, grid.cells.encode(), board)
        if grid.signs:
            board[grid.rows + grid.cols :] = pack_signs(grid)
        return board  # type: ignore[no-any-return]

    def run(self, function: Callable[..., _Result], deadline: Deadline, *arguments: Any) -> _Result:
        deadline.check()
        entry = self._entries.get(function) or self._load(function, (*arguments, 0), deadline)
        return entry(*arguments, id(deadline))  # type: ignore[no-any-return]

    def _load(self, function: Any, arguments: tuple[Any, ...], deadline: Deadline) -> Any:
        """Machine code for a function, from the cache if it is there. One process compiles it."""
        folder = self._folder
        with (
            deadline.paused(),
            global_compiler_lock,
            FileLock(folder / f"{function.__name__}.lock") if folder else nullcontext(),
            event.install_listener("numba:compile", self._notice),
        ):
            users_own, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                dispatcher = numba.njit(cache=bool(folder), nogil=True, **OPTIONS)(function)
            finally:
                numba.config.CACHE_DIR = users_own
            self._entries[function] = machine_code(dispatcher, tuple(map(numba.typeof, arguments)))
            self.ran.add(function.__name__)
            if folder:
                with suppress(OSError):
                    receipt(function.__name__).touch()
        return self._entries[function]


def _writable(folder: Path) -> Path | None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class _Notice(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, _: object) -> None:
        if not self.said:
            self.said = True
            print(NOTICE, file=sys.stderr, flush=True)

    def on_end(self, _: object) -> None:
        pass
