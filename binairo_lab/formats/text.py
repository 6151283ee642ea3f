"""Go through text from top to bottom, and hand each stretch of lines to the reader of its form."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import TWINS_SUFFIX
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.blocks import LONGEST_RUN, Block, BlockFinder
from binairo_lab.formats.columns import find_header, read_records
from binairo_lab.formats.entry import Entry, Outcome, attempt
from binairo_lab.formats.flat import each_flat, may_be_flats
from binairo_lab.formats.headings import Heading
from binairo_lab.formats.lines import LONGEST_LINE, Kind, Line, Lines
from binairo_lab.formats.literals import Value, read_literal
from binairo_lab.formats.marks import share_of_marks
from binairo_lab.formats.one_line import read_canonical, read_one_line
from binairo_lab.formats.options import Options

Found = Outcome | Value
"""A Value is a record or a list, which `values` reads on from here."""


def scan(texts: Iterable[str], options: Options) -> Iterator[Found]:
    """What some lines hold, each as soon as the lines that decide it have been read."""
    return _Scanner(texts, options).scan()


class _Scanner:
    def __init__(self, texts: Iterable[str], options: Options) -> None:
        self.lines = Lines(texts, options)
        self.options = options
        self.blanks: deque[Line] = deque(maxlen=MAX_SIDE)  # those just above the next line
        self.heading: Heading | None = None
        self.title: str | None = None  # the last one, without its digits
        self.in_list = False  # whether the last puzzle had one line to itself
        self.in_flats = False  # whether the lines just above were flat puzzles

    def scan(self) -> Iterator[Found]:
        for found in self._all():
            if self.heading:
                self.heading.saw(found)
            yield found

    def _all(self) -> Iterator[Found]:
        while not (line := self.lines[0]).is_end:
            if grid := read_canonical(line.raw, self.options):
                self._passed(1, in_list=True)
                yield Entry(grid, None, line.number)
            elif line.kind is Kind.BLANK:
                self.blanks.append(line)
                self.in_flats = False
                self.lines.skip()
            else:
                yield from self._stretch(line)
        yield from self._close_heading()

    def _passed(self, length: int, in_list: bool | None = None) -> None:
        self.lines.skip(length)
        self.blanks.clear()
        if in_list is not None:
            self.in_list = in_list

    def _stretch(self, line: Line) -> Iterator[Found]:
        if line.kind is Kind.LITERAL:
            yield from read_literal(self.lines)
            self._passed(0, in_list=True)
        elif line.kind is not Kind.ROW and (header := find_header(self.lines, self.options)):
            self.heading = None
            yield from read_records(self.lines, header)
        elif line.kind is Kind.PUZZLE:
            options = self.heading.hinted(self.options) if self.heading else self.options
            self._passed(1, in_list=True)
            yield attempt(line.number, read_one_line, line.text, options)
        elif line.kind is Kind.TOO_LONG:
            self._passed(1)
            reason = f"this line is over {LONGEST_LINE:,} characters, far more than any puzzle."
            yield InputError(reason, line=line.number)
        elif line.text.strip() == TWINS_SUFFIX:
            self._passed(1)
            yield InputError(f"{TWINS_SUFFIX} must directly follow its grid.", line=line.number)
        elif line.kind in (Kind.COMMENT, Kind.RULE, Kind.FRAME) or self._is_rule():
            self.in_flats = False
            self._passed(1)
        elif self._is_heading(line):
            yield from self._close_heading()
            self.heading = Heading(line, self.heading)
            self.in_flats = False
            self._passed(1, in_list=False)
        elif line.kind is Kind.ROW or self._is_faulty_row(line):
            yield from self._block()
        else:
            yield from self._prose(line)

    def _finder(self, options: Options, start: int = 0) -> BlockFinder:
        titled = start > 0 or (self.blanks or [self.lines[0]])[0].number > 1
        return BlockFinder(self.lines, options, () if start else tuple(self.blanks), titled, start)

    def _is_rule(self) -> bool:
        line = self.lines[0]
        if line.kind is not Kind.ROW or len(set(line.text.strip()) - set("-_| ")) > 0:
            return False
        finder = self._finder(self.options)
        if finder.is_rule(0, 0):
            return True
        return finder.run_end(0) == 1 and not finder.block().entry() and "|" not in line.text

    def _is_heading(self, line: Line) -> bool:
        """Whether a line of numbers is a header. `10` may also be the first row of trimmed text."""
        if line.kind is Kind.NUMBER or not line.numbers or line.kind is not Kind.ROW:
            return line.kind is Kind.NUMBER and not (self.in_list and self.lines[1].is_end)
        if re.search("[\t,;]", line.text) or self.in_flats:
            return False
        at = next((at for at in range(1, MAX_SIDE) if self.lines[at].kind is not Kind.BLANK), 1)
        below = self.lines[at]
        if below.kind is not Kind.ROW:
            return below.kind is not Kind.END
        if len(below.text.strip()) == len(line.text.strip()) >= MIN_SIDE:
            return False
        finder = self._finder(self.options)
        if finder.table(0, finder.run_end(at)).is_exact:
            return not (len(line.text.strip()) >= MIN_SIDE and self._is_short_row(finder))
        return not finder.block().is_square() and Heading(line, None).size is not None

    def _is_short_row(self, finder: BlockFinder) -> bool:
        table = finder.table(0, finder.run_end(0))
        return len(table.rows) == table.width and not may_be_flats(table, self.options)

    def _is_faulty_row(self, line: Line) -> bool:
        """Whether a doubtful line is a row with a slip. It is a title if a grid follows whole."""
        if line.kind is not Kind.DOUBTFUL:
            return False
        text = line.text.strip()
        if len(text) >= MIN_SIDE**2 and " " not in text and share_of_marks(text) >= 0.8:
            return True
        if self._finder(self.options).run_end(0) < MIN_SIDE - 1:
            return False
        if self.lines[1].kind is not Kind.ROW:
            return self.lines[1].kind is Kind.DOUBTFUL and self._is_foreign_grid()
        finder = self._finder(self.options, start=1)
        rest = finder.block()
        if finder.table(1, rest.length).is_exact:
            return all(isinstance(outcome, InputError) for outcome in rest.outcomes)
        entry = rest.entry()
        return not entry or entry.grid.rows != rest.length - 1

    def _is_foreign_grid(self) -> bool:
        """Whether doubtful lines have the shape of a grid, in marks that we do not know."""
        finder = self._finder(self.options)
        table = finder.table(0, finder.run_end(0))
        return not (self.lines[2].kind is Kind.ROW and len(table.rows) == table.width + 2)

    def _block(self) -> Iterator[Outcome]:
        finder = self._finder(self.heading.hinted(self.options) if self.heading else self.options)
        end = finder.run_end(0)
        flats = self.in_flats or (self.heading and self.heading.promises_flats(finder, end))
        if flats and (may_be_flats(table := finder.table(0, end), finder.options) or end == 1):
            block = Block(each_flat(table, finder.options), end)
        else:
            block = self.heading.block(finder) if self.heading else finder.block()
        count = len(block.outcomes)
        rows = sum(line.kind is not Kind.BLANK for line in self.lines.first(block.length))
        self.in_flats = count == rows and (count > 1 or block.entry() is not None or self.in_flats)
        first = self.lines[0].number
        self._passed(block.length, in_list=count == rows)
        if block.length >= LONGEST_RUN and count == 1:
            while self.lines[0].kind is Kind.ROW:
                self.lines.skip()
            reason = f"the grid has over {LONGEST_RUN} rows, and no side may be over {MAX_SIDE}."
            yield InputError(f"{reason} If it is many puzzles, give --size.", line=first)
        else:
            yield from block.outcomes

    def _prose(self, line: Line) -> Iterator[InputError]:
        """Words are a title, except in a list of puzzles, where each line should be one."""
        shape = re.sub("[0-9]+", "", line.text).strip()
        if self.in_list and not (shape == self.title or self._heads_what_follows(line)):
            self._passed(1)
            yield InputError(
                f"{quoted(line.text.strip())} is no puzzle. If it is a remark, start it with #.",
                line=line.number,
            )
        else:
            self.title = shape
            self._passed(1, in_list=False)

    def _heads_what_follows(self, line: Line) -> bool:
        if line.text.rstrip().endswith(":"):
            return True
        if self.blanks:
            return self.lines[1].kind not in (Kind.BLANK, Kind.END)
        return False

    def _close_heading(self) -> Iterator[InputError]:
        if self.heading and (error := self.heading.mismatch()):
            yield error
