"""How well one column orders another, with 95% intervals."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from binairo_lab.core import confidence
from binairo_lab.core.confidence import Floats, Interval
from binairo_lab.core.errors import InputError, listed, quoted
from binairo_lab.studies.frames import clusters, holds_numbers, numbers
from binairo_lab.studies.intervals import estimates, for_each_group

MEASURES = {"effort": 1, "hardest": 1, "level": 1, "book": 1, "givens": -1}
"""What may predict a publisher's label, and whether more of it means harder."""

_MOST_LABELS = 200


def correlations(table: pd.DataFrame, first: str, second: str, by: Sequence[str]) -> pd.DataFrame:
    """Spearman's rank correlation in each group."""
    return for_each_group(table, by, lambda group: spearman(group, first, second))


def spearman(table: pd.DataFrame, first: str, second: str) -> Interval:
    """Pearson's correlation of the ranks. It is NaN where either column is constant."""
    rows = len(table)
    a, b = (_dense(numbers(table[name])) for name in (first, second))
    if not (a.any() and b.any()):
        return Interval(rows, np.nan, withheld=confidence.NO_SPREAD)
    x, y = (0.5 - _mean_above(each, np.ones(rows)) for each in (a, b))
    spread = x.std() * y.std()
    rho = float(np.clip(x @ y / rows / spread, -1, 1))
    # A row enters each moment directly, and by raising the rank of every row above it.
    influence = (x * y + _mean_above(a, y) + _mean_above(b, x)) / spread
    for dense, ranks in (a, x), (b, y):
        influence -= rho / 2 * (ranks**2 + 2 * _mean_above(dense, ranks)) / ranks.var()
    influence = (influence - influence.mean()) / rows
    return confidence.correlation_interval(rho, influence, clusters(table))


def agreements(table: pd.DataFrame, label: str) -> pd.DataFrame:
    """For each measure, the share of same-size pairs with different labels that it orders alike."""
    if table[label].nunique() > _MOST_LABELS:
        raise InputError(
            f"the column {quoted(label)} has more than {_MOST_LABELS} values. Group them into "
            "labels first, as pandas.qcut does."
        )
    labels = numbers(table[label])
    rows = [
        (measure, *concordance(table, labels, sign * numbers(table[measure])))
        for measure, sign in MEASURES.items()
    ]
    found = estimates(rows, ["measure"], pd.DataFrame())
    if found["estimate"].isna().all():
        raise InputError(
            "no two puzzles of one size have different labels, so none can be ordered."
        )
    return found


def in_order(labels: "pd.Series", order: Sequence[object] | None) -> "pd.Series":
    """A publisher's labels, ranked. Numbers and ordered categories need no `order`."""
    present = list(labels.unique())
    if order is None:
        if holds_numbers(labels) or getattr(labels.dtype, "ordered", False):
            return labels
        raise InputError(
            f"say which label is easiest: pass order= with {_some(present)}, from easy to hard."
        )
    if unknown := [each for each in present if each not in order]:
        raise InputError(f"the order leaves out {_some(unknown)}. List every label.")
    return labels.astype(object).astype(pd.CategoricalDtype(list(dict.fromkeys(order)), True))


def _some(labels: list[object]) -> str:
    return listed([quoted(each) for each in labels[:8]] + ["the rest"] * (len(labels) > 8))


def concordance(table: pd.DataFrame, labels: Floats, scores: Floats) -> Interval:
    """The share of same-size pairs with different labels that the scores order alike.

    A tie counts a half. Pairs are counted from a table of label by score, never listed.
    """
    rows = len(table)
    right, pairs = np.zeros(rows), np.zeros(rows)  # of the pairs that each row is in
    for at in map(np.asarray, table.groupby(["rows", "cols"]).indices.values()):
        label, score = _dense(labels[at]), _dense(scores[at])
        counts = np.zeros((label.max() + 1, score.max() + 1))
        np.add.at(counts, (label, score), 1)
        both_ways = _below_in_both(counts) + np.flip(_below_in_both(np.flip(counts)))
        right[at], pairs[at] = both_ways[label, score], len(at) - counts.sum(1)[label]
    if not pairs.any():
        return Interval(rows, np.nan)
    share, grids = float(right.sum() / pairs.sum()), clusters(table)
    count = min(confidence.independent(pairs, grids), pairs.sum() / 2)
    if count < confidence.FEWEST:
        return Interval(rows, share, withheld=f"{confidence.TOO_FEW}, spread over the labels")
    influence = 2 * (right - share * pairs) / pairs.sum()
    tosses = min(count, confidence.tosses(share, influence, grids, count))
    return confidence.wilson_interval(rows, share, tosses)


def _below_in_both(counts: Floats) -> Floats:
    """For each label and score, the rows with a lower label and a lower score, or half a tie."""
    easier = counts.cumsum(0) - counts
    return np.asarray(easier.cumsum(1) - easier / 2, float)


def _dense(values: Floats) -> NDArray[np.intp]:
    return np.unique(values, return_inverse=True)[1]


def _mean_above(dense: NDArray[np.intp], values: Floats) -> Floats:
    """For each row, the values of the rows ranked above it and half its ties, over all rows."""
    sums = np.bincount(dense, values)
    return np.asarray((sums.sum() - sums.cumsum() + sums / 2)[dense] / len(dense), float)
