"""How well one column orders another, with 95% intervals from a seeded bootstrap over grids."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from binairo_lab.core.errors import InputError, listed, quoted
from binairo_lab.studies.frames import grid_numbers, numbers
from binairo_lab.studies.intervals import UPPER_TAIL, Floats, Interval, for_each_group

RESAMPLES = 1000

MEASURES = {"effort": 1, "hardest": 1, "level": 1, "book": 1, "givens": -1}
"""What may predict a publisher's label, and whether more of it means harder."""

_MOST_LABELS = 200

Statistic = Callable[[Floats], float]
"""Takes how many times each row counts."""


def correlations(table: pd.DataFrame, first: str, second: str, by: Sequence[str]) -> pd.DataFrame:
    """Spearman's rank correlation in each group."""
    return for_each_group(
        table, by, lambda group: _bootstrap(spearman(group, first, second), group)
    )


def spearman(table: pd.DataFrame, first: str, second: str) -> Statistic:
    """NaN where either column is constant."""
    columns = [_dense(numbers(table[name])) for name in (first, second)]

    def correlation(weights: Floats) -> float:
        x, y = (_centred_ranks(column, weights) for column in columns)
        spread = (weights @ x**2 * (weights @ y**2)) ** 0.5
        return float(weights @ (x * y) / spread) if spread else np.nan

    return correlation


def agreements(table: pd.DataFrame, label: str) -> pd.DataFrame:
    """For each measure, the share of same-size pairs with different labels that it orders alike."""
    if table[label].nunique() > _MOST_LABELS:
        raise InputError(
            f"the column {quoted(label)} has more than {_MOST_LABELS} values. Group them into "
            "labels first, as pandas.qcut does."
        )
    rows = []
    for measure, sign in MEASURES.items():
        known = table.dropna(subset=measure)
        share = _concordance(known, numbers(known[label]), sign * numbers(known[measure]))
        rows.append((measure, *_bootstrap(share, known)))
    found = pd.DataFrame(rows, columns=["measure", *Interval._fields])
    if found["estimate"].isna().all():
        raise InputError(
            "no two puzzles of one size have different labels, so none can be ordered."
        )
    return found


def in_order(labels: "pd.Series", order: Sequence[object] | None) -> "pd.Series":
    """A publisher's labels, ranked. Numbers and ordered categories need no `order`."""
    present = list(labels.unique())
    if order is None:
        if pd.api.types.is_numeric_dtype(labels) or getattr(labels.dtype, "ordered", False):
            return labels
        raise InputError(
            f"say which label is easiest: pass order= with {_some(present)}, from easy to hard."
        )
    if unknown := [each for each in present if each not in order]:
        raise InputError(f"the order leaves out {_some(unknown)}. List every label.")
    return labels.astype(object).astype(pd.CategoricalDtype(list(dict.fromkeys(order)), True))


def _some(labels: list[object]) -> str:
    return listed([quoted(each) for each in labels[:8]] + ["the rest"] * (len(labels) > 8))


def _concordance(table: pd.DataFrame, labels: Floats, scores: Floats) -> Statistic:
    """A tie counts a half. Pairs are counted from a table of label by score, never listed."""
    parts = [
        (at, _dense(labels[at]), _dense(scores[at]))
        for at in map(np.asarray, table.groupby(["rows", "cols"]).indices.values())
    ]

    def share(weights: Floats) -> float:
        right = pairs = 0.0
        for at, label, score in parts:
            counts = np.zeros((label.max() + 1, score.max() + 1))
            np.add.at(counts, (label, score), weights[at])
            easier = counts.cumsum(0) - counts
            right += (counts * (easier.cumsum(1) - easier / 2)).sum()
            pairs += counts.sum(1) @ easier.sum(1)
        return right / pairs if pairs else np.nan

    return share


def _dense(values: Floats) -> NDArray[np.intp]:
    return np.unique(values, return_inverse=True)[1]


def _centred_ranks(dense: NDArray[np.intp], weights: Floats) -> Floats:
    counts = np.bincount(dense, weights)
    return np.asarray((counts.cumsum() - counts / 2 - counts.sum() / 2)[dense], float)


def _bootstrap(statistic: Statistic, table: pd.DataFrame) -> Interval:
    estimate = statistic(np.ones(len(table)))
    if np.isnan(estimate):
        return Interval(len(table), np.nan, np.nan, np.nan)
    grids, rng = grid_numbers(table), np.random.RandomState(0)  # a stream that numpy has frozen
    count = grids.max() + 1
    again = [
        statistic(np.bincount(rng.randint(count, size=count), minlength=count)[grids].astype(float))
        for _ in range(RESAMPLES)
    ]
    low, high = np.nanquantile(again, [1 - UPPER_TAIL, UPPER_TAIL]) if count > 2 else [np.nan] * 2
    return Interval(len(table), estimate, low, high)
