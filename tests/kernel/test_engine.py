"""When work goes on compiled. The clock is made up, and nothing is compiled."""

from itertools import count

import pytest

import binairo_lab as bl
from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel import cache, engine, uses
from binairo_lab.kernel.engine import INTERPRETED, Pace
from tests.solver.puzzles import NEEDS_SEARCH


@pytest.fixture(autouse=True)
def a_second_for_each_part(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(engine, "_loaded", [])
    monkeypatch.setattr(engine.time, "thread_time", count().__next__)


def cached(*functions):
    cache.cache_folder().mkdir()
    for name in functions:
        cache.receipt(name).touch()


def work(deadline):
    """Stands for a function of the kernel."""


def interpreted_parts(pace, parts):
    for pace.done in range(parts):
        with pace as compiled:
            if compiled:
                return pace.done
            INTERPRETED.run(work, Deadline())
    return parts


@pytest.mark.parametrize(("seconds", "interpreted"), [(2, 2), (4, 4), (12, 12), (60, 1)])
def test_only_work_that_takes_longer_than_a_compile_starts_one(seconds, interpreted):
    cached("another")
    assert interpreted_parts(Pace(seconds), seconds) == interpreted


@pytest.mark.parametrize(("seconds", "interpreted"), [(2, 2), (4, 1)])
def test_cached_code_need_only_repay_its_loading(seconds, interpreted):
    cached("work")
    assert interpreted_parts(Pace(seconds), seconds) == interpreted


def test_work_of_unknown_length_compiles_once_it_has_lasted_as_long_as_that_takes():
    assert 10 < interpreted_parts(Pace(), 1000) < 30


@pytest.mark.parametrize("warm", [False, True])
def test_a_long_trace_uses_cached_code_and_never_waits_for_a_compile(warm, monkeypatch):
    cached(*["take_steps"] * warm)
    asked = set()
    monkeypatch.setattr(engine.time, "thread_time", count(step=100).__next__)
    monkeypatch.setattr(uses, "engine_for", lambda _, way, __: asked.add(way) or INTERPRETED)
    assert bl.trace(NEEDS_SEARCH).verdict == "unique"
    assert asked == {False, warm}
