"""Sequences of integers: lists when the kernel is interpreted, and arrays when it is compiled.

`lowering.py` gives each of these functions its compiled form.
"""

Ints = list[int]

NONE = -1
"""Stands for None where compiled code needs an integer."""

SCRATCH_SIZE = 1024


def ints(count: int) -> Ints:
    """`count` zeros."""
    return [0] * count


def scratch(count: int) -> Ints:
    """Room for up to `SCRATCH_SIZE` integers, to be written before they are read.

    Compiled, it lies on the call stack and costs nothing. So the function that asks for it must
    not return it, and a second call from the same place gives the same room.
    """
    return [0] * count


def copy(source: Ints, target: Ints) -> None:
    """Overwrite `target` with `source`, which is as long."""
    target[:] = source


def save(source: Ints, store: Ints, start: int) -> None:
    store[start : start + len(source)] = source


def load(store: Ints, start: int, target: Ints) -> None:
    target[:] = store[start : start + len(target)]
