"""What the setter's searches return."""

from typing import NamedTuple

from binairo_lab.core.clues import Clues


class BestClues(NamedTuple):
    """The best set of clues that was found. It is `proved` if the search ended in time."""

    clues: Clues
    proved: bool
