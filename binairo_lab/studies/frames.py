"""Make a user's DataFrame ready for statistics, and say in a line what it holds."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from binairo_lab.core.errors import InputError, listed, quoted
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.formats.entry import only
from binairo_lab.formats.options import checked_options
from binairo_lab.formats.sources import read_given
from binairo_lab.studies.columns import OWN, SCALES, applicable
from binairo_lab.words.phrases import counted, sizes_named

SIZE = "size"
"""A column made from `rows` and `cols`, with values such as `8x12`, from small to large."""

_DUG = {
    "minimal": "dug until no clue can go",
    "techniques": "dug as far as a set of techniques allows",
    "givens": "stopped at a number of givens",
    "game": "made as the game makes them",
    "planted": "with random cells of a full grid given",
    "random": "with random symbols in random cells",
    OWN: "supplied, not drawn here",
}
_DECIMAL = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:e[+-][0-9]+)?"


def prepared(study: object, needed: Iterable[str]) -> pd.DataFrame:
    """The rows that have all the `needed` values, numbered from 0, with ordered labels and sizes.

    A study that went through `pandas.read_csv` or `concat` gets its ordered categories back.
    """
    if not isinstance(study, pd.DataFrame):
        raise InputError(
            f"a study is a DataFrame, as bl.study and bl.load_study return, not {quoted(study)}."
        )
    table, needed = study.reset_index(drop=True), list(needed)
    if not table.columns.is_unique:
        raise InputError("two columns of this table have the same name. Rename one.")
    for name, whole in SCALES.items():
        for scale in applicable(whole, False), whole:
            if name in table and table[name].dropna().isin(scale).all():
                table[name] = pd.Categorical(table[name].astype(object), scale, ordered=True)
                break
    if SIZE not in table and {"rows", "cols"} <= set(table):
        table[SIZE] = sizes(table)
    if missing := [quoted(name) for name in needed if name not in list(table)]:
        raise InputError(f"the table has no column {listed(missing, 'or')}. See bl.study.")
    table = table.dropna(subset=needed).reset_index(drop=True)
    if table.empty:
        raise InputError(f"no row of the table has a value for {listed(dict.fromkeys(needed))}.")
    return table


def sizes(table: pd.DataFrame) -> "pd.Categorical[str]":
    shapes = list(zip(table["rows"], table["cols"], strict=True))
    by_area = sorted(set(shapes), key=lambda shape: (shape[0] * shape[1], shape))
    names = {shape: f"{shape[0]}x{shape[1]}" for shape in by_area}
    return pd.Categorical([names[shape] for shape in shapes], list(names.values()), ordered=True)


def numbers(values: "pd.Series") -> NDArray[np.float64]:
    """A column as numbers. An ordered category counts by its rank."""
    if isinstance(values.dtype, pd.CategoricalDtype) and values.cat.ordered:
        return np.asarray(values.cat.codes, float)
    if not holds_numbers(values):
        raise InputError(
            f"the column {quoted(values.name)} holds neither numbers nor ordered categories."
        )
    found = np.asarray(values.astype(float), np.float64)
    if not np.isfinite(found).all():
        raise InputError(f"the column {quoted(values.name)} holds an infinite value.")
    return found


def holds_numbers(values: "pd.Series") -> bool:
    """Decimals such as `2.50` count, though a study keeps them as text to lose no digit."""
    if pd.api.types.is_numeric_dtype(values):
        return True
    if values.dtype.kind != "O" or isinstance(values.dtype, pd.CategoricalDtype):
        return False
    texts = values.astype(str)
    return bool(texts.str.fullmatch(_DECIMAL).all() and not texts.str.isdigit().all())


def clusters(table: pd.DataFrame) -> NDArray[np.intp]:
    """A number for each row, shared by the rows from one grid, or else by those of one puzzle."""
    found = np.full(len(table), -1)
    for name in "grid_id", "solution", "puzzle":
        if name in table and (found < 0).any():
            codes = pd.factorize(table[name].astype("string"))[0]
            found = np.where((found < 0) & (codes >= 0), found.max() + 1 + codes, found)
    return np.where(found < 0, found.max() + 1 + np.arange(len(table)), found)


def puzzle_in(row: "pd.Series") -> Grid:
    """The puzzle of one row, with its rule switch."""
    if row.isna()["puzzle"]:
        raise InputError("this row has no puzzle, as the time limit came first. Choose another.")
    options = checked_options(None, EMPTY, bool(row.get("distinct", True)))
    if (entry := only(read_given(row["puzzle"], options))) is None:
        raise InputError(f"there is no puzzle in {quoted(row['puzzle'])}.")
    return entry.grid


def has_signs(table: pd.DataFrame) -> NDArray[np.bool_]:
    """For each row, whether its puzzle has a sign."""
    puzzles = table["puzzle"].astype(str) if "puzzle" in table else pd.Series("", table.index)
    return puzzles.str.contains("+r", regex=False, na=False).to_numpy(bool)


def sample_words(table: pd.DataFrame) -> str:
    """How many puzzles there are, and how they were drawn. One in several rows counts once."""
    if "puzzle" in table:
        table = table[~table.filter(["puzzle", "grid_id", "techniques"]).astype(str).duplicated()]
    words = counted(len(table), "puzzle")
    if {"rows", "cols"} <= set(table):
        words += f", {sizes_named(list(sizes(table).categories))}"
    if (signed := has_signs(table)).any():
        words += ", with signs" if signed.all() else f", {signed.sum():,} with signs"
    if samplers := _values(table, "sampler"):
        words += ", " + listed([_DUG.get(name, name) for name in samplers], "or")
    if methods := _values(table, "grids"):
        words += f", from {listed(methods)} grids"
    return words + "."


def _values(table: pd.DataFrame, name: str) -> list[str]:
    return [str(each) for each in table[name].dropna().unique()] if name in table else []
