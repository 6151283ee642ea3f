import io

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import binairo_lab as bl

CHARTS = ["givens", "levels", "effort", "techniques", "scales", "waves"]


@pytest.fixture(scope="module")
def study():
    return bl.load_study().query("rows <= 8 and number < 200")


@pytest.fixture(autouse=True)
def no_window():
    plt.switch_backend("agg")
    yield
    plt.close("all")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [1, 3, 400])
@pytest.mark.parametrize("chart", CHARTS)
def test_a_chart_has_a_finding_labels_and_its_sample_all_in_sight(study, chart, rows):
    axes = getattr(bl, f"plot_{chart}")(study[:rows])
    axes.figure.canvas.draw()
    assert all([axes.get_title("left"), axes.get_xlabel(), axes.get_ylabel()])
    assert "nan" not in axes.get_title("left")
    assert ("One 6x6" if chart == "waves" else f"{rows} puzzle") in axes.texts[-1].get_text()
    assert all(axes.figure.bbox.contains(*corner) for corner in axes.get_tightbbox().corners())


@pytest.mark.parametrize("chart", CHARTS)
def test_a_table_that_pandas_read_gives_the_same_numbers_on_the_axes_given(study, chart):
    plain = pd.read_csv(io.StringIO(study.to_csv(index=False)))
    pd.testing.assert_frame_equal(bl.chart_data(plain, chart), bl.chart_data(study, chart))
    _, (left, right) = plt.subplots(1, 2)
    assert getattr(bl, f"plot_{chart}")(plain, ax=right) is right
    assert (left.has_data(), right.has_data(), len(plt.get_fignums())) == (False, True, 1)


def test_the_numbers_are_those_that_pandas_gives(study):
    means = study.groupby(["rows", "level"], observed=True).givens.mean()
    assert list(bl.chart_data(study, "givens").estimate) == pytest.approx(list(means))
    crossed = pd.crosstab(study.level, study.book, normalize="index").to_numpy().ravel()
    assert list(bl.chart_data(study, "scales").estimate) == pytest.approx(list(crossed))
    mix = bl.chart_data(study, "techniques").groupby("level", observed=True).estimate.sum()
    assert list(mix) == pytest.approx([1] * len(mix))
    sweep = bl.load_study("givens")
    easy = (sweep.level == "easy").groupby(sweep.givens).mean()
    found = bl.chart_data(sweep, "levels").query("level == 'easy'")
    assert dict(zip(found.givens, found.estimate, strict=True)) == pytest.approx(dict(easy))
    waves, row = bl.chart_data(study.iloc[7], "waves"), study.iloc[7]
    assert (waves.cost.sum(), waves.width.sum()) == (row.effort, 36 - row.givens)


def test_a_user_s_labels_stay_text(study):
    odd = study.assign(price=["$1 \\oops $2", "$^$"] * 200)
    for by in "price", ["size", "price"]:
        axes = bl.plot_estimates(bl.estimate(odd, "givens", by=by), title="$\\no$")
        axes.figure.canvas.draw()  # mathematics would raise here
        assert axes.get_title("left") == "$\\no$"


def test_what_cannot_be_charted_is_refused(study):
    for call, reason in [
        (lambda: bl.plot_givens(study[:0]), "No row"),
        (lambda: bl.plot_levels(study.assign(level="tough")), "not ours"),
        (lambda: bl.plot_waves("00../..../..../...."), "one solution"),
        (lambda: bl.plot_effort(study, ax=1), "Axes"),
        (lambda: bl.plot_estimates(study), "bl.estimate"),
        (lambda: bl.chart_data(study, "pie"), "'pie'"),
    ]:
        with pytest.raises(bl.InputError, match=reason):
            call()
    assert not plt.get_fignums()
