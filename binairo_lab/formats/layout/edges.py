"""Where a grid begins and ends, when its empty cells look like the room around it."""

from dataclasses import replace
from typing import NamedTuple

from binairo_lab.core.errors import InputError
from binairo_lab.core.sizes import MIN_SIDE, Size
from binairo_lab.formats.layout.table import MarkRow, MarkTable
from binairo_lab.formats.marks import BLANK
from binairo_lab.formats.options import Options


class Axis(NamedTuple):
    """The rows or the columns of a table: those with marks, and all that there are.

    `spacers` are blank lines at the start and at the end which probably part it from other text.
    """

    filled: range
    length: int
    exact: bool
    spacers: tuple[int, int] = (0, 0)

    def extents(self) -> list[range]:
        """The table as it stands: without its spacers, then with them."""
        starts = {min(self.spacers[0], self.filled.start), 0}
        stops = {max(self.length - self.spacers[1], self.filled.stop), self.length}
        return sorted((range(start, stop) for start in starts for stop in stops), key=len)

    def place(self, side: int, may_grow: bool) -> range | None:
        """Where `side` lines lie around the marks, if only one place is likely."""
        if self.exact or len(self.filled) > side:
            return range(side) if self.exact and self.length == side else None
        for extent in self.extents():
            first = max(extent.start, self.filled.stop - side)
            last = min(self.filled.start, extent.stop - side)
            if first == last:
                return range(first, first + side)
            if first < last:
                break
        # Editors and spreadsheets drop empty lines at the end, and keep those at the start.
        return range(side) if may_grow and self.filled.stop <= side else None


def fit(
    table: MarkTable, options: Options, spacers: tuple[int, int]
) -> tuple[MarkTable, str | None]:
    """The grid in a table, and a note if its edges could have been elsewhere."""
    if table.is_exact:
        return table, None
    filled = [at for at, row in enumerate(table.rows) if not row.is_blank] or [0]
    down = Axis(range(filled[0], filled[-1] + 1), len(table.rows), table.exact_rows, spacers)
    across = Axis(table.filled_columns(), table.width, table.exact_cols)
    span = f"{len(down.filled)}x{len(across.filled)}"
    for size in [options.size] if options.size else _likely_sizes(down, across):
        rows = down.place(size[0], may_grow=bool(options.size))
        trimmed = not table.sheet and size[1] == across.length + 1  # the last column was spaces
        cols = across.place(size[1], may_grow=bool(options.size) or trimmed)
        if rows and cols and (options.size or not _half_margin(table, down, across, rows, cols)):
            return _cut(table, rows, cols), _note(table, down, across, rows, cols)
    if options.size:
        raise InputError(
            f"the marks span {span} cells and {options.says()}, which does not tell where the grid "
            "lies. Put a dot in each empty cell."
        )
    raise InputError(
        f"the marks span {span} cells, which is no even square, so empty lines may be lost at the "
        "edges. Give the size with --size, or put a dot in each empty cell."
    )


def _likely_sizes(down: Axis, across: Axis) -> list[Size]:
    """As it stands if that is square, the least square around the marks, or what labels give."""
    longest = max(len(down.filled), len(across.filled))
    sides = [across.length] * any(len(extent) == across.length for extent in down.extents())
    in_far_corner = down.filled.stop == down.length and across.filled.stop == across.length
    least = longest + longest % 2
    sides.insert(0 if in_far_corner and len(down.filled) == len(across.filled) else 1, least)
    sizes = [(side, side) for side in sides]
    if down.exact or across.exact:
        sizes.append((len(down.extents()[0]), across.length))
    return [size for size in sizes if all(side >= MIN_SIDE and side % 2 == 0 for side in size)]


def _half_margin(table: MarkTable, down: Axis, across: Axis, rows: range, cols: range) -> bool:
    """Whether a sheet would have a margin in one direction only, which is more likely grid."""
    margin_above, margin_left = rows.start > down.spacers[0], cols.start > 0
    spare_columns = across.length - len(cols)
    return table.sheet and (
        (len(rows) == down.length and spare_columns > 0 and spare_columns % 2 == 0)
        or (margin_above and not down.spacers[0] and cols.start < across.filled.start)
        or (margin_left and rows.start < down.filled.start)
    )


def _cut(table: MarkTable, rows: range, cols: range) -> MarkTable:
    kept = table.rows[rows.start : rows.stop]
    kept += [MarkRow([BLANK] * table.width)] * (len(rows) - len(kept))
    return replace(table, rows=kept).padded(cols.stop).columns(cols)


def _note(table: MarkTable, down: Axis, across: Axis, rows: range, cols: range) -> str | None:
    """Says which empty lines were counted in, unless the table was taken just as it stands."""
    size = f"{len(rows)}x{len(cols)}"
    if rows == down.filled and cols == across.filled:
        spare = across.length - len(cols), (len(down.extents()[0]) - len(rows)) * table.sheet
        if max(spare) > 1 and across.length % 2 == 0:
            return f"read as {size}, without the empty lines around it. --size can say otherwise."
        return None if len(rows) == len(cols) or rows == range(down.length) else f"read as {size}."
    inner_square = len(down.filled) == len(across.filled) >= MIN_SIDE and len(down.filled) % 2 == 0
    if rows == down.extents()[0] and cols == range(across.length) and not inner_square:
        return None
    counts = {
        "above": down.filled.start - rows.start,
        "below": rows.stop - down.filled.stop,
        "on the left": across.filled.start - cols.start,
        "on the right": cols.stop - across.filled.stop,
    }
    where = ", ".join(f"{count} {side}" for side, count in counts.items() if count)
    return f"read as {size}, with empty lines at its edges: {where}."
