import random
from itertools import islice

import pytest

from binairo_lab.core.deadline import Deadline
from binairo_lab.generator.chance import shuffled
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.setter.soundness import positions
from binairo_lab.solver.fillings import agreed, as_text, count_fillings, each_filling
from binairo_lab.solver.labels import LADDER, rungs_to
from binairo_lab.solver.position import Position, shape_of
from binairo_lab.solver.solving import solve
from binairo_lab.solver.techniques import LINE_TECHNIQUES
from binairo_lab.solver.walking import Walk, uses_of
from tests.reference import fits, valid_lines
from tests.solver import literal

SIZES = [(4, 4), (6, 6), (6, 8), (8, 6), (8, 8)]


def found(position, technique):
    uses = uses_of(position, technique, Deadline())
    return {cell: symbol for use in uses for cell, symbol in use.cells.items()}


@pytest.mark.parametrize("length", [4, 6, 8, 12])
def test_fillings_agree_with_a_list_of_all_lines(length):
    rng = random.Random(length)
    for _ in range(400):
        text = "".join(rng.choices("01...", k=length))
        ways = [line for line in valid_lines(length) if fits(text, line)]
        taken = rng.sample(ways, rng.randint(0, min(4, len(ways))))
        ways = [way for way in ways if way not in taken]
        zeros, ones = (sum(1 << at for at in range(length) if text[at] == mark) for mark in "01")
        line = length, zeros, ones, tuple(int(each[::-1], 2) for each in taken)
        assert [as_text(length, ~each, each) for each in each_filling(*line)] == ways
        assert count_fillings(*line) == len(ways)
        shared = "".join(at[0] if len(set(at)) == 1 else "." for at in zip(*ways, strict=True))
        assert (agreed(*line) and as_text(length, *agreed(*line))) == (shared or None)


@pytest.mark.parametrize("technique", LINE_TECHNIQUES)
def test_one_line_techniques_settle_what_their_definitions_say(technique):
    fired = 0
    for distinct in (True, False):
        for grid in islice(positions(SIZES, distinct, seed=1), 250):
            expected = literal.settled(grid, technique)
            assert found(Position.of(grid), technique) == expected, grid
            fired += bool(expected)
    assert fired > 5


def stalled(sizes, distinct):
    """Positions that rungs 1 to 5 have left, with one more given each time."""
    rng = random.Random(2)
    while True:
        solution = random_full_grid(shape_of(*rng.choice(sizes), distinct), rng)
        position, late = Position(shape_of(solution.rows, solution.cols, distinct)), []
        for cell in shuffled(solution.filled(), rng):
            if position.is_empty(cell):
                late.append(position.copy())
                solve(position, rungs_to("whole-line"), position.put(cell, solution[cell]))
        yield from late[-3:]


@pytest.mark.parametrize("distinct", [True, False])
@pytest.mark.parametrize(
    ("technique", "sizes", "count"), [("two-lines", SIZES, 250), ("what-if", SIZES[:3], 40)]
)
def test_rungs_6_and_7_settle_what_their_definitions_say(technique, sizes, count, distinct):
    fired = 0
    for position in islice(stalled(sizes, distinct), count):
        expected = literal.settled(position.grid(), technique)
        assert found(position, technique) == expected, position.grid()
        fired += bool(expected)
    assert fired


@pytest.mark.parametrize("top", LADDER[:-1])
def test_the_fast_closure_ends_where_the_steps_do(top):
    order = tuple((rung,) for rung in LADDER if rung in rungs_to(top))
    for grid in islice(positions([*SIZES, (10, 10)], True, seed=3), 100):
        position, walk = Position.of(grid), Walk(grid, order)
        assert solve(position, rungs_to(top))
        list(walk)
        assert walk.position.grid() == position.grid(), grid
