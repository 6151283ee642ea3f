"""From a table of marks to its puzzles: one grid, or a flat puzzle in each row.

A flat puzzle has all its cells on one line.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import isqrt

from binairo_lab.core.breaks import breaks
from binairo_lab.core.errors import InputError
from binairo_lab.core.rules import too_many_lines
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE, Size
from binairo_lab.formats.alphabets import entry_of
from binairo_lab.formats.ambiguity import Ambiguous, Interpretation, choose, joined_notes
from binairo_lab.formats.entry import Entry, Outcome, attempt, placed
from binairo_lab.formats.layout.edges import fit
from binairo_lab.formats.layout.table import MarkTable
from binairo_lab.formats.marks import BLANK
from binairo_lab.formats.options import Options
from binairo_lab.formats.signs.lattice import NARROWEST, crosses_lie_between
from binairo_lab.words.phrases import counted

FLAT_WIDTHS = (16, 36)
"""A line of this many cells may be a row of a large grid, or the whole of a small one."""

_THREE_ALIKE = re.compile(r"([01owbsm])\1\1")


def read_table(
    table: MarkTable, options: Options, spacers: tuple[int, int] = (0, 0)
) -> list[Outcome]:
    """The puzzles in a table, or what is wrong with it. See `edges.Axis` for `spacers`."""
    line = next((row.line for row in table.rows if not row.is_blank), None)
    note = None
    if may_be_flats(table, options):
        try:
            flats, note = _flats_unless_grid(table, options)
        except InputError as error:
            return [placed(error, line=line)]
        if flats is not None:
            return flats
    return [attempt(line, _read_grid, table, options, spacers, note)]


def _read_grid(
    table: MarkTable, options: Options, spacers: tuple[int, int], note: str | None
) -> Entry:
    table.check_lengths()
    may_be_lattice = min(len(table.rows), table.width) >= NARROWEST and BLANK in table.marks()
    if may_be_lattice and crosses_lie_between(table.rows):
        raise InputError(
            "this seems to be a lattice with signs, and its edges cannot be seen. "
            "Put a dot in each empty cell."
        )
    table, edges = fit(table, options, spacers)
    size = len(table.rows), table.width
    if size[1] > MAX_SIDE and size[0] != size[1] and not options.size:
        raise InputError(
            f"the grid is {size[0]}x{size[1]}, and no side may be over {MAX_SIDE}. "
            "If each line is a whole puzzle, give its size with --size."
        )
    entry = entry_of(table.marks(), size, options, [row.line for row in table.rows])
    return replace(entry, note=joined_notes(note, edges, entry.note))


def flat_size(count: int, options: Options) -> Size | None:
    """The size of a flat puzzle of so many cells, if there is one."""
    for size in options.size, options.hint:
        if size and size[0] * size[1] == count:
            return size
    side = isqrt(count)
    is_side = side * side == count and side % 2 == 0 and MIN_SIDE <= side <= MAX_SIDE
    return (side, side) if is_side and not options.size else None


def read_flat(marks: Sequence[str], options: Options) -> Entry:
    count, side = len(marks), isqrt(len(marks))
    if size := flat_size(count, options):
        return entry_of(marks, size, options)
    if options.size:
        raise InputError(f"this line has {count:,} cells, and {options.says()}.")
    if side * side == count >= MIN_SIDE**2:
        return entry_of(marks, (side, side), options)  # which says what is wrong with the size
    raise InputError(
        f"this line has {counted(count, 'cell')}, and no square grid has that many. "
        "If the puzzle is a rectangle, give its size with --size."
    )


def may_be_flats(table: MarkTable, options: Options) -> bool:
    """Whether most rows of a table have as many cells as a whole puzzle."""
    if len(table.rows) == 1:
        return True
    if table.width <= MAX_SIDE and BLANK in table.marks() and not options.size:
        return False
    flats = sum(bool(flat_size(len(row.marks), options)) for row in table.rows)
    return 2 * flats >= len(table.rows) > 0


def each_flat(table: MarkTable, options: Options) -> list[Outcome]:
    """Every row as a puzzle."""
    return [attempt(row.line, read_flat, row.marks, options) for row in table.rows]


def _flats_unless_grid(
    table: MarkTable, options: Options
) -> tuple[list[Outcome] | None, str | None]:
    """The rows of a table as puzzles, or None if they are one grid, and a note if it was close."""
    flats = each_flat(table, options)
    count, width = len(table.rows), table.width
    if options.size or width not in FLAT_WIDTHS or not MIN_SIDE <= count <= MAX_SIDE:
        return flats, None
    if count == width and not table.packed:
        return None, None
    entries = [flat for flat in flats if isinstance(flat, Entry)]
    side = isqrt(width)
    small = Interpretation(
        [entry.grid for entry in entries],
        f"as {count} puzzles of {side}x{side}",
        f"--size {side}",
    )
    whole = attempt(None, entry_of, table.marks(), (count, width), options)
    if isinstance(whole, InputError) or any(len(row.marks) != width for row in table.rows):
        return (None if _is_faulty_grid(table, small) else flats), None
    if too_many_lines(count, width, options.distinct):
        return flats, None
    large = Interpretation([whole.grid], f"as one {count}x{width} grid", f"--size {count}x{width}")
    try:
        reading, note = choose(large, small)
    except Ambiguous:
        broken = sum(bool(breaks(grid)) for grid in small.grids)
        if count == width or not 0 < broken < len(breaks(whole.grid)):
            raise
        reading, note = small, f"read {small.words}, since {large.words} it breaks more rules."
    if reading is large:
        return None, note
    if entries:
        first = flats.index(entries[0])
        flats[first] = replace(entries[0], note=joined_notes(note, entries[0].note))
    return flats, None


def _is_faulty_grid(table: MarkTable, small: Interpretation) -> bool:
    """Whether rows that make no grid are a square one with a slip in it, and not small puzzles."""
    if abs(len(table.rows) - table.width) > 1:
        return False
    rows = ["".join(row.marks) for row in table.rows]
    columns = map("".join, zip(*[row for row in rows if len(row) == table.width], strict=False))
    if sum(bool(_THREE_ALIKE.search(line)) for line in [*rows, *columns]) > len(rows) // 4:
        return False
    return not (small.keeps_the_rules() and small.can_be_finished())
