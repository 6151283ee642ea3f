"""A study's rows as a DataFrame."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import pandas as pd

from binairo_lab.core.errors import InputError
from binairo_lab.studies import columns as known
from binairo_lab.studies.columns import FORMAT, ColumnKind, Columns, Row, kind_of, spelling

_NULLABLE = {"int": "Int64", "bool": "boolean", "float": "float64", "text": "str"}
_PLAIN = {"Int64": "int64", "boolean": "bool"}


def study_table(columns: Columns, rows: Iterable[Row]) -> pd.DataFrame:
    """The rows, with numpy's own types wherever no value is missing."""
    table = typed_table(columns, rows)
    plain = {
        name: _PLAIN[str(values.dtype)]
        for name, values in table.items()
        if str(values.dtype) in _PLAIN and name != "tightest" and not values.hasnans
    }
    return table.astype(plain)


def typed_table(columns: Columns, rows: Iterable[Row]) -> pd.DataFrame:
    """The rows, with types that do not depend on which rows they are."""
    texts = list(zip(*rows, strict=True)) or [()] * len(columns)
    pairs = zip(columns.items(), texts, strict=True)
    return pd.DataFrame({name: _typed(kind, each) for (name, kind), each in pairs})


def stored_table(stored: Iterable[Row], path: Path) -> pd.DataFrame:
    """The names and then the rows that were read from a file, with the types that they had."""
    names, *rows = [*stored] or [[]]
    if not {*known.measured(False), *known.CONSTANT} <= set(names):
        raise InputError(
            "this file lacks the columns of a study. bl.study measures a file of puzzles.",
            str(path),
        )
    if len(set(names)) < len(names) or any(len(row) != len(names) for row in rows):
        raise InputError("its rows do not fit its heading, so it is damaged.", str(path))
    if {row[names.index("format")] for row in rows} - {str(FORMAT)}:
        raise InputError(
            "this study is in a newer format, or damaged. Upgrade binairo-lab.", str(path)
        )
    asked = list(map(_asked, {row[names.index("parameters")] for row in rows}))
    ours = known.measured(any(each.get("signs") for each in asked)) | known.ORIGIN | known.CONSTANT
    for searched in (each.get("search") for each in asked):
        for by in searched if isinstance(searched, list) else ():
            ours[known.count_column(known.NODES, str(by))] = "int"
    ours |= {name: kind for name, kind in known.SOLVER_WORK.items() if "conflicts" in names}
    if rows and dict(zip(names, rows[0], strict=True)).get("sampler") != known.OWN:
        ours |= known.DRAWN
    kinds = {
        name: ours.get(name) or _kind_of_all({row[at] for row in rows}, name)
        for at, name in enumerate(names)
    }
    try:
        return study_table(kinds, rows)
    except (KeyError, ValueError, OverflowError) as error:
        raise InputError(f"a value does not fit its column: {error}.", str(path)) from error


def _asked(parameters: str) -> dict[str, object]:
    """The request. A column called `signs` or `nodes_lines` does not tell: it may be the user's."""
    with suppress(ValueError, TypeError, RecursionError):
        return dict(json.loads(parameters))
    return {}


def _kind_of_all(texts: set[str], name: str) -> ColumnKind:
    is_count = name.startswith(known.STEPS)
    if is_count and all(text.removesuffix(".0").isdecimal() for text in texts - {""}):
        return "int"
    return kind_of(set(map(spelling, texts)))


def _typed(kind: ColumnKind, texts: tuple[str, ...]) -> "pd.Series":
    if isinstance(kind, tuple):
        codes = {"": -1} | {label: at for at, label in enumerate(kind)}
        scale = pd.CategoricalDtype(list(kind), ordered=True)
        return pd.Series(pd.Categorical.from_codes([codes[text] for text in texts], dtype=scale))
    values = {text: _value(kind, text) for text in set(texts)}
    return pd.Series([values[text] for text in texts], dtype=_NULLABLE[kind])


def _value(kind: ColumnKind, text: str) -> object:
    if not text or kind == "text":
        return text or None
    if kind == "bool":
        return {"true": True, "false": False}[text.lower()]
    # pandas writes 3.0 for a 3 in a column that has gaps.
    return int(text.removesuffix(".0")) if kind == "int" else float(text)
