"""From lines of text to a table: find what separates the cells, if anything does."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from binairo_lab.core.sizes import MIN_SIDE
from binairo_lab.formats.layout.labels import (
    LEADING_LABEL,
    are_labels,
    are_packed_labels,
    column_labels,
)
from binairo_lab.formats.layout.table import (
    MarkRow,
    MarkTable,
    marks_its_empties,
    without_labels,
    without_margins,
)
from binairo_lab.formats.marks import BLANK, mark_of
from binairo_lab.formats.options import Options

_WORD = re.compile(r"\S+")
_DASHES = re.compile(r"[ |]*-[-| ]*")
_NEGATIVE = re.compile("-[0-9]")


class RowText(NamedTuple):
    """A line that holds a row, in plain characters."""

    line: int | None
    text: str


def split(lines: Sequence[RowText], options: Options) -> MarkTable:
    """The table on some lines, without labels and, where they can be told, without margins."""
    texts = [line.text for line in lines if line.text.strip()]
    if 2 * sum("|" in text for text in texts) > len(texts):
        return _barred([line for line in lines if line.text.strip(" \t,;")], options)
    for separator in "\t;,":
        if any(separator in text.rstrip() for text in texts):
            return _delimited(lines, separator, options)
    return _unseparated([RowText(line, _no_separators(text)) for line, text in lines], options)


def fields(text: str, separator: str) -> list[str]:
    """The fields of one line of CSV."""
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return text.split(separator)


def _mark_rows(lines: Sequence[RowText], cells: list[list[str]]) -> list[MarkRow]:
    pairs = zip(lines, cells, strict=True)
    return [MarkRow([*map(mark_of, row)], line) for (line, _), row in pairs]


def _no_separators(text: str) -> str:
    return text.rstrip("\t") if text.strip(" \t,;") else text.strip("\t,;")


def _delimited(lines: Sequence[RowText], separator: str, options: Options) -> MarkTable:
    """Fields between tabs, semicolons or commas, as a spreadsheet saves them."""
    cells = [fields(text, separator) for _, text in lines]
    filled = [[cell for cell in row if cell.strip()] for row in cells]
    if _hold_packed_marks(filled, options):
        texts = [RowText(line, " ".join(row)) for (line, _), row in zip(lines, filled, strict=True)]
        return _unseparated(texts, options)
    rows = _mark_rows(lines, cells)
    used = [row.marks for row in rows if not row.is_blank]
    trimmed = len(set(map(len, used))) > 1 and all(marks[-1] for marks in used)
    if not trimmed:  # then an empty row has its separators, and a line without any is a stray
        rows = [row for row in rows if len(row.marks) > 1 or not row.is_blank]
    table = MarkTable(rows, exact_rows=False, exact_cols=False, sheet=True)
    table = without_margins(without_labels(table))
    if table.is_exact and BLANK not in table.marks() and marks_its_empties(set(table.marks())):
        return table
    width = max(len(row.marks) for row in table.rows) if trimmed else table.width
    rows = [MarkRow([BLANK] * width, row.line) if row.is_blank else row for row in table.rows]
    return replace(table, rows=rows).padded(width if trimmed else 0)


def _hold_packed_marks(rows: list[list[str]], options: Options) -> bool:
    """Whether the fields are whole rows, perhaps after a label, and not single cells."""
    lasts = [row[-1] for row in rows if row]
    return all(len(mark_of(cell)) >= MIN_SIDE for cell in lasts) and all(
        set(cell.lower()) - {" "} <= options.marks for cell in lasts[-1:]
    )


def _barred(lines: list[RowText], options: Options) -> MarkTable:
    """Rows with bars: between all the cells, or only around them."""
    lines = _without_dashed_rules(lines)
    parts = [text.strip().split("|") for _, text in lines]
    inner = [mark_of(part) for row in parts[1:] or parts for part in row[1:-1]]
    if max(map(len, parts)) < MIN_SIDE or 2 * sum(len(mark) > 1 for mark in inner) > len(inner):
        return _framed(lines, options)
    barred = [row for row in _mark_rows(lines, parts) if len(row.marks) > 1]
    if not any(row.marks[0] for row in barred) and not any(row.marks[-1] for row in barred):
        table = MarkTable([MarkRow(row.marks[1:-1], row.line) for row in barred])
        if len(table.rows) % 2 and table.rows[0].is_blank:  # Markdown insists on a header
            table = MarkTable(table.rows[1:])
        return without_labels(table)
    table = without_labels(MarkTable(barred))
    if table.width % 2 and not any(row.marks[-1] for row in table.rows if row.marks):
        return table.columns(range(table.width - 1))
    return table


def _without_dashed_rules(lines: list[RowText]) -> list[RowText]:
    """Dashes between bars are a rule, unless they make a row in a grid that marks empties so."""
    others = [line for line in lines if not _DASHES.fullmatch(line.text)]
    marks = set("".join(text for _, text in others))
    if not others:
        kept = lines
    elif "-" not in marks and (marks & set("._?") or re.search(r"\| *\|", others[-1].text)):
        kept = others
    else:
        length = _ink(others[-1].text)
        kept = [line for line in lines if line in others or _ink(line.text) == length]
    if len(kept) > 2 and kept[1] == lines[1] and _DASHES.fullmatch(kept[1].text):
        top = [mark_of(part) for part in kept[0].text.split("|")]
        blank_header = not any(top) and len(kept) % 2 == 0
        if column_labels(top) or blank_header or len(kept) % 2:
            return [kept[0], *kept[2:]]
    return kept


def _ink(text: str) -> int:
    """How many bars and marks a line has."""
    parts = text.split("|")
    words = [mark_of(part) for part in parts] if len(parts) >= MIN_SIDE else parts
    return len("|".join(words).replace(" ", ""))


def _framed(lines: Sequence[RowText], options: Options) -> MarkTable:
    """Rows with a bar at their ends, after their labels, or between groups of cells."""
    lines, _ = _without_row_labels([line for line in lines if not _column_places(line.text)])
    texts = [text.strip() for _, text in lines]
    closed = all(len(text) > 1 and text[0] == text[-1] == "|" for text in texts)
    inner = [
        RowText(line, (text.strip() if closed else text).replace("|", "")) for line, text in lines
    ]
    return _unseparated(inner, options, framed=closed)


def _unseparated(lines: Sequence[RowText], options: Options, framed: bool = False) -> MarkTable:
    """Rows in which only spaces may part the cells, or may be cells themselves."""
    places: list[int] = []
    for end in 0, -1:
        filled = [at for at, line in enumerate(lines) if line.text.strip()]
        if len(filled) > 1 and (found := _column_places(lines[filled[end]].text)):
            lines = lines[filled[0] + 1 :] if end == 0 else lines[: filled[-1]]
            places = places or found
    lines, margin = _without_row_labels(lines)
    table = _worded([line for line in lines if line.text.strip()], options)
    if not _spaces_are_cells(lines, table, options, framed):
        return without_labels(table)
    exact_rows = framed or margin > 0
    if places and (aligned := _aligned(lines, places)):
        return MarkTable(aligned, exact_rows)
    inner = [RowText(line, text[margin:]) for line, text in lines]
    return _fixed_width(inner, options, exact_rows, framed)


def _column_places(text: str) -> list[int]:
    """Where each column's label ends, if a line holds column labels."""
    words = list(_WORD.finditer(text.replace("|", " ")))
    if len(words) == 1 and are_packed_labels(words[0][0].lower()):
        return list(range(words[0].start() + 1, words[0].end() + 1))
    return [words[at].end() for at in column_labels([word[0].lower() for word in words]) or ()]


