import matplotlib.pyplot as plt
import pytest

import binairo_lab as bl


@pytest.fixture(scope="module")
def puzzles():
    return [bl.generate("hard", size=8, seed=seed) for seed in range(4)]


def test_a_comparison_repeats_and_sums_up_its_runs(puzzles):
    first, second = (bl.compare_encodings(puzzles) for _ in range(2))
    assert len(first.runs) == 9 * 4
    assert set(first.runs["verdict"]) == {"unique"}
    assert first.summary.drop(columns="cpu_seconds").equals(
        second.summary.drop(columns="cpu_seconds")
    )
    assert first.summary["deterministic_time"].is_monotonic_increasing

    times = [bl.model(p, lines="table", twins="lazy").prove().deterministic_time for p in puzzles]
    row = first.summary.loc["table", "lazy"]
    assert row["deterministic_time"] == pytest.approx(sum(times) / 4)
    assert first.summary[["low", "high"]].isna().all(axis=None)
    assert "needs 20 independent puzzles" in repr(first)


def test_an_interval_takes_twenty_different_puzzles(puzzles):
    options = {"lines": "clauses", "twins": "lazy"}
    assert bl.compare_encodings(puzzles * 5, **options).withheld
    twenty = list(bl.load_study().query("rows == 8").puzzle[:20])
    (row,) = bl.compare_encodings(twenty, **options).summary.itertuples()
    assert 0 < row.low < row.deterministic_time < row.high


def test_proofs_that_ran_out_of_time_are_counted_and_the_chart_is_still_drawn(puzzles):
    found = bl.compare_encodings(puzzles, lines="clauses", sample=r"$\bad$", time_limit=1e-9)
    assert list(found.summary["unknown"]) == [4, 4, 4]
    figures = plt.get_fignums()
    assert found._repr_mimebundle_()[0]["image/png"].startswith("iVBOR")
    assert plt.get_fignums() == figures


def test_bad_input(puzzles):
    for given, options, words in [
        (puzzles[:1], {}, "two puzzles or more"),
        (puzzles, {"lines": ["table", "mdd"]}, "not 'mdd'"),
        (puzzles, {"twins": []}, "pairs, all-different or lazy"),
        ([*puzzles, bl.model(size=22, twins="lazy").puzzle], {}, "10,000 rows"),
    ]:
        with pytest.raises(bl.InputError, match=words):
            bl.compare_encodings(given, **options)


def without_rule_3(puzzle):
    return bl.model(puzzle, distinct=False)


def raw(puzzle):
    opened = bl.model(puzzle)
    return opened.model, opened.cells


def test_a_users_encodings_stand_beside_ours_and_a_wrong_one_is_counted():
    puzzles = ["00../...1/.0../....", "000./..../..../....", "0.../..../..../...."]
    own = {"raw": raw, "$careless": without_rule_3}
    found = bl.compare_encodings(puzzles, lines="clauses", twins="lazy", encodings=own)
    assert found.summary["disagrees"].to_dict() == {
        ("clauses", "lazy"): 0,
        ("raw", "own"): 0,
        ("$careless", "own"): 1,
    }
    assert list(found.runs.query("lines == 'raw'")["verdict"]) == ["unique", "none", "multiple"]
    assert found._repr_mimebundle_()[0]["image/png"].startswith("iVBOR")


def test_other_solvers_are_compared_by_processor_time(puzzles):
    own = {"mine": lambda puzzle: bl.model(puzzle).cpmpy()}
    found = bl.compare_encodings(
        puzzles[:2], lines="clauses", twins="lazy", solvers=["pysat", "ortools"], encodings=own
    )
    assert sorted(found.summary.index) == [
        ("clauses", "lazy", "cp-sat"),
        ("clauses", "pairs", "ortools"),
        ("clauses", "pairs", "pysat"),
        ("mine", "own", "ortools"),
        ("mine", "own", "pysat"),
    ]
    assert found.summary["cpu_seconds"].is_monotonic_increasing
    assert set(found.runs["verdict"]) == {"unique"}
    assert not found.runs["disagrees"].any()
    assert found._repr_mimebundle_()[0]["image/png"].startswith("iVBOR")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"solvers": ["oracle"]}, "no solver 'oracle' here. It has ortools"),
        ({"encodings": {"mine": lambda _: None}}, "'mine' must return"),
        ({"solvers": "pysat:cadical195"}, "cannot keep to a time limit"),
        ({"encodings": [raw]}, "each name to a function"),
    ],
)
def test_a_bad_solver_or_encoding_is_refused_before_any_work(puzzles, options, words):
    with pytest.raises(bl.InputError, match=words):
        bl.compare_encodings(puzzles, **options)
