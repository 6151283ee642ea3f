"""The puzzles in a Python value: text, a record, nested lists, an array or a DataFrame."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from binairo_lab.core.codes import looks_like_code
from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import Grid, grid_from_code
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.canonical import read_canonical
from binairo_lab.formats.columns import PUZZLE_FIELDS, field_key
from binairo_lab.formats.decoding import text_lines
from binairo_lab.formats.elsewhere import kept_elsewhere
from binairo_lab.formats.entry import Entry, Outcome, attempt
from binairo_lab.formats.layout.grids import read_table
from binairo_lab.formats.layout.table import MarkRow, MarkTable, without_labels
from binairo_lab.formats.lines import LONGEST_LINE, LineKind, TextLine
from binairo_lab.formats.literals import MAX_DEPTH, Value
from binairo_lab.formats.marks import mark_of
from binairo_lab.formats.options import Options
from binairo_lab.formats.records import read_record
from binairo_lab.formats.signs.lattice import is_lattice, lattice_entry
from binairo_lab.formats.text import scan


def read_lines(texts: Iterable[str], options: Options, depth: int = 0) -> Iterator[Outcome]:
    """The puzzles on lines of text, in any form."""
    for found in scan(texts, options):
        if isinstance(found, Value):
            for outcome in read_value(found.value, options, depth + 1):
                yield _on_line(outcome, found.line)
        else:
            yield found


def read_value(value: object, options: Options, depth: int = 0) -> Iterator[Outcome]:
    """The puzzles in a value."""
    value = _built_in(value)
    if depth > MAX_DEPTH:
        yield InputError(f"the lists nest over {MAX_DEPTH} deep.")
    elif isinstance(value, Grid):
        yield Entry(value)
    elif isinstance(value, str):
        yield from _read_text(value, options, depth)
    elif isinstance(value, Mapping):
        yield from read_record(value, options, partial(_read_some, depth=depth + 1))
    elif isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes):
        yield from _read_items(iter(value), options, depth)
    else:
        yield InputError(
            f"a puzzle is text, nested lists, an array or a DataFrame, not {_described(value)}."
        )


def _described(value: object) -> str:
    return "None" if value is None else f"a value of type {type(value).__name__}"


def _on_line(outcome: Outcome, line: int | None) -> Outcome:
    """An outcome on the line of its record, and not on a line within that record's text."""
    if isinstance(outcome, InputError):
        return InputError(outcome.reason, line=line)
    return outcome.at(None, line)


def _built_in(value: Any) -> object:
    """An array, a Series or a DataFrame as lists and dicts, without importing their libraries."""
    if isinstance(value, str | list | dict | Grid | type):
        return value
    if hasattr(value, "columns") and hasattr(value, "itertuples"):
        rows = value.itertuples(index=False, name=None)
        if any(field_key(name) in PUZZLE_FIELDS for name in value.columns):
            return (dict(zip(value.columns, row, strict=True)) for row in rows)
        return (row[0] for row in rows) if len(value.columns) == 1 else rows
    if hasattr(value, "to_dict") and "puzzle" in map(field_key, getattr(value, "index", ())):
        return value.to_dict()
    return value.tolist() if hasattr(value, "tolist") else value


def _read_text(text: str, options: Options, depth: int) -> Iterator[Outcome]:
    if entry := read_canonical(text, options) or _wrapped_code(text, options):
        yield entry
    elif "\n" in text.strip() or "\r" in text.strip():
        yield from read_lines(text_lines(text), options, depth)
    else:
        outcomes = (_on_line(each, None) for each in read_lines(text_lines(text), options, depth))
        if pointer := kept_elsewhere(text):
            yield next((each for each in outcomes if isinstance(each, Entry)), pointer)
        else:
            yield from outcomes


def _wrapped_code(text: str, options: Options) -> Entry | None:
    """A long code that a page or a mail broke over lines."""
    if len(text) > LONGEST_LINE or not looks_like_code(text) or options.size:
        return None
    try:
        return Entry(grid_from_code(text))
    except InputError:
        return None


def _read_items(items: Iterator[object], options: Options, depth: int) -> Iterator[Outcome]:
    """A list is one puzzle's cells, or its rows, or else whole puzzles."""
    head = [_built_in(item) for item in islice(items, MAX_SIDE**2 + 1)]
    if not head:
        return
    if all(map(_is_cell, head)):
        yield from read_table(MarkTable([MarkRow([*map(mark_of, head)])]), options)
    elif all(isinstance(item, str) for item in head) and _is_row_text(str(head[0]), options):
        texts = (str(item) for item in chain(head, items))
        yield from (_on_line(outcome, None) for outcome in read_lines(texts, options, depth))
    elif _is_row(head[0]):
        yield from _read_rows(chain(head, items), options)
    else:
        for item in chain(head, items):
            yield from _read_some(item, options, depth + 1)


def _is_cell(item: object) -> bool:
    if isinstance(item, str):
        return len(mark_of(item)) < 3 and (len(item) < MIN_SIDE or " " not in item)
    return not isinstance(item, Iterable | Grid)


def _is_row_text(text: str, options: Options) -> bool:
    kind = TextLine(1, text, options).kind
    return "\n" not in text and kind in (LineKind.ROW, LineKind.BLANK, LineKind.DOUBTFUL)


def _is_row(item: object) -> bool:
    if not isinstance(item, Sequence) or isinstance(item, str):
        return False
    return 2 * sum(map(_is_cell, item[:MAX_SIDE])) >= len(item[:MAX_SIDE])


def _read_rows(items: Iterator[object], options: Options) -> Iterator[Outcome]:
    rows: list[MarkRow] = []
    for item in map(_built_in, items):
        if not isinstance(item, Sequence):
            yield InputError(f"row {len(rows) + 1} is {_described(item)}, not a list of cells.")
            return
        if len(item) > MAX_SIDE**2 or len(rows) > MAX_SIDE**2:
            yield InputError(f"the grid is far too large: no side may be over {MAX_SIDE}.")
            return
        rows.append(MarkRow([*map(mark_of, item)]))
    if len(rows) % 4 == 3 and is_lattice(rows):
        yield attempt(None, lattice_entry, rows, options)
        return
    table = without_labels(MarkTable(rows))
    yield from read_table(table, options)


def _read_some(value: object, options: Options, depth: int) -> Iterator[Outcome]:
    """The puzzles in a value that must hold one at least."""
    found = False
    for outcome in read_value(value, options, depth):
        found = True
        yield outcome
    if not found:
        what = quoted(value) if isinstance(value, str) else "an empty list"
        yield InputError(f"{what} is no puzzle.")
