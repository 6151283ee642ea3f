"""Which lines make up the next grid.

A run is rows on neighbouring lines. A block is one run, or several if only together they come to a
square or to the given size: the gaps between them were stray lines, or empty rows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, starmap

from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import TWINS_SUFFIX
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.ambiguity import Interpretation, choose, joined_notes
from binairo_lab.formats.entry import Entry, Outcome, placed
from binairo_lab.formats.layout.grids import may_be_flats, read_table
from binairo_lab.formats.layout.labels import labels_follow
from binairo_lab.formats.layout.splitting import RowText, split
from binairo_lab.formats.layout.table import MarkTable
from binairo_lab.formats.lines import LineKind, Lines, TextLine
from binairo_lab.formats.options import Options

LONGEST_RUN = 5 * MAX_SIDE
"""In lines. A longer run is no grid, and is read in parts so that memory stays flat."""

_GAPS = (LineKind.BLANK, LineKind.COMMENT, LineKind.RULE)
_WORDS = (LineKind.PROSE, LineKind.DOUBTFUL, LineKind.NUMBER)


@dataclass(frozen=True, slots=True)
class Block:
    """What some lines held, and how many lines they were."""

    outcomes: list[Outcome]
    length: int

    def entry(self) -> Entry | None:
        """Its puzzle, if it is just one."""
        only = self.outcomes[0] if len(self.outcomes) == 1 else None
        return only if isinstance(only, Entry) else None

    def is_square(self) -> bool:
        entry = self.entry()
        return entry is not None and entry.grid.rows == entry.grid.cols


@dataclass(frozen=True, slots=True)
class BlockFinder:
    """Reads the block that starts at `lines[start]`, and moves past nothing.

    `above` are the blank lines before it, and `titled` says whether anything stands above those.
    """

    lines: Lines
    options: Options
    above: Sequence[TextLine] = ()
    titled: bool = False
    start: int = 0

    def below(self, start: int = 1) -> "BlockFinder":
        """The finder for which the lines above `start` are a title."""
        return BlockFinder(self.lines, self.options, titled=True, start=start)

    def block(self) -> Block:
        end = self.run_end(self.start)
        table = self.table(self.start, end)
        if table.is_exact and (stacked := self._first_of_stack(table, end)):
            return stacked
        height = self.options.size[0] if self.options.size else table.width
        if table.is_exact and len(table.rows) >= max(height, MIN_SIDE):
            return Block(read_table(table, self._options_for(end)), end)
        block = self._with_more_runs(table, end)
        entry = None if table.is_exact or self.options.size else block.entry()
        remnant_end = entry and self._remnant_end(block, entry.grid.cols)
        return self._read(remnant_end) if remnant_end else block

    def _remnant_end(self, block: Block, width: int) -> int | None:
        """Where blanks are cells, rows below that are too few for a second grid are its own."""
        at, end = block.length, None
        while self.lines[at].kind in (LineKind.ROW, LineKind.BLANK):
            if at - block.length >= width:
                return None
            at += 1
            end = at if self.lines[at - 1].kind is LineKind.ROW else end
        return end

    def _with_more_runs(self, table: MarkTable, end: int) -> Block:
        """The most runs that make a square or the given size, or else the first run alone."""
        ends = [end, *self._further_ends(end, table)]
        blocks = (self._read(end) for end in reversed(ends[1:]))
        for block in blocks:
            if block.is_square() or (self.options.size and block.entry()):
                return self._one_or_several(block, [end for end in ends if end <= block.length])
            if self._is_one_faulty_grid(block):
                return block
        first = self._read(end)
        return first if table.is_exact or first.entry() else self._read(ends[-1])

    def run_end(self, start: int) -> int:
        """Where the run of rows that starts at a line ends."""
        step = 2 if self._is_double_spaced(start) else 1
        end = start + 1
        while end - start < LONGEST_RUN and self._continues(start, end + step - 1):
            if step == 2 and self.lines[end].kind is not LineKind.BLANK:
                break
            end += step
        return end

    def table(self, start: int, end: int) -> MarkTable:
        return split(_row_texts(self.lines.first(end)[start:]), self.options)

    def is_rule(self, start: int, at: int) -> bool:
        """Whether a line of dashes or underscores is a rule, and not a row of empty cells."""
        text = self.lines[at].text.strip()
        if len(text) < MIN_SIDE or text.strip(text[0]) or text[0] not in "-_":
            return False
        near = self.lines.first(at)[start:] or [self.lines[at + 1]]
        rows = [line.text.strip() for line in near if line.kind is LineKind.ROW]
        other_empties = set("._-? ") - {text[0]}
        return bool(rows) and (
            all(len(row) != len(text) for row in rows) or bool(other_empties & set("".join(rows)))
        )

    def _is_double_spaced(self, start: int) -> bool:
        length = len(self.lines[start].text)
        return all(
            self.lines[at + 1].kind is LineKind.BLANK
            and self.lines[at + 2].kind is LineKind.ROW
            and len(self.lines[at + 2].text) == length
            for at in (start, start + 2)
        )

    def _continues(self, start: int, at: int) -> bool:
        """Whether a line belongs to the run above it."""
        line, last = self.lines[at], self.lines[at - 1]
        if last.text.endswith(TWINS_SUFFIX):
            return False
        if (line.numbers or line.kind is LineKind.DOUBTFUL) and self._is_labelled(start, at):
            return True  # `4,,,,` under a row that starts with 3
        if line.kind is LineKind.BLANK:  # in untrimmed text, an empty row keeps its spaces
            spaces = " " * len(last.text)
            return line.text == spaces and " " in last.text and not set("._-?,;|") & set(last.text)
        if line.kind is LineKind.DOUBTFUL:
            separated = any(mark in line.text and mark in last.text for mark in "\t,;|")
            return separated or len(line.text) == len(last.text) or at - start < MIN_SIDE
        if line.kind is LineKind.ROW and line.numbers and len(line.text) < len(last.text):
            # `10` is the next header after a finished grid, and a row in trimmed text.
            return at - start < MIN_SIDE or not self._is_finished(start, at)
        if line.kind is LineKind.ROW:
            return not self.is_rule(start, at)
        return line.kind is LineKind.FRAME

    def _is_labelled(self, start: int, at: int) -> bool:
        texts = [line.text for line in self.lines.first(at + 1)[max(start, at - 2) :]]
        return all(starmap(labels_follow, pairwise(texts[-2:] if at - start < 3 else texts)))

    def _is_finished(self, start: int, end: int) -> bool:
        table = self.table(start, end)
        if self.options.size:
            return len(table.rows) == self.options.size[0]
        return table.is_exact and len(table.rows) % 2 == 0

    def _first_of_stack(self, table: MarkTable, end: int) -> Block | None:
        """With --size, grids may follow each other with nothing between them."""
        if not self.options.size or self.options.size_from != "--size":
            return None
        rows, cols = self.options.size
        whole = len(table.rows) % rows == 0 or end - self.start >= LONGEST_RUN
        if table.width != cols or len(table.rows) <= rows or not whole:
            return None
        length = (table.rows[rows].line or 0) - self.lines[0].number
        return Block(read_table(replace(table, rows=table.rows[:rows]), self.options), length)

    def _further_ends(self, end: int, first: MarkTable) -> Iterator[int]:
        """The ends of the next runs, for as long as one grid could hold them all."""
        if first.width > MAX_SIDE and first.is_exact:
            return
        gaps = _GAPS if first.is_exact else (LineKind.BLANK,)
        while not self.lines[end - 1].text.endswith(TWINS_SUFFIX):
            at = end
            while self.lines[at].kind in gaps and at - end < MAX_SIDE:
                at += 1
            if at == end and self.lines[at].kind in _WORDS:
                at += 1  # perhaps a row that is past recognising
            if not self.lines[at].is_row_of_a_sheet:
                return
            end = self.run_end(at)
            table = self.table(self.start, end)
            filled = [at for at, row in enumerate(table.rows) if not row.is_blank] or [0]
            height = filled[-1] - filled[0] + 1
            room = self.options.size[0] if self.options.size else table.width
            if height > MAX_SIDE or (height > room and table.is_exact and table.width >= MIN_SIDE):
                return
            if height <= room + 1:
                yield end

    def _read(self, end: int) -> Block:
        """The lines up to `end`, with the blank lines around them, which may be empty rows."""
        below = end
        while self.lines[below].kind is LineKind.BLANK and below - end < MAX_SIDE:
            below += 1
        more_rows = self.lines[below].kind is LineKind.ROW and below > end
        below -= more_rows  # one blank line must part this grid from the next
        lines = [*self.above, *self.lines.first(below)[self.start :]]
        table = split(_row_texts(lines), self.options)
        numbers = {row.line for row in table.rows}
        spacers = (
            int(self.titled and lines[0].number in numbers),
            int(not (more_rows or self.lines[below].is_end) and lines[-1].number in numbers),
        )
        return Block(read_table(table, self._options_for(end), spacers), end)

    def _options_for(self, end: int) -> Options:
        twins = self.lines[end - 1].text.rstrip().endswith(TWINS_SUFFIX)
        return replace(self.options, distinct=False) if twins else self.options

    def _is_one_faulty_grid(self, block: Block) -> bool:
        """Whether several runs have the shape of one grid, whatever else is wrong with them."""
        table = self.table(self.start, block.length)
        shape = self.options.size or (table.width, table.width)
        if not table.is_exact or (len(table.rows), table.width) != shape:
            return False
        end = self.run_end(self.start)
        height = len(self.table(self.start, end).rows)
        stands_alone = self.lines[end].kind in _GAPS and height >= MIN_SIDE and height % 2 == 0
        return may_be_flats(table, self.options) or not stands_alone

    def _one_or_several(self, joined: Block, ends: list[int]) -> Block:
        """A square with gaps in it may also be several wide grids."""
        whole = joined.entry()
        if self.options.size or not whole:
            return joined
        starts = [self.start] + [self._next_row(end) for end in ends[:-1]]
        tables = [self.table(start, end) for start, end in zip(starts, ends, strict=True)]
        parts = [outcome for table in tables for outcome in read_table(table, self.options)]
        entries = [part for part in parts if isinstance(part, Entry)]
        if not len(entries) == len(parts) == len(ends) or entries[0].grid.cols != whole.grid.cols:
            return joined
        kinds = {line.kind for line in self.lines.first(joined.length)[self.start :]}
        if kinds & {LineKind.COMMENT, LineKind.RULE}:
            return Block([entries[0]], ends[0])
        side, first = whole.grid.rows, entries[0].grid
        one = Interpretation([whole.grid], f"as one {side}x{side} grid", f"--size {side}")
        several = Interpretation(
            [entry.grid for entry in entries],
            f"as {len(entries)} grids between blank lines",
            f"--size {first.rows}x{first.cols}",
        )
        try:
            reading, note = choose(one, several)
        except InputError as error:
            return Block([placed(error, line=whole.line)], joined.length)
        taken, *rest = [whole] if reading is one else entries
        return Block([replace(taken, note=joined_notes(note, taken.note)), *rest], joined.length)

    def _next_row(self, at: int) -> int:
        while not self.lines[at].is_row_of_a_sheet:
            at += 1
        return at


def _row_texts(lines: Sequence[TextLine]) -> list[RowText]:
    return [
        RowText(line.number, line.text.removesuffix(TWINS_SUFFIX))
        for line in lines
        if line.kind not in (LineKind.COMMENT, LineKind.RULE, LineKind.FRAME)
    ]
