import random

import pytest

import binairo_lab as bl
from binairo_lab.core.breaks import is_solved
from binairo_lab.core.rules import too_many_lines
from binairo_lab.generator.chance import shuffled
from binairo_lab.generator.digging import dig, dig_while
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.solver.labels import GAME_LEVELS, LEVELS, rungs_to
from binairo_lab.solver.position import Position, shape_of
from binairo_lab.solver.solving import solve

SHAPES = [(6, True), ((8, 12), True), ((10, 6), False), (14, True)]


@pytest.mark.parametrize(("size", "distinct"), SHAPES)
@pytest.mark.parametrize("level", GAME_LEVELS)
def test_exactly_the_level_and_no_given_to_spare(level, size, distinct):
    puzzle = bl.generate(level, size=size, distinct=distinct, seed=11)
    assert (bl.grade(puzzle).level, puzzle.distinct) == (level, distinct)
    for cell in list(puzzle.filled())[:25]:
        without = bl.grade(puzzle.without([cell]))
        assert without.verdict == "multiple" or LEVELS.index(without.level) > LEVELS.index(level)


@pytest.mark.parametrize(("size", "distinct"), SHAPES)
@pytest.mark.parametrize("book", ["easy", "medium", "hard"])
def test_exactly_the_book_label(book, size, distinct):
    assert bl.grade(bl.generate(book=book, size=size, distinct=distinct, seed=11)).book == book


def test_default_sizes():
    assert [bl.generate(level).rows for level in GAME_LEVELS] == [6, 8, 10, 12]
    assert bl.generate(book="hard").rows == 8


def test_the_largest_size():
    assert bl.grade(bl.generate("normal", size=30, seed=1)).level == "normal"


def test_a_seed_gives_the_same_puzzle_on_every_machine():
    assert bl.generate("hard", seed=7).code == "bl1-10x10-a300g8cv680186cmc4m3050001ft3"
    assert len({bl.generate("easy", seed=seed) for seed in (1, 2, -1, None, None)}) == 5


def test_every_size_that_has_a_grid_is_filled():
    rng = random.Random(1)
    for rows, cols in [(rows, cols) for rows in range(4, 31, 2) for cols in (4, 6, 8, 30)]:
        for distinct in (True, False):
            if not too_many_lines(rows, cols, distinct):
                assert is_solved(random_full_grid(shape_of(rows, cols, distinct), rng))


@pytest.mark.parametrize("top", ["gap", "full-count", "one-left", "two-lines", "what-if"])
def test_digging_by_halves_equals_solving_afresh_for_each_given(top):
    def finished(puzzle):
        position = Position.of(puzzle)
        return solve(position, rungs_to(top)) and not position.empty_count()

    rng = random.Random(2)
    for size in [(4, 4), (6, 6), (6, 8), (8, 8)] * 2:
        full = random_full_grid(shape_of(*size, True), rng)
        order = shuffled(full.filled(), rng)
        assert dig(full, order, rungs_to(top)) == dig_while(full, order, finished)


@pytest.mark.parametrize(
    ("options", "gist"),
    [
        ({"level": "beyond"}, "easy, normal, hard or crazy"),
        ({"book": "beyond"}, "easy, medium or hard"),
        ({"level": "easy", "book": "easy"}, "not both"),
        ({"size": 32}, "up to 30"),
        ({"size": 7}, "even"),
        ({"size": (6, 16)}, "only 14 valid lines"),
        ({"level": "hard", "size": 4}, "exists"),
        ({"book": "hard", "size": 4}, "exists"),
        ({"level": "hard", "size": 6, "distinct": False}, "exists"),
        ({"level": "hard", "size": (4, 6), "distinct": False}, "none found"),
        ({"seed": "seven"}, "whole number"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(options, gist):
    with pytest.raises(bl.InputError, match=gist):
        bl.generate(**options)
