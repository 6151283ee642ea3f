"""Compiled, the kernel does just what it does interpreted. All tests here share one compile."""

import os
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import binairo_lab as bl
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import empty_grid
from binairo_lab.core.rules import Rules
from binairo_lab.generator.digging import dug
from binairo_lab.generator.puzzles import attempts, request
from binairo_lab.kernel import cache, compiled, engine
from binairo_lab.kernel.labelling import step_counts
from binairo_lab.kernel.sampling import DrawnGrid
from binairo_lab.kernel.trees import CHOICES, STRENGTHS, Search
from binairo_lab.solver.grading import effort_within, grade
from binairo_lab.solver.labels import GAME_LEVELS, ORDERS
from tests.corpus import puzzle_of, records
from tests.kernel.positions import stalled
from tests.solver.puzzles import NEED_WHAT_IF, NEEDS_SEARCH, WITH_SIGNS

pytestmark = pytest.mark.xdist_group("compiled")

SIDES = st.sampled_from([6, 8, 10])
SEEDS = st.integers(-(10**20), 10**20)


@pytest.fixture(scope="module", autouse=True)
def compiled_when_asked():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(engine.SWITCH, raising=False)
        yield


@settings(max_examples=15)
@given(st.sampled_from(GAME_LEVELS), SIDES, st.booleans(), st.booleans(), SEEDS)
def test_a_seed_gives_the_same_puzzles(level, side, distinct, signs, seed):
    wanted = request(level, size=(8, side), distinct=distinct, signs=signs)
    slow, fast = (list(attempts(wanted, seed, range(3, 5), compiled=way)) for way in (False, True))
    assert slow == fast


def row(rules, key, method, signs, techniques, order, way):
    drawn = DrawnGrid(rules, key, method=method, signs=signs, compiled=way)
    graded = grade(dug(drawn, techniques), compiled=way)
    assert graded.solution == drawn.solution
    steps = step_counts(graded.puzzle, graded.solution, ORDERS[order], Deadline(), compiled=way)
    return graded, effort_within(graded, Deadline(), compiled=way), steps


@settings(max_examples=20)
@given(
    st.tuples(SIDES, SIDES, st.booleans()).map(lambda sizes: Rules(*sizes)),
    st.text("abc"),
    st.sampled_from(["uniform", "chain", "backtracking"]),
    st.booleans(),
    st.sampled_from([["search"], ["what-if"], ["sign", "pair", "twin", "full-count"]]),
    st.sampled_from(list(ORDERS)),
)
def test_a_key_gives_the_same_row(rules, key, method, signs, techniques, order):
    slow, fast = (row(rules, key, method, signs, techniques, order, way) for way in (False, True))
    assert slow == fast


@pytest.mark.parametrize("rules", [Rules(30, 8), Rules(8, 30, False)])
def test_the_longest_compiled_lines_fit_their_words(rules):
    options = "key", "chain", not rules.distinct, ["whole-line"], "game"
    assert row(rules, *options, False) == row(rules, *options, True)
    grid = next(stalled(random.Random(1), [rules[:2]], rules.distinct, True))
    assert grade(grid) == grade(grid, compiled=True)


@pytest.mark.parametrize("choose", CHOICES)
@pytest.mark.parametrize("by", STRENGTHS)
def test_a_search_visits_the_same_nodes(by, choose):
    def totals(way):
        search = Search(bl.parse("0...../....../..1.../......+r1c2=r1c3"), by, choose, compiled=way)
        found = list(search.solutions(Deadline()))
        return found, search.nodes, search.fails, search.deepest

    assert totals(False) == totals(True)


def test_work_that_goes_on_compiled_ends_as_if_it_had_not(both_ways, monkeypatch):
    def work():
        estimate = bl.estimate_count(empty_grid(6, 6), samples=200, seed=1)
        return estimate, bl.search(empty_grid(6, 6), choose="random", limit=500, seed=1)

    slow, fast = both_ways(work)
    monkeypatch.setattr(engine, "_SAMPLE_SECONDS", 0.001)
    assert slow == fast == work()


@pytest.mark.parametrize("order", ORDERS)
def test_a_trace_has_the_same_steps(order, both_ways):
    puzzles = NEEDS_SEARCH, *NEED_WHAT_IF, *WITH_SIGNS
    slow, fast = both_ways(lambda: [bl.trace(each, order=order) for each in puzzles])
    assert slow == fast
    assert {"two-lines", "what-if", "search"} < {step.technique for each in slow for step in each}


def test_a_study_has_the_same_rows(both_ways):
    slow, fast = both_ways(lambda: bl.study(size=[6, 8], count=4, seed=1, jobs=1, search=["lines"]))
    assert slow.equals(fast)


@pytest.mark.parametrize("name", ["graded", "extreme", "published", "signed", "signed-published"])
def test_every_label_in_the_corpus(name):
    for record in records(name):
        graded = grade(puzzle_of(record), compiled=True)
        got = {
            key: getattr(graded, key) for key in ("verdict", "level", "hardest", "book", "tightest")
        }
        got["solution"] = graded.solution and graded.solution.text
        assert got == {key: record[key] for key in got}, record["puzzle"]


def test_the_intervals_of_estimated_counts_cover(monkeypatch):
    monkeypatch.setenv(engine.SWITCH, "always")
    found = [bl.estimate_count(empty_grid(8, 8), samples=200, seed=seed) for seed in range(200)]
    assert 182 <= sum(each.low <= 4_111_116 <= each.high for each in found) < 200
    large = bl.estimate_count(empty_grid(10, 10), samples=5000, seed=1)
    assert 4e10 < large.low < 48_183_195_384 < large.high < 5.5e10


def endless(deadline):
    """One call of compiled code that would take many minutes."""
    drawn = DrawnGrid(
        Rules(8, 8), "key", method="chain", sweeps=10**9, compiled=True, deadline=deadline
    )
    return drawn.solution


def test_compiled_code_keeps_a_time_limit_and_hears_an_interrupt():
    with pytest.raises(OutOfTime):
        endless(Deadline(0.1))
    if threading.current_thread() is threading.main_thread():
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            endless(Deadline(600))


STIR = """
from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel import board, chance, engine, mixing
shape, grid = board.Shape(4, 4, True), [0] * 16
board.fill(shape, grid, [3, 12, 5, 10], 0)
way = engine.engine_for(shape, True)
grid = way.array(grid)
way.run(mixing.stir, Deadline(), shape, grid, 3, way.array(chance.seeded(1, 2)))
print(way.listed(grid))
"""


def test_workers_compile_once_between_them_and_need_no_cache(tmp_path):
    def start(**variables):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", STIR], env=os.environ | variables, **pipes)

    (tmp_path / "file").touch()
    workers = [start(NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2)]
    workers += [start(NUMBA_CACHE_DIR=str(tmp_path / "file")), start(BINAIRO_LAB_COMPILE="never")]
    grids, said = zip(*(worker.communicate() for worker in workers), strict=True)
    notice = compiled.NOTICE + "\n"
    assert (sorted(said[:2]), said[2:]) == (["", notice], (notice, ""))
    assert set(grids) == {grids[3]} != {""}
    assert [each.name for each in tmp_path.rglob("*.done")] == ["stir.done"]
    assert not list(Path(bl.__file__).parent.rglob("*.nb[ic]"))


def test_the_cache_is_keyed_on_every_file_of_the_kernel(tmp_path):
    hashes = set()
    for source in "old", "new", "old":
        (tmp_path / "techniques.py").write_text(source)
        hashes.add(cache.source_hash.__wrapped__(tmp_path))
    assert len(hashes) == 2