def _without_row_labels(lines: Sequence[RowText]) -> tuple[Sequence[RowText], int]:
    """The lines with spaces in place of their labels, and the width that these took, if any."""
    filled = [line for line in lines if line.text.strip()]
    labels = [label for line in filled if (label := LEADING_LABEL.match(line.text))]
    if len(labels) < len(filled) or not are_labels([label[1].lower() for label in labels]):
        return lines, 0
    blanked = [
        RowText(line, " " * label.end() + text[label.end() :])
        for (line, text), label in zip(filled, labels, strict=True)
    ]
    margin = max(label.end() for label in labels)
    return blanked, margin + all(text[margin : margin + 1] in ("", " ") for _, text in blanked)


def _worded(lines: list[RowText], options: Options) -> MarkTable:
    """A cell for each word if words are marks, or else for each character but the spaces."""
    rows = [MarkRow([*map(mark_of, text.split())], line) for line, text in lines]
    words = {mark for row in rows for mark in row.marks} - {options.empty}
    single = all(len(word) < 2 or _NEGATIVE.fullmatch(word) for word in words)
    if single and any(len(row.marks) > 1 for row in rows):
        return MarkTable(rows)
    rows = [MarkRow(list("".join(text.lower().split())), line) for line, text in lines]
    return MarkTable(rows, packed=True)


