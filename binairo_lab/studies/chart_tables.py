"""The numbers behind each chart of a study."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.kernel.labelling import EffortWave, effort_waves
from binairo_lab.studies.columns import STEPS
from binairo_lab.studies.frames import SIZE, prepared, sizes
from binairo_lab.studies.intervals import means, shares

_BIN_WIDTHS = (1, 2, 3, 5, 10, 20, 50)
_ROWS_A_BIN = 20
_FEWEST_BINS = 4


class ChartTable(NamedTuple):
    """A chart's `numbers`, and the `rows` that they come from, which have the same key columns."""

    numbers: pd.DataFrame
    rows: pd.DataFrame


def givens_table(study: object) -> ChartTable:
    """Mean givens for each size and level. Nine puzzles in ten lie from `p05` to `p95`."""
    rows = _graded(study)
    numbers = means(rows, "givens", [SIZE, "level"])
    givens = rows.groupby([SIZE, "level"], observed=True)["givens"]
    spread = {"p05": givens.quantile(0.05).to_numpy(), "p95": givens.quantile(0.95).to_numpy()}
    return ChartTable(numbers.assign(**spread), rows)


def levels_table(study: object) -> ChartTable:
    """Each level's share of the puzzles of a size and number of givens, or of a bin round it."""
    rows = _with_bins(_graded(study))
    return ChartTable(shares(rows, "level", [SIZE, "givens"]), rows)


def effort_table(study: object) -> ChartTable:
    """Mean effort for each size and number of givens, or for a bin round that number."""
    rows = _graded(study, "effort")
    return ChartTable(means(_with_bins(rows), "effort", [SIZE, "givens"]), rows)


def techniques_table(study: object) -> ChartTable:
    """Each technique's mean share of a puzzle's steps, for each level."""
    rows = _graded(study)
    columns = [name for name in rows if str(name).startswith(STEPS)]
    steps = rows[columns].astype(float).fillna(0)
    traced = steps.sum(axis=1) > 0
    if not traced.any():
        raise InputError("no row of the table has its steps counted. See bl.study.")
    rows, steps = rows[traced].reset_index(drop=True), steps[traced].reset_index(drop=True)
    mix = steps.div(steps.sum(axis=1), axis=0)
    parts = [means(rows.assign(share=mix[name]), "share", ["level"]) for name in columns]
    for name, part in zip(columns, parts, strict=True):
        part.insert(1, "technique", str(name).removeprefix(STEPS).replace("_", "-"))
    numbers = pd.concat(parts).sort_values("level", kind="stable", ignore_index=True)
    numbers[["low", "high"]] = numbers[["low", "high"]].clip(0, 1)
    return ChartTable(numbers, rows)


def scales_table(study: object) -> ChartTable:
    """Each book label's share of the puzzles of each level."""
    rows = _graded(study, "book")
    return ChartTable(shares(rows, "book", ["level"]), rows)


def waves_table(puzzle: Grid, deadline: Deadline) -> pd.DataFrame:
    """The waves that `effort` adds up. They are exact, so they have no intervals."""
    waves = pd.DataFrame(effort_waves(puzzle, deadline), columns=list(EffortWave._fields))
    waves.insert(0, "wave", range(1, len(waves) + 1))
    return waves


TABLES: dict[str, Callable[[object], ChartTable]] = {
    "givens": givens_table,
    "levels": levels_table,
    "effort": effort_table,
    "techniques": techniques_table,
    "scales": scales_table,
}


def _graded(study: object, *needed: str) -> pd.DataFrame:
    rows = prepared(study, ["rows", "cols", "givens", "level", *needed])
    for name in {"level", *needed} & {"level", "book"}:
        if not isinstance(rows[name].dtype, pd.CategoricalDtype):
            raise InputError(f"the column {name} holds labels that are not ours. See bl.study.")
    return rows.assign(**{SIZE: sizes(rows)})  # a column of the user's may have that name


def _with_bins(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(givens=rows.groupby(SIZE, observed=True)["givens"].transform(_binned))


def _binned(values: "pd.Series") -> "pd.Series":
    """Each value as the mean of its bin, in the narrowest bins that are mostly well filled."""
    for width in _BIN_WIDTHS:
        bins = values.groupby(values // width)
        if bins.size().median() >= _ROWS_A_BIN or bins.ngroups <= _FEWEST_BINS:
            break
    return bins.transform("mean").astype(float).round(1)
