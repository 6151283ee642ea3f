"""A user's own techniques: whether what they read has changed, and how they reach a worker.

A technique is a function, so its findings depend on its globals, closure and defaults too.
"""

import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from types import CodeType, FunctionType, ModuleType
from typing import Any
from uuid import uuid4

import cloudpickle
from joblib.hashing import Hasher

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


def fingerprint(techniques: Sequence[object]) -> str:
    """A hash of the functions and all that they can reach. What cannot be hashed never matches."""
    try:
        return str(_Reach().hash(list(techniques))[:12])
    except Exception:  # pickling runs the user's code, which may raise anything
        return uuid4().hex[:12]


def pickled(work: object, techniques: Sequence[object]) -> bytes:
    """The user's modules travel as they are now, since a worker would import them afresh."""
    try:
        (reach := _Reach()).hash(list(techniques))
        with ExitStack() as stack:
            for name in reach.modules - {"__main__", *cloudpickle.list_registry_pickle_by_value()}:
                cloudpickle.register_pickle_by_value(sys.modules[name])
                stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
            return bytes(cloudpickle.dumps(work))
    except Exception:  # such as a module that holds a lock: then the worker must import it
        return bytes(cloudpickle.dumps(work))


class _Reach(Hasher):  # type: ignore[misc]
    """Hashes the user's functions, classes and modules by content, and a library's by name."""

    def __init__(self) -> None:
        super().__init__()
        self.modules: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            return tuple, ((value.co_code, value.co_consts, value.co_names),)
        if isinstance(value, staticmethod | classmethod) or hasattr(type(value), "cache_info"):
            return tuple, ((value.__wrapped__,),)
        if isinstance(value, property):
            return tuple, ((value.fget,),)
        if not isinstance(value, FunctionType | ModuleType | type):
            return NotImplemented
        module = value.__name__ if isinstance(value, ModuleType) else value.__module__
        if _is_library(module):
            return (str, (module,)) if isinstance(value, ModuleType) else NotImplemented
        self.modules |= {module} & set(sys.modules)
        # As the state of an empty dict, so that a function may refer to itself.
        return dict, (), _contents(value)


def _contents(value: FunctionType | ModuleType | type) -> list[object]:
    held = {name: each for name, each in vars(value).items() if not name.startswith("__")}
    if isinstance(value, ModuleType):
        return [held]
    if isinstance(value, type):
        methods = [each for each in vars(value).values() if isinstance(each, FunctionType)]
        return [held, methods, value.__bases__]
    read = {name: value.__globals__.get(name) for name in _names(value.__code__)}
    closure = [cell.cell_contents for cell in value.__closure__ or ()]
    return [held, value.__code__, read, closure, value.__defaults__, value.__kwdefaults__]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _names(each)


def _is_library(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    package = str(module).partition(".")[0]
    known = package == "binairo_lab" or package in sys.stdlib_module_names
    return module != "__main__" and (known or file.startswith(_LIBRARIES))
