from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import binairo_lab as bl
from tests.corpus import records


@pytest.fixture(scope="module")
def study():
    return bl.load_study().query("rows <= 8 and number < 60")


def test_means_and_shares_have_the_textbook_intervals(study):
    eights = study[study.rows == 8]
    mean = bl.estimate(study, "givens", by="size").iloc[1]
    assert (mean["size"], mean.n, mean.estimate) == ("8x8", 60, eights.givens.mean())
    textbook = stats.ttest_1samp(eights.givens, 0).confidence_interval()
    assert (mean.low, mean.high) == pytest.approx(textbook)
    for share in bl.estimate(eights, "level").itertuples():
        test = stats.binomtest((eights.level == share.level).sum(), 60)
        low, high = test.proportion_ci(method="wilson")
        assert share.high == pytest.approx(high)
        assert share.low == pytest.approx(low) if test.k > 3 else 0 < share.low < low


@pytest.mark.parametrize("column", ["givens", "level"])
def test_more_rows_from_the_same_grids_do_not_narrow_an_interval(study, column):
    once, often = (bl.estimate(pd.concat([study] * copies), column) for copies in (1, 9))
    assert list(often.high - often.low) == pytest.approx(list(once.high - once.low), rel=0.02)


def test_the_interval_of_a_paired_ratio_holds_the_truth_19_times_in_20():
    rng, trials, grids = np.random.RandomState(0), 400, 40
    base = rng.normal(20, 4, trials * grids)
    common = {"trial": np.repeat(range(trials), grids), "grid_id": range(trials * grids)}
    arms = {"with": base, "without": 1.2 * base + rng.normal(0, 2, len(base))}
    table = pd.concat(pd.DataFrame({**common, "arm": arm, "givens": arms[arm]}) for arm in arms)
    found = bl.estimate(table, "givens", by=["trial", "arm"], relative_to="with")
    assert len(found) == trials
    assert 0.92 < ((found.low < 1.2) & (found.high > 1.2)).mean() < 0.98


def test_a_correlation_is_spearman_s(study):
    for found in bl.correlation(study, "givens", "level", by="rows").itertuples():
        rows = study[study.rows == found.rows]
        truth = stats.spearmanr(rows.givens, rows.level.cat.codes).statistic
        assert found.estimate == pytest.approx(truth)
        assert found.high - found.low == pytest.approx(2 * 1.96 / 59**0.5, rel=0.25)


def test_agreement_is_the_share_of_pairs_counted_one_by_one(study):
    stars = study.assign(stars=["*" * (1 + steps % 3) for steps in study.steps_gap])
    pairs = [
        sorted(pair, key=lambda row: row.stars)
        for pair in combinations(stars.itertuples(), 2)
        if pair[0].rows == pair[1].rows and pair[0].stars != pair[1].stars
    ]
    found = bl.agreement(stars, "stars", order="*,**,***").set_index("measure").estimate
    for measure, sign in ("effort", 1), ("givens", -1):
        gaps = [sign * (getattr(hard, measure) - getattr(easy, measure)) for easy, hard in pairs]
        assert found[measure] == pytest.approx((np.sign(gaps).mean() + 1) / 2)


def test_effort_orders_the_held_out_half_of_binarypuzzle_com_as_the_publisher_does():
    published = pd.DataFrame(records("published")).query("publisher == 'binarypuzzle.com'")
    study = bl.study(published[["puzzle", "distinct", "rank"]][1::2], jobs=1)
    found = bl.agreement(study, "rank").set_index("measure").estimate
    assert found["effort"] >= 0.95
    assert found["givens"] == pytest.approx(0.85, abs=0.01)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda study: bl.estimate("reference", "givens"), "is a DataFrame"),
        (lambda study: bl.estimate(study, "given"), "no column 'given'"),
        (lambda study: bl.estimate(study[:0], "givens"), "No row"),
        (lambda study: bl.estimate(study, "givens", by="givens"), "twice"),
        (lambda study: bl.estimate(study, "givens", by="rows", relative_to=4), "No row has 4"),
        (lambda study: bl.estimate(study, "givens", by="rows", relative_to=6), "no pairs"),
        (lambda study: bl.estimate(study, "givens", by="rows", relative_to=[]), "one value"),
        (lambda study: bl.estimate(study.assign(x=np.inf), "x"), "infinite"),
        (lambda study: bl.correlation(study, "puzzle", "givens"), "neither numbers"),
        (lambda study: bl.agreement(study, "sampler"), "which label is easiest"),
        (lambda study: bl.agreement(study, "level", order=["easy"]), "leaves out"),
        (lambda study: bl.agreement(study, "seed"), "different labels"),
    ],
)
def test_what_has_no_answer_is_refused(study, call, reason):
    with pytest.raises(bl.InputError, match=reason):
        call(study)


def test_the_error_of_a_correlation_over_shared_grids_is_the_jackknife_s():
    sweep = bl.load_study("givens").query("number < 150").assign(grid_id=lambda rows: rows.number)
    givens, level = sweep.givens.to_numpy(), sweep.level.cat.codes.to_numpy()
    others = [(sweep.number != left_out).to_numpy() for left_out in range(150)]
    again = [stats.spearmanr(givens[at], level[at]).statistic for at in others]
    found = bl.correlation(sweep, "givens", "level").iloc[0]
    assert found.high - found.low == pytest.approx(2 * 1.98 * np.std(again) * 149**0.5, rel=0.05)
