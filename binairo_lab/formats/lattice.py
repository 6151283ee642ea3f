"""Lattices: cells at every second place of every second line, with `=` and `x` between them.

Cell lines and the lines between them take turns. Bars, dashes, dots or spaces fill the places
without a sign, and there may be a frame. A wide lattice has three or four places to a cell.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.signs import DIFFER, SAME, Edge, Signs
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE, Size
from binairo_lab.formats.alphabets import alphabets_for, entry_of
from binairo_lab.formats.blocks import Block
from binairo_lab.formats.entry import Entry, placed
from binairo_lab.formats.lines import LineKind, Lines, TextLine, switch_below
from binairo_lab.formats.marks import BLANK, COLOURS, MARKS, mark_of
from binairo_lab.formats.options import Options
from binairo_lab.formats.readings import Ambiguous
from binairo_lab.formats.splitting import fields
from binairo_lab.formats.table import MarkRow

_SIGNS = frozenset([SAME, DIFFER])
_FILL = frozenset([BLANK, *"|-.+:_", *map(chr, range(0x2500, 0x2580))])
_BETWEEN = re.compile(r"""[-\s|.+:_\u2500-\u257f=x,;"]*""", re.IGNORECASE)
_RULE = re.compile(r"==|\+=\+=\+=\+=")
_ORNAMENT = re.compile(r"-?(=-)+=?")
_KEY = re.compile(r"((\w) ?= ?(?!\2)\w[,; ]*)+")
_PITCHES = (2, 4, 3)
_NARROWEST = 2 * MIN_SIDE - 1
_WIDEST = 8 * MAX_SIDE
_NO_CELLS = {LineKind.END, LineKind.COMMENT, LineKind.PUZZLE, LineKind.LITERAL, LineKind.NUMBER}

LAYOUT = "A lattice has its cells at every second place of every second line, and signs between."
OUT_OF_STEP = f"this line has a sign, and is out of step. {LAYOUT}"


class _Columns(NamedTuple):
    """Where the cells stand along a line."""

    first: int
    pitch: int
    cols: int


def read_lattice(lines: Lines, options: Options) -> Block | None:
    """The lattice that starts on the next line, if one does. It moves past nothing."""
    failed = None
    for start in (0, 1) if _is_between(lines[0]) and not _has_sign(lines[0]) else (0,):
        rows = _gathered(lines, start, options)
        if not is_lattice(rows):
            continue
        end = start + len(rows)
        end += bool(start and lines[end].text.strip() and _is_between(lines[end]))
        try:
            rows = _first_of_stack(rows, options)
            end = end if rows[-1].line == lines[end - 1 - start].number else start + len(rows)
            told, length = switch_below(lines, end, options)
            entry = lattice_entry(rows, told)
            _check_below(lines, start + len(rows), entry, told)
            return Block([placed(entry, line=lines[0].number)], length)
        except InputError as error:
            known = _FILL | _SIGNS | COLOURS | options.marks
            is_meant = any(SAME in row.marks and known.issuperset(row.marks) for row in rows)
            if is_meant or isinstance(error, Ambiguous):
                failed = failed or Block([placed(error, line=lines[0].number)], end)
    return failed


def is_lattice(rows: Sequence[MarkRow]) -> bool:
    """Whether rows of places hold signs. Without an `=`, an `x` may as well be a cell."""
    marks = {mark for row in rows for mark in row.marks}
    if len(rows) < _NARROWEST or SAME in marks or DIFFER not in marks:
        return len(rows) >= _NARROWEST and SAME in marks
    if not alphabets_for(marks - {"|"}, None):
        return True
    inks = [tuple(_inked(row)) for row in rows]
    bars = {row.marks.count("|") for row in rows}
    in_columns = Counter(inks).most_common(1)[0][1] >= len(rows) - 1
    is_filled = inks[0] and all(set(inks[0][:1] + inks[0][-1:]) <= set(ink) for ink in inks[::2])
    spaces_are_cells = bars == {0} and not marks & set("._-?") and not is_filled
    return not (in_columns or spaces_are_cells or (len(bars) == 1 and bars != {0}))


