import pandas as pd
import pytest

import binairo_lab as bl
from tests import reference

ASKED_FOR = """puzzle distinct rows cols givens level hardest book tightest effort steps_pair
steps_search sampler seed grid_id rejected"""


def grids(study):
    return list(map(reference.grid_of, study.puzzle, study.distinct))


def test_a_row_holds_what_the_other_functions_say_of_its_puzzle():
    study = bl.study(size=[6, (6, 8)], count=10, seed=3, cp_sat=True, jobs=1)
    assert set(ASKED_FOR.split()) <= set(study)
    assert all(study[name].cat.ordered for name in ("level", "hardest", "book"))
    assert (study.deterministic_time >= 0).all()
    for row, puzzle in zip(study.itertuples(), grids(study), strict=True):
        grade, steps = bl.grade(puzzle), [step.technique for step in bl.trace(puzzle)]
        assert (row.level, row.book, row.effort) == (grade.level, grade.book, grade.effort)
        assert (row.steps_gap, row.steps_one_left) == (steps.count("gap"), steps.count("one-left"))
        assert [each.text for each in bl.prove(puzzle).solutions] == [row.solution]


@pytest.mark.parametrize("distinct", [True, False])
def test_a_minimal_puzzle_has_one_solution_and_no_spare_given(distinct):
    for puzzle in grids(bl.study(size=6, count=15, distinct=distinct, jobs=1)):
        assert len(reference.solutions(puzzle)) == 1
        assert all(len(reference.solutions(puzzle.without([at]))) > 1 for at in puzzle.filled())


def test_cp_sat_agrees_that_larger_puzzles_are_minimal():
    for puzzle in grids(bl.study(size=10, count=2, jobs=1)):
        assert {bl.prove(puzzle.without([at])).verdict for at in puzzle.filled()} == {"multiple"}


def test_sets_of_techniques_dig_the_same_grids_as_far_as_each_allows():
    study = bl.study(size=8, count=5, techniques=["ABC", "ABCD"], jobs=1)
    assert (study.groupby("grid_id").solution.agg(["size", "nunique"]) == [2, 1]).all(axis=None)
    for puzzle, used in zip(grids(study), study.techniques, strict=True):
        allowed = {"easy", "medium", "hard"} if "whole-line" in used else {"easy", "medium"}
        assert bl.grade(puzzle).book in allowed
        assert not allowed & {bl.grade(puzzle.without([at])).book for at in puzzle.filled()}


def test_a_dig_stops_at_each_number_of_givens():
    study = bl.study(size=6, count=8, givens="7:19:6", jobs=1)
    assert list(study.givens) == [7, 13, 19] * 8
    assert study.rejected.any()
    assert all(len(reference.solutions(puzzle)) == 1 for puzzle in grids(study))


def test_the_game_sampler_gives_the_game_s_puzzles():
    study = bl.study(size=10, count=2, seed=4, sampler="game", jobs=1)
    assert grids(study)[0] == bl.generate("hard", seed=4)
    assert set(study.level) == {"hard"}


def test_a_technique_of_one_s_own_digs_and_is_counted():
    def last_cell(position):
        for row, text in enumerate(position.text.split("/")):
            if text.count(".") == 1:
                yield {(row, text.index(".")): int(text.count("1") < text.count("0"))}

    study = bl.study(size=6, count=6, techniques=[["pair"], ["pair", last_cell]], jobs=1)
    without, with_it = study.givens[::2], study.givens[1::2]
    assert with_it.sum() < without.sum()
    assert study.steps_last_cell.sum() > 0


def test_own_puzzles_keep_their_columns_and_their_index():
    mine = pd.DataFrame(
        {
            "puzzle": ["00../...1/.0../....", "00../..../..../....", "000./..../..../...."],
            "level": ["one star", "=1+1", None],
            "page": ["007", "8", "9"],
        },
        index=list("abc"),
    )
    study = bl.study(mine)
    assert list(study.verdict) == ["unique", "multiple", "none"]
    assert list(study.level.isna()) == [False, True, True]
    assert study.input_level.equals(mine.level)
    assert study.page.equals(mine.page)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "needs a size"),
        ({"size": 7}, "even"),
        ({"size": 6, "givens": 2}, "none found"),
        ({"size": 6, "givens": 40}, "36 cells"),
        ({"size": 14, "grids": "uniform"}, "up to 12"),
        ({"size": 22}, "too long"),
        ({"size": 6, "sampler": "minimal", "givens": 9}, "belongs to the sampler givens"),
        ({"size": 6, "techniques": "guess"}, "'guess'"),
        ({"size": 6, "jobs": 0}, "jobs"),
        ({"puzzles": "missing.csv"}, "missing.csv"),
    ],
)
def test_what_cannot_be_done_is_refused(options, reason):
    with pytest.raises(bl.InputError, match=reason):
        bl.study(**options)
