"""Tables of puzzles: CSV, or Markdown, with a header row that names a `puzzle` column."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from binairo_lab.core.errors import InputError
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.layout.splitting import fields
from binairo_lab.formats.lines import LONGEST_LINE, LineKind, Lines, TextLine
from binairo_lab.formats.literals import Value
from binairo_lab.formats.marks import plain, share_of_marks
from binairo_lab.formats.one_line import holds_puzzle
from binairo_lab.formats.options import Options

PUZZLE_FIELDS = ("puzzle", "puzzles", "grid", "board", "task", "code")
"""The names under which a record may hold its puzzle, the likeliest first."""

_TELLING_FIELDS = (*PUZZLE_FIELDS, "distinct")
_LINES_TO_CONFIRM = 5
_MOST_LINES_IN_A_ROW = 5 * MAX_SIDE
_LONGEST_ROW = 1_000_000


class Header(NamedTuple):
    separator: str
    names: list[str]
    puzzle_at: int


def field_key(name: object) -> str:
    """A field's name as it is looked up."""
    return plain(str(name)).strip(" \t#*`").lower()


def find_header(lines: Lines, options: Options) -> Header | None:
    """The header on the next line, if puzzles follow it: `Puzzle,12` above a grid is a title."""
    header = _header(lines[0])
    if not header:
        return None
    if "distinct" in map(field_key, header.names):
        return header
    for at in range(1, _LINES_TO_CONFIRM + 1):
        if _header(lines[at]):
            return None
        cells, _ = _row(lines, at, header.separator)
        cell = plain("".join(cells[header.puzzle_at : header.puzzle_at + 1])[:LONGEST_LINE]).strip()
        flat = len(cell) >= MIN_SIDE**2 and share_of_marks("".join(cell.split())) > 0.8
        if len(header.names) == 1:  # then it may as well be a title, unless CSV's quotes follow
            return header if lines[at].raw.startswith('"') else None
        if flat or cell.startswith("[[") or holds_puzzle(cell, options):
            return header
    return None


def read_records(lines: Lines, header: Header) -> Iterator[Value | InputError]:
    """Every row under a header, to the end of the input, as a record."""
    lines.skip()
    while not (line := lines[0]).is_end:
        cells, length = _row(lines, 0, header.separator)
        lines.skip(length)
        if not line.raw.strip(" \t,;"):
            lines.skip_blanks()
        cell = "".join(cells[header.puzzle_at : header.puzzle_at + 1]).strip()
        if len(line.raw) > _LONGEST_ROW:
            yield InputError(f"this row is over {_LONGEST_ROW:,} characters.", line=line.number)
        elif "/" not in cell and (again := _header(line)) and len(again.names) > 1:
            header = again  # two files, one after the other
        elif not (cell.count("/") > 1 or _is_record(line, cell)):
            continue
        elif any(extra.strip() for extra in cells[len(header.names) :]):
            yield InputError(
                f"this row has {len(cells)} fields, and the header names {len(header.names)}. "
                f"Put quotes around a field that holds a {header.separator!r}.",
                line=line.number,
            )
        else:
            cells += [""] * (len(header.names) - len(cells))
            pairs = zip(header.names, cells, strict=False)
            yield Value({name: cell for name, cell in pairs if name}, line.number)


def _is_record(line: TextLine, cell: str) -> bool:
    """False for blank lines, rules, and comments that are not just a name such as `#12`."""
    if line.kind is LineKind.COMMENT:
        return len(cell) >= MIN_SIDE**2 and not line.raw.startswith(cell)
    dashes = "|" in line.raw and not line.raw.strip("|-: ")
    return not dashes and line.kind not in (LineKind.BLANK, LineKind.RULE, LineKind.FRAME)


def _header(line: TextLine) -> Header | None:
    text = line.raw[: LONGEST_LINE + 1].lower()
    if len(text) > LONGEST_LINE or not any(name in text for name in _TELLING_FIELDS):
        return None
    splits = [(separator, fields(line.raw, separator)) for separator in ",;\t|"]
    for separator, names in sorted(splits, key=lambda split: -len(split[1])):
        keys = [field_key(name) for name in names]
        if wanted := [key for key in _TELLING_FIELDS if key in keys]:
            return Header(separator, _made_distinct(names), keys.index(wanted[0]))
    return None


def _made_distinct(names: list[str]) -> list[str]:
    """A repeated name gets a number, as pandas gives it, so that no column is lost."""
    names = [name.strip() for name in names]
    repeats = [names[:at].count(name) if name else 0 for at, name in enumerate(names)]
    return [f"{name}.{n}" if n else name for name, n in zip(names, repeats, strict=True)]


def _row(lines: Lines, at: int, separator: str) -> tuple[list[str], int]:
    """The fields of a row and its length in lines, as a quoted field may hold line ends."""
    text = lines[at].raw[:_LONGEST_ROW]
    if '"' not in text:
        return text.split(separator), 1
    texts = (lines[at + more].raw + "\n" for more in range(_MOST_LINES_IN_A_ROW))
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:  # a quote that is never closed must not swallow the rows below it
        return fields(text, separator), 1
