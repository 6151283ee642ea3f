"""Divide one time limit among several searches, so that a hard one cannot starve the rest."""

import math

from binairo_lab.core.deadline import Deadline, OutOfTime


class Share(Deadline):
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