def lattice_entry(rows: Sequence[MarkRow], options: Options) -> Entry:
    """The puzzle in rows of places, of which the first and the last hold cells."""
    height = (len(rows) + 1) // 2
    wanted = options.size or options.hint or (height, height)
    errors = []
    for columns in sorted(_likely_columns(rows), key=lambda each: each.cols != wanted[1]):
        try:
            marks, signs = _taken_apart(rows, columns)
            _check_edges(rows, marks, (height, columns.cols), wanted)
            if not signs:
                raise InputError(f"these lines hold no sign. {LAYOUT}")
            told = replace(options.for_signs(), signs=signs)
            return entry_of(marks, (height, columns.cols), told, [row.line for row in rows[::2]])
        except InputError as error:
            errors.append(error)
    raise errors[0] if errors else InputError(f"these lines are not of one width. {LAYOUT}")


def looks_like_lattice(line: TextLine) -> bool:
    """Whether a line has an `=` among a row's cells, and so must not be passed over.

    A key such as `O = 0, X = 1` is no row, as it equates different marks. Nor is `=-=-=`.
    """
    text = line.text.lower()
    is_known = line.kind in (LineKind.ROW, LineKind.RULE)
    if SAME not in text or is_known or _RULE.search(text) or line.numbers:
        return False
    marks = [mark for mark in text if mark not in " \t,;="]
    if len(marks) < MIN_SIDE or _ORNAMENT.fullmatch(text.strip()) or _KEY.fullmatch(text.strip()):
        return False
    return set(marks) <= _FILL | MARKS | COLOURS


def stray_signs(lines: Sequence[TextLine]) -> InputError | None:
    """The error for a line of `=` among the rows of a plain grid, which would pass for a rule."""
    rows = [at for at, line in enumerate(lines) if line.kind is LineKind.ROW] or [0]
    for line in lines[rows[0] : rows[-1]]:
        if set(line.text.split()) == {SAME}:
            return InputError(OUT_OF_STEP, line=line.number)
    return None


def _is_between(line: TextLine) -> bool:
    if line.is_end or len(line.raw) > _WIDEST or not _BETWEEN.fullmatch(line.text):
        return False
    return not _RULE.search(line.text) and "xx" not in line.text.lower()


def _holds_no_cells(line: TextLine) -> bool:
    return line.kind in _NO_CELLS or len(line.text) > _WIDEST or bool(_RULE.search(line.text))


def _has_sign(line: TextLine) -> bool:
    return not _SIGNS.isdisjoint(line.text.lower())


def _gathered(lines: Lines, start: int, options: Options) -> list[MarkRow]:
    """Lines from `start` for as long as they take turns, if any has a sign."""
    top = lines[start]
    if _holds_no_cells(top) or len(top.text) < _NARROWEST:
        return []
    end = start + 1
    while end - start < 4 * MAX_SIDE and _is_between(lines[end]) and _continues(lines, start, end):
        end += 2
    found = lines.first(end)[start:]
    if len(found) < _NARROWEST or not any(map(_has_sign, found)):
        return []
    separator = next((each for each in "\t;," if top.text.count(each) >= 6), None)
    rows = [MarkRow(_places(line.text, separator), line.number) for line in found]
    is_title = len(set(rows[0].marks) - _FILL - _SIGNS) > 4 or (
        not _is_made_of_cells(top) and _inked(rows[0])[-1:] != _inked(rows[2])[-1:]
    )
    return [] if is_title else rows


def _continues(lines: Lines, start: int, at: int) -> bool:
    """Whether the line after a line between cells holds more cells of the same lattice."""
    top, line = lines[start].text.rstrip(), lines[at + 1]
    text = line.text.rstrip()
    if not (text or "\t" in line.text) or _holds_no_cells(line):
        return False
    if top.lstrip().startswith("|"):
        return text.lstrip().startswith("|")
    if lines[at].text.strip() or len(text) == len(top):
        return len(set(text.lower()) - _FILL - _SIGNS - set(' \t,;"')) <= 4 or _is_made_of_cells(
            line
        )
    return _is_made_of_cells(line) and not re.fullmatch(r"\s*[0-9]{2}(\s*x\s*[0-9]+)?", text)


def _is_made_of_cells(line: TextLine) -> bool:
    words = [mark_of(word) for word in re.split(r"[\s,;|]+", line.text)]
    return set("".join(words)) <= _FILL | _SIGNS | MARKS | COLOURS


def _places(text: str, separator: str | None) -> list[str]:
    parts = fields(text, separator) if separator else list(text.rstrip("\t,;").expandtabs())
    return [mark_of(part) for part in parts]


def _inked(row: MarkRow) -> list[int]:
    return [at for at, mark in enumerate(row.marks) if mark]