def _spaces_are_cells(
    lines: Sequence[RowText], worded: MarkTable, options: Options, framed: bool
) -> bool:
    """Whether spaces are the empty cells: no mark is, and they are not the same in each row."""
    marks = set(worded.marks())
    if marks_its_empties(marks) or options.empty in marks:
        return False
    texts = [text for _, text in lines if text.strip() or framed]
    lengths = {len(row.marks) for row in worded.rows}
    if len(lengths) == 1 and min(lengths) >= MIN_SIDE and len(worded.rows) == len(texts):
        shapes = {_WORD.sub(lambda word: "#" * len(word[0]), text.strip()) for text in texts}
        indents = {len(text) - len(text.lstrip()) for text in texts}
        empty_row = any(text.isspace() and len(text) == len(texts[0]) for _, text in lines)
        if not worded.packed and len(worded.rows) == min(lengths):
            return False
        if len(shapes) == 1 and (
            not worded.packed or (len(indents) == 1 and " " not in min(shapes))
        ):
            return empty_row and worded.packed and len(worded.rows) != min(lengths)
    gap = " " if worded.packed else "  "
    padded = len(set(map(len, texts))) == 1
    sparse = max(lengths, default=0) < MIN_SIDE
    return padded or sparse or any(text[0] == " " or gap in text.rstrip() for text in texts if text)


def _aligned(lines: Sequence[RowText], places: list[int]) -> list[MarkRow] | None:
    """The marks that stand under the column labels, unless some stand elsewhere."""
    word = re.compile(r"\S") if places[1] - places[0] == 1 else _WORD
    rows = []
    for line, text in lines:
        marks = {found.end(): mark_of(found[0]) for found in word.finditer(text)}
        if not marks.keys() <= set(places):
            return None
        rows.append(MarkRow([marks.get(place, BLANK) for place in places], line))
    return rows


def _fixed_width(
    lines: list[RowText], options: Options, exact_rows: bool, framed: bool
) -> MarkTable:
    """A cell for each character, or for every other one, with a space for an empty cell."""
    lengths = {len(text) for _, text in lines if text.strip() or framed}
    padded = framed or (
        len(lengths) == 1 and any(text[-1:] == " " for _, text in lines if text.strip())
    )
    if not padded:
        width = max((len(text.rstrip()) for _, text in lines), default=0)
        lines = [RowText(line, text.rstrip().ljust(width)) for line, text in lines]
    elif not framed:  # an empty row has its spaces, so a line without them is a stray
        lines = [line for line in lines if len(line.text) in lengths]
    rows = [MarkRow([mark.strip() for mark in text.lower()], line) for line, text in lines]
    table = MarkTable(rows, exact_rows, framed)
    filled = [at for at, row in enumerate(rows) if not row.is_blank]
    parities = {at % 2 for row in rows for at, mark in enumerate(row.marks) if mark}
    if len(parities) == 1:
        height = len(rows) if exact_rows else filled[-1] - filled[0] + 1
        room = options.size[1] if options.size else max(height + 2, MIN_SIDE + 1)
        if (table.width if framed else len(table.filled_columns())) > room:
            spaced = [MarkRow(row.marks[min(parities) :: 2], row.line) for row in rows]
            return replace(table, rows=spaced)
    if padded and table.width % 2 == len(rows) % 2 == 0 and table.filled_columns().start < 2:
        return MarkTable(rows)
    return table
