"""Means, shares and paired ratios for each group of a table, with 95% intervals."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from binairo_lab.core.confidence import Interval, mean_interval, share_interval, student_interval
from binairo_lab.core.errors import InputError, quoted
from binairo_lab.studies.frames import clusters, numbers

FIGURES = ["n", "estimate", "low", "high"]
"""The columns of a table of estimates, after its keys."""


def means(table: pd.DataFrame, value: str, by: Sequence[str]) -> pd.DataFrame:
    """Each group's mean. That of a column of 0s and 1s is a share, and has a share's interval."""
    interval = share_interval if np.isin(numbers(table[value]), (0, 1)).all() else mean_interval
    return for_each_group(table, by, lambda group: interval(numbers(group[value]), clusters(group)))


def shares(table: pd.DataFrame, label: str, by: Sequence[str]) -> pd.DataFrame:
    """Each label's share of each group. `n` is the size of the group."""
    labels = table[label].astype("category").cat.remove_unused_categories().dtype
    assert isinstance(labels, pd.CategoricalDtype)
    rows = []
    for key, group in _groups(table, by):
        grids = clusters(group)
        for each in labels.categories:
            rows.append(
                (*key, each, *share_interval((group[label] == each).to_numpy(float), grids))
            )
    return estimates(rows, [*by, label], table.astype({label: labels}))


def ratios(table: pd.DataFrame, value: str, by: Sequence[str], base: object) -> pd.DataFrame:
    """Each group's mean over that of the group whose last key is `base`, on the grids in both."""
    *outer, arm = by
    if not pd.api.types.is_scalar(base):
        raise InputError(f"relative_to is one value of the column {arm}, not {quoted(base)}.")
    if not (is_base := table[arm].isin([base])).any():
        raise InputError(f"no row has {quoted(base)} in the column {quoted(arm)}.")
    table = table.assign(**{value: numbers(table[value])}, _grid=clusters(table))
    keys = [*outer, "_grid"]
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
            return Interval(len(group), np.nan, withheld="the mean to divide by is 0")
        found = over.sum() / under.sum()
        return student_interval(found, (over - found * under) / under.sum(), clusters(group))

    return for_each_group(pairs, by, ratio)


def paired(table: pd.DataFrame, by: Sequence[str], base: object) -> pd.DataFrame:
    """The rows on which `ratios` rest."""
    *outer, arm = by
    marked = table.assign(_base=table[arm].isin([base]), _grid=clusters(table))
    arms = marked.groupby([*outer, "_grid"], observed=True)["_base"].transform("nunique")
    return table[(arms == 2).to_numpy()]


def for_each_group(
    table: pd.DataFrame, by: Sequence[str], measure: Callable[[pd.DataFrame], Interval]
) -> pd.DataFrame:
    """A row for each group: its keys, then its interval."""
    return estimates([(*key, *measure(group)) for key, group in _groups(table, by)], by, table)


def estimates(
    rows: Sequence[tuple[object, ...]], keys: Sequence[str], like: pd.DataFrame
) -> pd.DataFrame:
    """A table of keys and intervals. `attrs["withheld"]` says why any interval is missing."""
    table = pd.DataFrame([row[:-1] for row in rows], columns=[*keys, *FIGURES])
    table = table.astype({name: like[name].dtype for name in keys if name in like})
    table.attrs["withheld"] = "; ".join(dict.fromkeys(str(row[-1]) for row in rows if row[-1]))
    return table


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
