"""The solutions of an ambiguous puzzle that are known so far, and what they show."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.setter.backtracking import gather, some_solutions
from binairo_lab.setter.clue_sets import as_bits, ones_of


class KnownSolutions:
    """Some solutions of a puzzle: all of them once `complete`."""

    def __init__(self, puzzle: Grid, known: tuple[Grid, ...]) -> None:
        self.puzzle = puzzle
        self.grids = dict.fromkeys(known)
        self.complete = False
        self._rng = Random(0)

    @property
    def first(self) -> Grid:
        return next(iter(self.grids))

    def list_up_to(self, most: int, deadline: Deadline) -> None:
        """Find all the solutions, or more than `most`, or as many as there is time for."""
        with suppress(OutOfTime):
            gather(self.grids, self.puzzle, most + 1, deadline)
            self.complete = len(self.grids) <= most

    def look_in(self, part: Grid, wanted: int, deadline: Deadline) -> list[Grid]:
        """Solutions of the puzzle with more givens, as varied as can be. They are remembered."""
        size = len(part.cells)
        noise = replace(self.first, cells=f"{self._rng.getrandbits(size):0{size}b}")
        found = some_solutions(part, wanted, deadline, near=noise)
        self.grids.update(dict.fromkeys(found))
        return found

    def open_cells(self, deadline: Deadline) -> tuple[list[Cell], bool]:
        """The cells that differ among the solutions, and whether there was time to find all."""
        first, empties, ended = ones_of(self.first), self.puzzle.empties(), True
        differing = 0
        for grid in self.grids:
            differing |= ones_of(grid) ^ first
        try:
            for cell in [] if self.complete else empties:
                if not differing & as_bits([cell], self.puzzle):
                    flipped = self.puzzle.with_cells({cell: self.first[cell] == 0})
                    for grid in self.look_in(flipped, 1, deadline):
                        differing |= ones_of(grid) ^ first
        except OutOfTime:
            ended = False
        return [cell for cell in empties if differing & as_bits([cell], self.puzzle)], ended
