"""Which lines of some text are a lattice, and which only look like a part of one."""

import re
from collections.abc import Sequence

from binairo_lab.core.errors import InputError
from binairo_lab.core.signs import SAME
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.ambiguity import Ambiguous
from binairo_lab.formats.entry import Entry, placed
from binairo_lab.formats.layout.blocks import Block
from binairo_lab.formats.layout.splitting import fields
from binairo_lab.formats.layout.table import MarkRow
from binairo_lab.formats.lines import LineKind, Lines, TextLine, switch_below
from binairo_lab.formats.marks import COLOURS, MARKS, mark_of
from binairo_lab.formats.options import Options
from binairo_lab.formats.signs.lattice import (
    FILL,
    LAYOUT,
    NARROWEST,
    SIGNS,
    inked_places,
    is_lattice,
    lattice_entry,
    likely_columns,
)

_BETWEEN = re.compile(r"""[-\s|.+:_\u2500-\u257f=x,;"]*""", re.IGNORECASE)
_RULE = re.compile(r"==|\+=\+=\+=\+=")
_ORNAMENT = re.compile(r"-?(=-)+=?")
_KEY = re.compile(r"((\w) ?= ?(?!\2)\w[,; ]*)+")
_CELL = f"[{re.escape(''.join(sorted(MARKS | COLOURS)))}]"
_GAP = f"(?: |[^{_CELL[1:-1]}a-z\\s,;|]|=3d)"
_WITH_ODD_SIGN = re.compile(f"(?=.* ){_CELL}{_GAP}{_CELL}(?:(?:{_GAP}{_CELL}){{2}})+")
"""An even number of cells, between some of which stands a mark that we do not know."""

_WIDEST = 8 * MAX_SIDE
_NO_CELLS = {LineKind.END, LineKind.COMMENT, LineKind.PUZZLE, LineKind.LITERAL, LineKind.NUMBER}
OUT_OF_STEP = f"this line has a sign, and is out of step. {LAYOUT}"


def read_lattice(lines: Lines, options: Options) -> Block | None:
    """The lattice that starts on the next line, if one does. It moves past nothing."""
    failed = None
    is_empty_row = set(lines[0].text) == {".", " "} and "|" not in lines[1].text
    may_be_frame = _is_between(lines[0]) and not (_has_sign(lines[0]) or is_empty_row)
    for start in (0, 1) if may_be_frame else (0,):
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
            known = FILL | SIGNS | COLOURS | options.marks
            is_meant = any(SAME in row.marks and known.issuperset(row.marks) for row in rows)
            if is_meant or isinstance(error, Ambiguous):
                failed = failed or Block([placed(error, line=lines[0].number)], end)
    return failed


def looks_like_lattice(line: TextLine) -> bool:
    """Whether a line has a sign among a row's cells, and so must not be passed over.

    A key such as `O = 0, X = 1` is no row, as it equates different marks. Nor is `=-=-=`.
    """
    text = line.text.lower()
    if line.kind in (LineKind.ROW, LineKind.RULE) or _RULE.search(text) or line.numbers:
        return False
    marks = [mark for mark in text if mark not in " \t,;="]
    if len(marks) < MIN_SIDE or _ORNAMENT.fullmatch(text.strip()) or _KEY.fullmatch(text.strip()):
        return False
    is_known = SAME in text and set(marks) <= FILL | MARKS | COLOURS
    return is_known or (len(text) <= _WIDEST and bool(_WITH_ODD_SIGN.fullmatch(text.strip())))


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
    return not SIGNS.isdisjoint(line.text.lower())


def _gathered(lines: Lines, start: int, options: Options) -> list[MarkRow]:
    """Lines from `start` for as long as they take turns, if any has a sign."""
    top = lines[start]
    if _holds_no_cells(top) or len(top.text) < NARROWEST:
        return []
    end = start + 1
    while end - start < 4 * MAX_SIDE and _is_between(lines[end]) and _continues(lines, start, end):
        end += 2
    found = lines.first(end)[start:]
    if len(found) < NARROWEST or not any(map(_has_sign, found)):
        return []
    separator = next((each for each in "\t;," if top.text.count(each) >= 6), None)
    rows = [MarkRow(_places(line.text, separator), line.number) for line in found]
    is_title = len(set(rows[0].marks) - FILL - SIGNS) > 4 or (
        not _is_made_of_cells(top) and inked_places(rows[0])[-1:] != inked_places(rows[2])[-1:]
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
        marks = set(text.lower()) - FILL - SIGNS - set(' \t,;"')
        return len(marks) <= 4 or _is_made_of_cells(line)
    return _is_made_of_cells(line) and not re.fullmatch(r"\s*[0-9]{2}(\s*x\s*[0-9]+)?", text)


def _is_made_of_cells(line: TextLine) -> bool:
    words = [mark_of(word) for word in re.split(r"[\s,;|]+", line.text)]
    return set("".join(words)) <= FILL | SIGNS | MARKS | COLOURS


def _places(text: str, separator: str | None) -> list[str]:
    parts = fields(text, separator) if separator else list(text.rstrip("\t,;").expandtabs())
    return [mark_of(part) for part in parts]


def _first_of_stack(rows: list[MarkRow], options: Options) -> list[MarkRow]:
    """A blank line may be one without signs, or may part one lattice from the next."""
    likely = likely_columns(rows)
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


def _check_below(lines: Lines, at: int, entry: Entry, options: Options) -> None:
    """Refuse a lattice that goes on after a line that is out of step."""
    line, grid = lines[at], entry.grid
    cut_short = grid.rows < grid.cols and not (options.size or options.hint)
    if _is_between(line) and _has_sign(line):
        raise InputError(f"these signs have no cells below them. {LAYOUT}", line=line.number)
    if cut_short and line.kind in (LineKind.ROW, LineKind.DOUBTFUL) and not _is_between(line):
        raise InputError(f"this line is out of step. {LAYOUT}", line=line.number)
