"""The kernel's functions, compiled by numba. No other module imports numba.

Machine code is kept in the user's cache, in a folder named after a hash of all the kernel's source.
"""

import inspect
import os
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from copy import copy
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from filelock import FileLock
from numba.core import cgutils, codegen, compiler, event, types
from numba.extending import lower_builtin, overload, overload_method, type_callable
from numba.np.arrayobj import populate_array
from platformdirs import user_cache_path

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel import (
    board,
    chain_lengths,
    chance,
    digging,
    estimating,
    fillings,
    grading,
    lines,
    making,
    memory,
    mixing,
    propagation,
    random_grids,
    search,
    step_order,
    table,
    techniques,
    two_lines,
    uniform,
)
from binairo_lab.kernel.engine import Engine
from binairo_lab.kernel.memory import Ints

_MODULES = (
    *(board, chance, digging, estimating, fillings, grading, lines, making, mixing, propagation),
    *(random_grids, search, techniques, two_lines, uniform, chain_lengths, step_order),
)
"""Those in the part of Python that numba compiles."""

NOTICE = "Compiling the solver for long work. This happens once, and takes up to a minute."

_KNOWN_INSIDE = {(0, 68)}
"""The versions of numba whose private methods `_InnerLibrary` was tested with."""

_ARRAY = types.Array(types.int64, 1, "C")
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_Result = TypeVar("_Result")


class CompiledEngine(Engine):
    """The deadline is checked between calls alone, so callers keep each one short."""

    def __init__(self) -> None:
        self._entries: dict[Callable[..., Any], Callable[..., Any]] = {}
        self._notice, self._folder = _Notice(), cache_folder()
        _register()

    def array(self, numbers: Iterable[int]) -> Any:
        return np.array(numbers, np.int64)

    def zeros(self, count: int) -> Any:
        return np.zeros(count, np.int64)

    def listed(self, array: Any) -> Ints:
        return array.tolist()  # type: ignore[no-any-return]

    def run(self, function: Callable[..., _Result], deadline: Deadline, *arguments: Any) -> _Result:
        deadline.check()
        entry = self._entries.get(function) or self._load(function, (*arguments, None), deadline)
        return entry(*arguments, None)  # type: ignore[no-any-return]

    def _load(self, function: Any, arguments: tuple[Any, ...], deadline: Deadline) -> Any:
        """Machine code for a function, from the cache if it is there. One process compiles it."""
        folder, users_own = self._folder, numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder)
        try:
            dispatcher = numba.njit(cache=bool(folder), nogil=True, **_OPTIONS)(function)
        finally:
            numba.config.CACHE_DIR = users_own
        with (
            deadline.paused(),
            FileLock(folder / f"{function.__name__}.lock") if folder else nullcontext(),
            event.install_listener("numba:compile", self._notice),
        ):
            self._entries[function] = dispatcher.compile(tuple(map(numba.typeof, arguments)))
        return self._entries[function]


def cache_folder() -> Path | None:
    """Where machine code is kept, or None if that cannot be written."""
    digest = sha256(f"{__file__} {sys.version} {numba.__version__}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("binairo-lab", appauthor=False)
    folder = Path(root, f"kernel-{digest.hexdigest()[:16]}")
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


def _register() -> None:
    for module in _MODULES:
        for function in vars(module).values():
            bare = inspect.unwrap(function) if callable(function) else None
            if inspect.isfunction(bare) and bare.__module__ == module.__name__:
                _compile_as(function, bare)  # a memo is for the interpreter alone
    _compile_as(table.find, _unrolled_find())
    _compile_as(memory.ints, _ints)
    _compile_as(memory.copy, _copy)
    _compile_as(memory.save, _save)
    _compile_as(memory.load, _load)
    _add_scratch()
    _add_methods()


def _compile_as(function: Any, body: Callable[..., Any]) -> None:
    known = numba.version_info.short in _KNOWN_INSIDE
    options = _OPTIONS | {"pipeline_class": _InnerCompiler if known else compiler.Compiler}
    overload(function, jit_options=options, strict=False)(lambda *_: body)


class _InnerLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The code of a function that only other compiled functions call.

    numba would optimize it with all that it calls, and make machine code of it, only to do both
    again for each caller. Leaving that to the entry points makes the first compile much shorter.
    """

    @property
    def codegen(self) -> Any:
        """There is no machine code here to tie a Python environment to."""
        untied = copy(self._codegen)
        untied.set_env = lambda *_: None
        return untied

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _InnerCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _InnerLibrary(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)


def _unrolled_find() -> Any:
    """`table.find`, with its loop over the table written out: numba cannot loop over functions."""
    rows = {f"row{at}": each.find for at, each in enumerate(table.TECHNIQUES) if each.find}
    calls = [f"({row}(length, line, signs, twins) if bits >> {row[3:]} & 1 else 0)" for row in rows]
    source = f"lambda bits, length, line, signs, twins: {' | '.join(calls)}"
    return eval(source, {"__name__": __name__, **rows})


def _ints(count: int) -> Any:
    return np.zeros(count, np.int64)


def _copy(source: Ints, target: Ints) -> None:
    for at in range(len(source)):
        target[np.uint64(at)] = source[np.uint64(at)]


def _save(source: Ints, store: Ints, start: int) -> None:
    for at in range(len(source)):
        store[np.uint64(start + at)] = source[np.uint64(at)]


def _load(store: Ints, start: int, target: Ints) -> None:
    for at in range(len(target)):
        target[np.uint64(at)] = store[np.uint64(start + at)]


def _add_scratch() -> None:
    """`scratch` becomes an array in the frame of the function that calls it."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = context.get_value_type(types.int64)
        with builder.goto_entry_block():
            data = builder.alloca(word, size=memory.SCRATCH_SIZE)
        array, width = context.make_array(_ARRAY)(context, builder), word(8)
        populate_array(array, data, arguments, [width], width, None)
        return array._getvalue()

    type_callable(memory.scratch)(lambda _: lambda count: _ARRAY)
    lower_builtin(memory.scratch, types.Integer)(lower)


def _add_methods() -> None:
    @numba.extending.intrinsic
    def ones_in(_: Any, number: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])

    @numba.extending.intrinsic
    def leading_zeros(_: Any, number: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, values: builder.ctlz(
            values[0], cgutils.false_bit
        )

    overload_method(types.Integer, "bit_count")(lambda number: lambda number: ones_in(number))
    overload_method(types.Integer, "bit_length")(
        lambda number: lambda number: 64 - leading_zeros(number)
    )
    overload_method(types.NoneType, "check")(lambda deadline: lambda deadline: None)