def _first_of_stack(rows: list[MarkRow], options: Options) -> list[MarkRow]:
    """A blank line may be one without signs, or may part one lattice from the next."""
    likely = _likely_columns(rows)
    hinted = options.hint and options.hint[1] in [columns.cols for columns in likely]
    if size := options.size or (options.hint if hinted else None):  # a header may be a count
        gap = 2 * size[0] - 1
        return rows[:gap] if len(rows) > gap and rows[gap].is_blank else rows
    for columns in likely[:1]:
        side, gap = columns.cols, 2 * columns.cols - 1
        if len(rows) > 2 * gap and rows[gap].is_blank:
            if not any(row.is_blank for row in rows[:gap]):
                return rows[:gap]
            lattice_entry(rows[:gap], options)  # raises unless the first part is one
            raise Ambiguous(
                f"this can be read as one tall lattice, or as several of {side}x{side}. "
                "Say which with --size, or put two blank lines between them."
            )
    return rows


def _likely_columns(rows: Sequence[MarkRow]) -> list[_Columns]:
    """The ways in which an even number of cells fills the width, within any bars at its ends."""
    cell_lines = [(row, inked) for row in rows[::2] if (inked := _inked(row))]
    signs = [at for row in rows for at, mark in enumerate(row.marks) if mark in _SIGNS]
    ends = [at for _, inked in cell_lines for at in (inked[0], inked[-1])] + signs
    opens = all(row.marks[inked[0]] == "|" for row, inked in cell_lines)
    closes = all(row.marks[inked[-1]] == "|" for row, inked in cell_lines)
    found = []
    for pitch in _PITCHES:
        inner = min(ends) + opens * (pitch // 2), max(ends) - closes * (pitch // 2)
        for first, last in inner, (0, max(len(row.marks) for row in rows) - 1):
            gaps, rest = divmod(last - first, pitch)
            if not rest and gaps % 2 and gaps + 1 >= MIN_SIDE:
                found.append(_Columns(first, pitch, gaps + 1))
    return found


def _taken_apart(rows: Sequence[MarkRow], columns: _Columns) -> tuple[list[str], Signs]:
    """The cells' marks in reading order, and the signs."""
    first, pitch, cols = columns
    marks = [BLANK] * (cols * ((len(rows) + 1) // 2))
    signs: list[tuple[Edge, str]] = []
    for at_line, places in enumerate(rows):
        row, between = divmod(at_line, 2)
        for at, mark in enumerate(places.marks):
            col, past = divmod(at - first + between * ((pitch - 1) // 2), pitch)
            at_cell = 0 <= col < cols and past <= between * 2 * ((pitch - 1) // 2)
            in_gap = 0 <= col < cols - 1 and abs(2 * past - pitch) <= 1
            if at_cell and not between and mark != SAME:
                marks[row * cols + col] = mark
            elif mark in _SIGNS and (at_cell if between else in_gap):
                signs.append((((row, col), (row + between, col + 1 - between)), mark))
            elif mark not in _FILL:
                reason = f"the {quoted(mark)} at place {at + 1} is out of line. {LAYOUT}"
                raise InputError(reason, line=places.line)
    return marks, Signs(signs)


def _check_edges(rows: Sequence[MarkRow], marks: list[str], size: Size, wanted: Size) -> None:
    """Refuse a row that lacks cells, and a lattice that may have lost empty lines."""
    if BLANK not in marks:
        return
    if set(marks) & set("._-?") or (set(marks) > {"0", BLANK} and "1" not in marks):
        line = rows[2 * (marks.index(BLANK) // size[1])].line
        raise InputError("this row of the lattice lacks a cell.", line=line)
    if size != wanted and not all("|" in row.marks for row in rows[::2]):
        raise InputError(
            f"the lattice spans {size[0]}x{size[1]} cells, so empty lines may be lost at its "
            "edges. Put a dot in each empty cell."
        )


def _check_below(lines: Lines, at: int, entry: Entry, options: Options) -> None:
    """Refuse a lattice that goes on after a line that is out of step."""
    line, grid = lines[at], entry.grid
    cut_short = grid.rows < grid.cols and not (options.size or options.hint)
    if _is_between(line) and _has_sign(line):
        raise InputError(f"these signs have no cells below them. {LAYOUT}", line=line.number)
    if cut_short and line.kind in (LineKind.ROW, LineKind.DOUBTFUL) and not _is_between(line):
        raise InputError(f"this line is out of step. {LAYOUT}", line=line.number)
