"""A table: rows of marks, before it is known which of them are the grid."""

from collections import Counter
from dataclasses import dataclass, replace

from binairo_lab.core.errors import InputError
from binairo_lab.formats.layout.labels import are_labels, column_labels
from binairo_lab.formats.marks import BLANK, EMPTY_MARKS


@dataclass(frozen=True, slots=True)
class MarkRow:
    """The marks of one row, and the line that it stood on."""

    marks: list[str]
    line: int | None = None

    @property
    def is_blank(self) -> bool:
        return not any(self.marks)


@dataclass(frozen=True, slots=True)
class MarkTable:
    """Rows of marks. Where blank cells are the empty ones, its edges may be in doubt.

    `exact_rows` and `exact_cols` say that borders, labels or marks in every cell leave no such
    doubt. `packed` is for text with one character a cell, and `sheet` for separated fields.
    """

    rows: list[MarkRow]
    exact_rows: bool = True
    exact_cols: bool = True
    packed: bool = False
    sheet: bool = False

    @property
    def is_exact(self) -> bool:
        return self.exact_rows and self.exact_cols

    @property
    def width(self) -> int:
        """The length of most rows."""
        lengths = Counter(len(row.marks) for row in self.rows)
        return lengths.most_common(1)[0][0] if lengths else 0

    def marks(self) -> list[str]:
        return [mark for row in self.rows for mark in row.marks]

    def filled_columns(self) -> range:
        """From the first column with a mark in it to the last."""
        places = {at for row in self.rows for at, mark in enumerate(row.marks) if mark}
        return range(min(places), max(places) + 1) if places else range(0)

    def columns(self, span: range) -> "MarkTable":
        """Some of the columns."""
        rows = [MarkRow(row.marks[span.start : span.stop], row.line) for row in self.rows]
        return replace(self, rows=rows)

    def padded(self, width: int) -> "MarkTable":
        """With blank cells at the end of rows that are shorter than `width`."""
        rows = [
            MarkRow(row.marks + [BLANK] * (width - len(row.marks)), row.line) for row in self.rows
        ]
        return replace(self, rows=rows)

    def check_lengths(self) -> None:
        """Refuse a row that is longer or shorter than most."""
        width = self.width
        for at, row in enumerate(self.rows):
            if (length := len(row.marks)) != width:
                cells = "1 cell" if length == 1 else f"{length} cells"
                reason = f"row {at + 1} has {cells}, and the other rows have {width}."
                raise InputError(reason, line=row.line)


def without_labels(table: MarkTable) -> MarkTable:
    """A table without its row and column labels, which also tell where its edges are."""
    span = None
    for end in 0, -1:
        filled = [row for row in table.rows if not row.is_blank]
        if len(filled) > 1 and (labels := column_labels(filled[end].marks)):
            at = table.rows.index(filled[end])
            table = replace(table, rows=table.rows[at + 1 :] if end == 0 else table.rows[:at])
            span = span or labels
    filled = [row for row in table.rows if not row.is_blank]
    used = table.filled_columns()
    start, stop = 0, max((len(row.marks) for row in table.rows), default=0)
    if used and _is_label_column(filled, used[0]):
        table = replace(table, rows=filled, exact_rows=True)
        start, used = used[0] + 1, used[1:]
    if used and table.exact_rows and _is_label_column(filled, used[-1]):
        stop, used = used[-1], used[:-1]
    if span:
        first = max(span.start, start)  # a row of labels may lack its corner
        if not used or (first <= used[0] and used[-1] < first + len(span) <= stop):
            return replace(table.columns(range(first, first + len(span))), exact_cols=True)
    return table.columns(range(start, stop))


def without_margins(table: MarkTable) -> MarkTable:
    """If every empty cell has a mark, the blank lines of a table are only room around the grid."""
    if table.is_exact:
        return table
    core = replace(table, rows=[row for row in table.rows if not row.is_blank])
    core = core.columns(table.filled_columns())
    marks = set(core.marks())
    if BLANK in marks or not (marks_its_empties(marks) or core == table):
        return table
    return replace(core, exact_rows=True, exact_cols=True)


def marks_its_empties(marks: set[str]) -> bool:
    """Whether some of these marks stand for empty cells, so that blanks need not."""
    return bool(marks & EMPTY_MARKS - {BLANK}) or marks >= {*"012"} or marks >= {*"01x"}


def _is_label_column(rows: list[MarkRow], at: int) -> bool:
    return are_labels([row.marks[at] if at < len(row.marks) else BLANK for row in rows])
