"""From a table to the puzzles in it: one grid, several of a given size, or one to a row."""

from dataclasses import replace

from binairo_lab.core.errors import InputError
from binairo_lab.core.sizes import MAX_SIDE
from binairo_lab.formats.alphabets import entry_of
from binairo_lab.formats.edges import fit
from binairo_lab.formats.entry import Entry, Outcome, attempt, placed
from binairo_lab.formats.flat import flats_unless_grid, may_be_flats
from binairo_lab.formats.options import Options
from binairo_lab.formats.readings import joined_notes
from binairo_lab.formats.table import MarkTable


def read_table(
    table: MarkTable, options: Options, spacers: tuple[int, int] = (0, 0)
) -> list[Outcome]:
    """The puzzles in a table, or what is wrong with it. See `edges.Axis` for `spacers`."""
    line = next((row.line for row in table.rows if not row.is_blank), None)
    note = None
    if may_be_flats(table, options):
        try:
            flats, note = flats_unless_grid(table, options)
        except InputError as error:
            return [placed(error, line=line)]
        if flats is not None:
            return flats
    return [attempt(line, _read_grid, table, options, spacers, note)]


def _read_grid(
    table: MarkTable, options: Options, spacers: tuple[int, int], note: str | None
) -> Entry:
    table.check_lengths()
    table, edges = fit(table, options, spacers)
    size = len(table.rows), table.width
    if size[1] > MAX_SIDE and size[0] != size[1] and not options.size:
        raise InputError(
            f"the grid is {size[0]}x{size[1]}, and no side may be over {MAX_SIDE}. "
            "If each line is a whole puzzle, give its size with --size."
        )
    entry = entry_of(table.marks(), size, options, [row.line for row in table.rows])
    return replace(entry, note=joined_notes(note, edges, entry.note))
