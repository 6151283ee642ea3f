from collections import Counter
from random import Random

import pytest
from scipy.stats import chisquare

from binairo_lab.generator.filling import random_full_grid
from binairo_lab.generator.mixing import stirred_full_grid
from binairo_lab.generator.uniform import uniform_full_grid
from binairo_lab.solver.position import shape_of
from tests.reference import full_grids, line_ok


def p_value(fill, rows, cols, distinct=True, each=6):
    """The chance of counts this uneven, if all the grids were equally likely."""
    grids, shape, rng = full_grids(rows, cols, distinct), shape_of(rows, cols, distinct), Random(1)
    counts = Counter(fill(shape, rng) for _ in range(each * len(grids)))
    assert set(counts) <= set(grids)
    return chisquare([counts[grid] for grid in grids]).pvalue


@pytest.mark.parametrize(("side", "total", "each"), [(4, 72, 200), (6, 4140, 6)])
def test_the_uniform_sampler_passes_the_test_that_backtracking_fails(side, total, each):
    assert len(full_grids(side, side)) == total
    assert p_value(uniform_full_grid, side, side, each=each) > 0.01
    assert p_value(random_full_grid, side, side, each=each) < 1e-9


@pytest.mark.parametrize("size", [(4, 6, True), (6, 4, True), (4, 4, False), (4, 6, False)])
def test_rectangles_and_grids_with_twins_are_uniform_too(size):
    assert p_value(uniform_full_grid, *size, each=20) > 0.01


def test_the_chain_evens_out_the_smallest_grids():
    assert p_value(stirred_full_grid, 4, 4, each=20) > 0.01


@pytest.mark.parametrize(
    ("fill", "rows", "cols"), [(uniform_full_grid, 8, 10), (stirred_full_grid, 14, 18)]
)
def test_larger_grids_keep_the_rules(fill, rows, cols):
    for seed in range(5):
        across = fill(shape_of(rows, cols, True), Random(seed)).text.split("/")
        down = ["".join(column) for column in zip(*across, strict=True)]
        assert (len(set(across)), len(set(down))) == (rows, cols)
        assert all(line_ok(line) and "." not in line for line in across + down)
