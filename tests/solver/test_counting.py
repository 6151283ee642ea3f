import math
import random

import pytest

import binairo_lab as bl
from binairo_lab.core.grid import empty_grid
from tests.kernel.positions import VARIANTS, part_filled


@pytest.mark.parametrize(
    ("side", "distinct", "published"), [(4, True, 72), (4, False, 90), (6, True, 4140)]
)
def test_the_search_counts_the_published_grids(side, distinct, published):
    count = bl.count(empty_grid(side, side, distinct), method="search")
    assert (count.count, count.complete) == (published, True)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_search_counts_what_cp_sat_does(variant):
    grids = part_filled(random.Random(1), [(6, 6), (6, 8)], *variant)
    for limit in None, 1, 2, 5:
        grid = next(grids)
        assert bl.count(grid, method="search", limit=limit) == bl.count(grid, limit=limit)


def test_limits_end_a_count_and_say_so():
    assert str(bl.count(empty_grid(4, 4), method="search", limit=71)) == "at least 71 solutions"
    assert str(bl.count(empty_grid(4, 4), method="search", limit=72)) == "72 solutions"
    assert not bl.count(empty_grid(12, 12), method="search", time_limit=0.05).complete
    assert str(bl.count(empty_grid(16, 6), method="search")) == "0 solutions"


def test_an_estimate_repeats_with_its_seed_and_holds_the_published_count():
    first, again = (bl.estimate_count(empty_grid(6, 6), samples=300, seed=1) for _ in range(2))
    assert first == again
    assert 3000 < first.low < 4140 < first.high < 5500


def test_an_estimate_without_an_interval_says_why():
    few = bl.estimate_count(empty_grid(6, 6), samples=5, seed=1)
    assert math.isnan(few.low)
    assert "too few samples" in str(few)
    assert "may be none" in str(bl.estimate_count("000./..../..../....", samples=30))
    cut = bl.estimate_count(empty_grid(40, 40), time_limit=0.01)
    assert cut.timed_out
    assert "time limit" in str(cut)


def test_a_puzzle_that_propagation_solves_is_estimated_exactly():
    found = bl.estimate_count(bl.generate("easy", seed=1, proof=False), samples=30)
    assert (found.low, found.estimate, found.high) == (1, 1, 1)


def test_with_no_sample_there_is_no_estimate():
    found = bl.estimate_count(bl.Grid(40, 40, "." * 1600), time_limit=1e-9)
    assert (found.samples, found.timed_out, math.isnan(found.estimate)) == (0, True, True)
    assert str(found).startswith("no estimate")
