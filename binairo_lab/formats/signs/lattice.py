"""Lattices: cells at every second place of every second line, with `=` and `x` between them.

Cell lines and the lines between them take turns. Bars, dashes, dots or spaces fill the places
without a sign, and there may be a frame. A wide lattice has three or four places to a cell.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.signs import DIFFER, SAME, Edge, Signs
from binairo_lab.core.sizes import MIN_SIDE, Size
from binairo_lab.formats.alphabets import alphabets_for, entry_of
from binairo_lab.formats.ambiguity import joined_notes
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.layout.table import MarkRow
from binairo_lab.formats.marks import BLANK
from binairo_lab.formats.options import Options

SIGNS = frozenset([SAME, DIFFER])
FILL = frozenset([BLANK, *"|-.+:_", *map(chr, range(0x2500, 0x2580))])
_PITCHES = (2, 4, 3)
NARROWEST = 2 * MIN_SIDE - 1

LAYOUT = "A lattice has its cells at every second place of every second line, and = or x between."


class CellColumns(NamedTuple):
    """Where the cells stand along a line."""

    first: int
    pitch: int
    cols: int


def is_lattice(rows: Sequence[MarkRow]) -> bool:
    """Whether rows of places hold signs. Without an `=`, an `x` may as well be a cell."""
    marks = {mark for row in rows for mark in row.marks}
    if len(rows) < NARROWEST or SAME in marks or DIFFER not in marks:
        return len(rows) >= NARROWEST and SAME in marks
    if not alphabets_for(marks - {"|"}, None) or crosses_lie_between(rows):
        return True
    inks = [tuple(inked_places(row)) for row in rows]
    bars = {row.marks.count("|") for row in rows}
    in_columns = Counter(inks).most_common(1)[0][1] >= len(rows) - 1
    is_filled = inks[0] and all(set(inks[0][:1] + inks[0][-1:]) <= set(ink) for ink in inks[::2])
    spaces_are_cells = bars == {0} and not marks & set("._-?") and not is_filled
    return not (in_columns or spaces_are_cells or (len(bars) == 1 and bars != {0}))


def crosses_lie_between(rows: Sequence[MarkRow]) -> bool:
    """Whether symbols stand at every second place alone, blanks among them, and each `x` between.

    Where the other symbol is `o`, an `x` is a symbol too.
    """
    parities: dict[str, list[tuple[int, int]]] = {}
    for line, row in enumerate(rows):
        for at in inked_places(row):
            parities.setdefault(row.marks[at], []).append((line % 2, at % 2))
    crosses = set(parities.pop(DIFFER, ()))
    cells = [each for places in parities.values() for each in places]
    if len(set(cells)) != 1 or len(cells) < 2 or not crosses or parities.keys() & {"o", *FILL}:
        return False
    down, across = cells[0]
    return crosses <= {(1 - down, across), (down, 1 - across)}


def lattice_entry(rows: Sequence[MarkRow], options: Options) -> Entry:
    """The puzzle in rows of places, of which the first and the last hold cells."""
    height = (len(rows) + 1) // 2
    wanted = options.size or options.hint or (height, height)
    errors = []
    for columns in sorted(likely_columns(rows), key=lambda each: each.cols != wanted[1]):
        try:
            marks, signs = _taken_apart(rows, columns)
            _check_edges(rows, marks, (height, columns.cols), wanted)
            if not signs:
                raise InputError(f"these lines hold no sign. {LAYOUT}")
            told = replace(options.for_signs(), signs=signs)
            entry = entry_of(marks, (height, columns.cols), told, [row.line for row in rows[::2]])
            return replace(
                entry, note=joined_notes(entry.note, _doubt(rows, columns, marks, options))
            )
        except InputError as error:
            errors.append(error)
    raise errors[0] if errors else InputError(f"these lines are not of one width. {LAYOUT}")


def inked_places(row: MarkRow) -> list[int]:
    return [at for at, mark in enumerate(row.marks) if mark]


def likely_columns(rows: Sequence[MarkRow]) -> list[CellColumns]:
    """The ways in which an even number of cells fills the width, within any bars at its ends."""
    cell_lines = [(row, inked) for row in rows[::2] if (inked := inked_places(row))]
    signs = [at for row in rows for at, mark in enumerate(row.marks) if mark in SIGNS]
    ends = [at for _, inked in cell_lines for at in (inked[0], inked[-1])] + signs
    opens = all(row.marks[inked[0]] == "|" for row, inked in cell_lines)
    closes = all(row.marks[inked[-1]] == "|" for row, inked in cell_lines)
    found = []
    for pitch in _PITCHES:
        inner = min(ends) + opens * (pitch // 2), max(ends) - closes * (pitch // 2)
        for first, last in inner, (0, max(len(row.marks) for row in rows) - 1):
            gaps, rest = divmod(last - first, pitch)
            if not rest and gaps % 2 and gaps + 1 >= MIN_SIDE:
                found.append(CellColumns(first, pitch, gaps + 1))
    return found


def _taken_apart(rows: Sequence[MarkRow], columns: CellColumns) -> tuple[list[str], Signs]:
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
            elif mark in SIGNS and (at_cell if between else in_gap):
                signs.append((((row, col), (row + between, col + 1 - between)), mark))
            elif mark not in FILL:
                reason = f"the {quoted(mark)} at place {at + 1} is out of line. {LAYOUT}"
                raise InputError(reason, line=places.line)
    return marks, Signs(signs)


def _doubt(
    rows: Sequence[MarkRow], columns: CellColumns, marks: list[str], options: Options
) -> str | None:
    """A note on what blanks, lost or unseen, may have made of the lattice."""
    between = [row.marks for row in rows[1::2] if not row.is_blank]
    if len(between) > 1 and all(
        each[0] in SIGNS and {*each} <= {*SIGNS, BLANK} for each in between
    ):
        return (
            "each line of signs between rows starts in column 1. If a chat or a mail has taken "
            "spaces out, these signs have moved: check them."
        )
    has_room = columns.first >= columns.pitch and not any("|" in row.marks for row in rows)
    if BLANK in marks and has_room and not (options.size or options.hint):
        return (
            f"read as {len(marks) // columns.cols}x{columns.cols}, without the empty lines around "
            "it. If they hold cells, put a dot in each empty cell."
        )
    return None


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
