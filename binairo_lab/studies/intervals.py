"""Means, shares and paired ratios, with 95% intervals.

Rows dug from one grid are alike, so every standard error counts grids, not rows, as independent.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.studies.frames import grid_numbers, numbers

UPPER_TAIL = 0.975

Floats = NDArray[np.float64]


class Interval(NamedTuple):
    """From `n` rows. `low` and `high` are NaN where there are too few."""

    n: int
    estimate: float
    low: float
    high: float


def means(table: pd.DataFrame, value: str, by: Sequence[str]) -> pd.DataFrame:
    """Each group's mean, with Student's interval."""

    def mean(group: pd.DataFrame) -> Interval:
        values = numbers(group[value])
        return _student(values.mean(), (values - values.mean()) / len(values), grid_numbers(group))

    return for_each_group(table, by, mean)


def shares(table: pd.DataFrame, label: str, by: Sequence[str]) -> pd.DataFrame:
    """Each label's share of each group, with Wilson's interval. `n` is the size of the group."""
    labels = table[label].astype("category").cat.remove_unused_categories().dtype
    assert isinstance(labels, pd.CategoricalDtype)
    rows = []
    for key, group in _groups(table, by):
        grids = grid_numbers(group)
        for each in labels.categories:
            rows.append((*key, each, *_wilson((group[label] == each).to_numpy(float), grids)))
    return _table(rows, [*by, label], table.astype({label: labels}))


def ratios(table: pd.DataFrame, value: str, by: Sequence[str], base: object) -> pd.DataFrame:
    """Each group's mean over that of the group whose last key is `base`, on the grids in both."""
    *outer, arm = by
    if not (is_base := table[arm].isin([base])).any():
        raise InputError(f"no row has {quoted(base)} in the column {quoted(arm)}.")
    table = table.assign(**{value: numbers(table[value])})
    keys = [*outer, "grid_id"]
    bases = table[is_base].groupby(keys, observed=True)[value].mean().rename("_base")
    pairs = table[~is_base].join(bases, on=keys, how="inner")
    if pairs.empty:
        raise InputError(
            f"no grid of {quoted(base)} is in another group, so there are no pairs to compare. "
            "Dig them with the same seed."
        )

    def ratio(group: pd.DataFrame) -> Interval:
        over, under = group[value].to_numpy(), group["_base"].to_numpy()
        if not under.sum():
            return Interval(len(group), np.nan, np.nan, np.nan)
        found = over.sum() / under.sum()
        return _student(found, (over - found * under) / under.sum(), grid_numbers(group))

    return for_each_group(pairs, by, ratio)


def for_each_group(
    table: pd.DataFrame, by: Sequence[str], measure: Callable[[pd.DataFrame], Interval]
) -> pd.DataFrame:
    """A row for each group: its keys, then its interval."""
    return _table([(*key, *measure(group)) for key, group in _groups(table, by)], by, table)


def _groups(
    table: pd.DataFrame, by: Sequence[str]
) -> list[tuple[tuple[object, ...], pd.DataFrame]]:
    """Numbers and categories come in their order, and text in the order in which it first shows."""
    if not by:
        return [((), table)]
    keys = [
        table[name].astype(pd.CategoricalDtype(table[name].unique()))
        if table[name].dtype in (object, "str")
        else table[name]
        for name in by
    ]
    return list(table.groupby(keys, observed=True))


def _table(
    rows: Sequence[tuple[object, ...]], keys: Sequence[str], like: pd.DataFrame
) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=[*keys, *Interval._fields])
    return table.astype({name: like[name].dtype for name in keys})


def _variance(pulls: Floats, grids: NDArray[np.intp]) -> tuple[float, int]:
    """An estimate's variance from each row's pull on it, and the number of grids."""
    sums = np.bincount(grids, pulls)
    count = len(sums)
    return (float(sums @ sums) * count / (count - 1) if count > 1 else np.nan), count


def _student(estimate: float, pulls: Floats, grids: NDArray[np.intp]) -> Interval:
    variance, count = _variance(pulls, grids)
    reach = stdtrit(count - 1, UPPER_TAIL) * variance**0.5
    return Interval(len(pulls), estimate, estimate - reach, estimate + reach)


def _wilson(hits: Floats, grids: NDArray[np.intp]) -> Interval:
    """Rows that share grids count as the number of independent rows that would say as much."""
    share, rows = hits.mean(), len(hits)
    variance, count = _variance((hits - share) / rows, grids)
    worth = min(rows, share * (1 - share) / variance) if count < rows and variance > 0 else count
    weight = ndtri(UPPER_TAIL) ** 2 / worth
    middle = (share + weight / 2) / (1 + weight)
    reach = (weight * share * (1 - share) + weight**2 / 4) ** 0.5 / (1 + weight)
    return Interval(
        rows, share, np.clip(middle - reach, 0, share), np.clip(middle + reach, share, 1)
    )
