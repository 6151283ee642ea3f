"""Puzzles of our own that between them need every rung."""

from functools import cache

import binairo_lab as bl
from binairo_lab.core.deadline import Deadline
from binairo_lab.generator.chance import shuffled, stream
from binairo_lab.generator.digging import dig_while
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.solver.evidence import step_for
from binairo_lab.solver.labels import GAME_LEVELS, LADDER
from binairo_lab.solver.position import shape_of
from binairo_lab.solver.walking import Walk

NEEDS_SEARCH = (
    "....1...../.0.0....0./...0....../....1...1./.1.......0/"
    "1.0.1...../1.....0.../...0.1..../......0.../1.1...00.."
)


def dug_out(size, seed):
    """A puzzle from which no given can go."""
    rng = stream(seed)
    grid = random_full_grid(shape_of(*size, True), rng)
    return dig_while(grid, shuffled(grid.filled(), rng), lambda dug: bl.grade(dug).level)


@cache
def of_every_level():
    puzzles = [
        bl.generate(level, size=size, distinct=distinct, seed=1)
        for level in GAME_LEVELS
        for size, distinct in [(6, True), ((6, 8), True), (8, False)]
    ]
    puzzles += [bl.generate(book=book, seed=1) for book in ("easy", "medium")]
    puzzles += [dug_out((8, 8), seed) for seed in (1, 6)]
    puzzles.append(bl.parse(NEEDS_SEARCH))
    assert {bl.grade(puzzle).hardest for puzzle in puzzles} >= set(LADDER[2:])
    return puzzles


def next_step(position):
    """The first step of a position's trace, without the work of finding the rest."""
    walk = Walk(position)
    use = next(iter(walk), None)
    return use and step_for(walk.position, use, "suns", Deadline())
