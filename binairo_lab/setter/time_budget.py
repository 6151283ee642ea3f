"""Divide one time limit among several searches, so that a hard one cannot starve the rest."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from binairo_lab.core.deadline import Deadline, OutOfTime

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class TimeBudget(Deadline):
    """A part of the time that is left, and at `most` some seconds. It ends with the whole."""

    def __init__(self, whole: Deadline, part: float = 1, *, most: float = math.inf) -> None:
        super().__init__(min(whole.left * part, most))
        self._whole = whole

    @property
    def left(self) -> float:
        return min(super().left, self._whole.left)

    def check(self) -> None:
        if not self.left:
            raise OutOfTime


def try_each(
    items: Sequence[_Item], work: Callable[[_Item, Deadline], _Result], deadline: Deadline
) -> tuple[dict[_Item, _Result], bool]:
    """The result for each item that there was time for, and whether that is all of them.

    Each has an equal share at first. Those that need longer wait until the rest are done.
    """
    results: dict[_Item, _Result] = {}
    for part in (1 / max(len(items), 1), 1):
        for item in items:
            if item not in results:
                with suppress(OutOfTime):
                    results[item] = work(item, TimeBudget(deadline, part))
    return {item: results[item] for item in items if item in results}, len(results) == len(items)
