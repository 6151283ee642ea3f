"""Figures from a study, each with a 95% interval that allows for rows dug from one grid.

Where the rows are too few for an interval to be trusted, its ends are NaN and a warning says why.
"""

import warnings
from collections.abc import Iterable
from typing import Any

import pandas as pd

from binairo_lab.core.errors import InputError, is_list, one_or_many, quoted
from binairo_lab.studies import intervals, ranking
from binairo_lab.studies.frames import holds_numbers, prepared, sample_words

Keys = str | Iterable[str] | None


def estimate(
    study: pd.DataFrame, column: str, *, by: Keys = None, relative_to: object = None
) -> pd.DataFrame:
    """The mean of a column of numbers, or the share of each label in any other, for each group.

    `by` names the columns that make the groups, and may name `size`. With `relative_to`, a value
    of the last of them, each mean is divided by that group's, on the grids that both have.
    The columns are the keys, `n`, `estimate`, `low` and `high`.
    """
    keys = _keys(by, column)
    if relative_to is not None:
        if not keys:
            raise InputError("relative_to is a value of the last column in by=, so name one.")
        table = prepared(study, [column, *keys])
        found = intervals.ratios(table, column, keys, relative_to)
        table = intervals.paired(table, keys, relative_to)
        return _noted(found, table, f"Mean {column}, relative to {relative_to}", 1, percent=True)
    table = prepared(study, [column, *keys])
    if holds_numbers(table[column]) and table[column].dtype.kind != "b":
        return _noted(intervals.means(table, column, keys), table, f"Mean {column}")
    found = intervals.shares(table, column, keys)
    found.attrs["shares_of"] = column
    return _noted(found, table, "Share of puzzles", percent=True)


def correlation(study: pd.DataFrame, first: str, second: str, *, by: Keys = "size") -> pd.DataFrame:
    """Spearman's rank correlation of two columns, within each size unless `by` says otherwise."""
    keys = _keys(by, first, second)
    table = prepared(study, [first, second, *keys])
    found = ranking.correlations(table, first, second, keys)
    return _noted(found, table, f"Rank correlation of {first} and {second}", 0)


def agreement(
    study: pd.DataFrame, label: str, *, order: Iterable[object] | None = None
) -> pd.DataFrame:
    """How often effort, our labels and fewer givens order two puzzles as the column `label` does.

    It counts pairs of one size with different labels, and a tie as a half, so chance is 0.5.
    `order` lists the labels from easy to hard, unless they are numbers or ordered categories.
    """
    _keys(None, label)
    table = prepared(study, [label, "rows", "cols", *ranking.MEASURES])
    if isinstance(order, str):
        order = [each.strip() for each in order.split(",")]
    if order is not None and not is_list(order):
        raise InputError(f"the order is a list of labels, not {quoted(order)}.")
    table[label] = ranking.in_order(table[label], None if order is None else list(order))
    measure = "Same-size pairs ordered as the labels order them"
    return _noted(ranking.agreements(table, label), table, measure, 0.5, percent=True)


def _keys(by: Keys, *measured: str) -> list[str]:
    """The columns in `by`. They and the `measured` ones must be named by text."""
    keys: list[Any] = [] if by is None else one_or_many(by)
    if odd := [name for name in [*keys, *measured] if not isinstance(name, str)]:
        raise InputError(f"a column is named by text, not by {quoted(odd[0])}.")
    for name in keys:
        if [*keys, *measured, *intervals.FIGURES].count(name) > 1:
            raise InputError(f"the column {quoted(name)} would stand twice in the result.")
    return keys


def _noted(
    found: pd.DataFrame,
    table: pd.DataFrame,
    measure: str,
    neutral: float | None = None,
    percent: bool = False,
) -> pd.DataFrame:
    """The result, with what `plot_estimates` needs to label it."""
    sample = sample_words(table)
    found.attrs.update(measure=measure, sample=sample, neutral=neutral, percent=percent)
    found.attrs["groups"] = len(found)
    if reason := found.attrs["withheld"]:
        missing = f"{found['low'].isna().sum()} of {len(found)}"
        warnings.warn(f"Intervals withheld ({missing}): {reason}.", stacklevel=3)
    return found
