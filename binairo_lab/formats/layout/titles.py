"""Whether the line above some rows is a rule, a header or a title, or is their first row."""

import re
from dataclasses import replace

from binairo_lab.core.errors import InputError
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.layout.blocks import BlockFinder
from binairo_lab.formats.layout.headings import size_on
from binairo_lab.formats.lines import LineKind
from binairo_lab.formats.marks import BLANK, share_of_marks


def heads_the_rows(finder: BlockFinder) -> bool:
    """Whether `10` is a size. It may also be the first row of text without trailing spaces."""
    lines, line = finder.lines, finder.lines[0]
    at = next((at for at in range(1, MAX_SIDE) if lines[at].kind is not LineKind.BLANK), 1)
    below = lines[at]
    if below.kind is not LineKind.ROW:
        return below.kind is not LineKind.END
    if len(below.text.strip()) == len(line.text.strip()) >= MIN_SIDE:
        return False
    table = finder.table(0, finder.run_end(at))
    if "|" in below.text or (table.is_exact and BLANK not in table.marks()):
        is_short_row = len(table.rows) == table.width and table.width % 2 == 0
        return not (is_short_row and len(line.text.strip()) == table.width - 1)
    size = size_on(line)
    sized = replace(finder.below(at), options=replace(finder.options, size=size))
    if size and sized.block().entry():
        has_the_rows = lines[size[0]].kind in (LineKind.ROW, LineKind.BLANK)
        return has_the_rows or len(line.numbers) == 2 or not finder.block().is_square()
    return size is not None and not finder.block().is_square()


def is_dashed_rule(finder: BlockFinder) -> bool:
    """Whether a line of dashes parts things, and is no row of empty cells."""
    line = finder.lines[0]
    if line.kind is not LineKind.ROW or line.text.strip().strip("-_| "):
        return False
    if finder.is_rule(0, 0):
        return True
    return finder.run_end(0) == 1 and not finder.block().entry() and "|" not in line.text


def is_faulty_row(finder: BlockFinder) -> bool:
    """Whether a doubtful line is a row with a slip. It is a title if a grid follows whole."""
    line = finder.lines[0]
    if line.kind is not LineKind.DOUBTFUL:
        return False
    text = line.text.strip()
    if len(text) >= MIN_SIDE**2 and " " not in text and share_of_marks(text) >= 0.8:
        return True
    if line.is_row_of_a_sheet and _tops_a_square(finder):
        return True
    if finder.run_end(0) < MIN_SIDE - 1:
        return False
    below = finder.lines[1]
    if below.kind is not LineKind.ROW:
        return below.kind is LineKind.DOUBTFUL and _is_foreign_grid(finder)
    separated = any(mark in below.text and mark not in text for mark in ",;|")
    if separated or (below.numbers and size_on(below)):
        return False
    rest = finder.below().block()
    if finder.table(1, rest.length).is_exact:
        return all(isinstance(outcome, InputError) for outcome in rest.outcomes)
    entry = rest.entry()
    return not entry or entry.grid.rows != rest.length - 1


def _tops_a_square(finder: BlockFinder) -> bool:
    """Whether the next line and the rows below it have as many lines as it has fields."""
    side = len(re.split("[\t,;]", finder.lines[0].text))
    if side > MAX_SIDE or side % 2:
        return False
    *square, below = finder.lines.first(side + 1)
    rows = [line.kind is LineKind.ROW for line in square[1:] if line.kind is not LineKind.BLANK]
    return bool(rows) and all(rows) and below.kind is not LineKind.ROW and not _is_title(finder)


def _is_title(finder: BlockFinder) -> bool:
    """Whether the lines below the next one are a grid as they stand, with nothing guessed."""
    entry = finder.below().block().entry()
    return entry is not None and not entry.note


def _is_foreign_grid(finder: BlockFinder) -> bool:
    """Whether doubtful lines have the shape of a grid, in marks that we do not know."""
    table = finder.table(0, finder.run_end(0))
    return not (finder.lines[2].kind is LineKind.ROW and len(table.rows) == table.width + 2)
