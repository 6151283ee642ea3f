"""What numba must be told to compile the kernel, whose own files never mention it.

The modules below keep to integers, tuples, loops and `memory.Ints`. They use no recursion, no
generators and no dicts, and no `:=` in a condition, which numba cannot type.
"""

import dis
import inspect
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import Any

import numba
import numpy as np
from numba.core import cgutils, codegen, compiler, types
from numba.core.imputils import lower_constant
from numba.core.runtime import rtsys
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    overload,
    overload_method,
    register_model,
    type_callable,
)
from numba.np.arrayobj import populate_array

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
from binairo_lab.kernel.memory import Ints

_MODULES = (
    *(board, chain_lengths, chance, digging, estimating, fillings, grading, lines, making),
    *(mixing, propagation, random_grids, search, step_order, techniques, two_lines, uniform),
)

OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}

_KNOWN_INSIDE = numba.version_info.short == (0, 68)
"""Whether the shortcuts through numba's private parts were tested with this version of it."""

_ON_THE_HEAP = (Ints, search.Tree, list[two_lines.PairOptions])
_CHECKS_TO_A_CALL = 2048
_ARRAY = types.Array(types.int64, 1, "C")


def register() -> None:
    register_model(_InnerFunction)(models.OpaqueModel)
    lower_constant(_InnerFunction)(lambda context, *_: context.get_dummy_value())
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
    _add_bit_counts()
    _add_check()


def machine_code(dispatcher: Any, signature: tuple[Any, ...]) -> Any:
    """A compiled function, from the cache if it is there."""
    if _KNOWN_INSIDE:  # numba would first set up its whole compiler, which takes half the start
        rtsys.initialize(dispatcher.targetctx)
        with suppress(AttributeError, OSError):  # there may be no cache
            if cached := dispatcher._cache._load_overload(signature, dispatcher.targetctx):
                dispatcher.add_overload(cached)
    return dispatcher.compile(signature)


def _compile_as(function: Any, body: Callable[..., Any]) -> None:
    if _KNOWN_INSIDE:
        options = {"no_cpython_wrapper": True, "_nrt": _owns_memory(body), **OPTIONS}
        dispatcher = numba.njit(pipeline_class=_InnerCompiler, **options)(body)
        dispatcher.typingctx.insert_global(function, _InnerFunction(dispatcher))
    else:
        overload(function, jit_options=OPTIONS, strict=False)(lambda *_: body)


def _owns_memory(function: Any) -> bool:
    """Whether it makes a list or an array, or is handed a new one. Else it counts no references."""
    called = [function.__globals__.get(name) for name in function.__code__.co_names]
    makers = [each for each in (function, *called) if inspect.isfunction(each)]
    return any(each.opname == "BUILD_LIST" for each in dis.get_instructions(function)) or any(
        each is not memory.scratch and each.__annotations__.get("return") in _ON_THE_HEAP
        for each in makers
    )


class _InnerFunction(types.Dispatcher):  # type: ignore[misc]
    """A function that is compiled once, and not again for each caller's options and constants."""

    def __init__(self, dispatcher: Any) -> None:
        super().__init__(dispatcher)
        self._kept = dispatcher  # numba's own reference is weak

    def get_call_type(self, context: Any, arguments: Any, keywords: Any) -> Any:
        return super().get_call_type(context, tuple(map(types.unliteral, arguments)), keywords)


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


def _ints(count: int) -> Ints:
    return np.zeros(count, np.int64)  # type: ignore[return-value]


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


def _add_bit_counts() -> None:
    def count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    def length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sub(arguments[0].type(64), builder.ctlz(arguments[0], cgutils.false_bit))

    bit_count = intrinsic(lambda _, number: (types.int64(types.int64), count))
    bit_length = intrinsic(lambda _, number: (types.int64(types.int64), length))
    overload_method(types.Integer, "bit_count")(lambda bits: lambda bits: bit_count(bits))
    overload_method(types.Integer, "bit_length")(lambda bits: lambda bits: bit_length(bits))


def _add_check() -> None:
    """`deadline.check()` now and then calls the real one. Python then also hears an interrupt."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, python = context.get_value_type(types.int64), context.get_python_api(builder)
        calls = cgutils.add_global_variable(builder.module, word, "deadline_checks")
        calls.linkage, calls.initializer = "internal", word(0)
        count = builder.urem(builder.add(builder.load(calls), word(1)), word(_CHECKS_TO_A_CALL))
        builder.store(count, calls)
        with cgutils.if_unlikely(builder, builder.icmp_signed("==", count, word(0))):
            lock = python.gil_ensure()
            answer = python.call_method(builder.inttoptr(arguments[0], python.pyobj), "check")
            python.decref(answer)
            python.gil_release(lock)
            with cgutils.if_unlikely(builder, cgutils.is_null(builder, answer)):
                context.call_conv.return_exc(builder)
        return context.get_dummy_value()

    check = intrinsic(lambda _, address: (types.none(types.int64), lower))
    overload_method(types.Integer, "check")(lambda address: lambda address: check(address))
