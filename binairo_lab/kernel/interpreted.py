"""The kernel's functions, run as plain Python."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.kernel.memory import Ints
from binairo_lab.kernel.packing import pack

_Result = TypeVar("_Result")


class Engine:
    """Calls the kernel, and makes its sequences. `compiled.py` has the other engine."""

    def __init__(self) -> None:
        self.ran: set[str] = set()  # the names of functions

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
        self.ran.add(function.__name__)
        return function(*arguments, deadline)
