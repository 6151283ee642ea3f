"""Go through text from top to bottom, and hand each stretch of lines to the reader of its form."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import TWINS_SUFFIX
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.blocks import LONGEST_RUN, Block, BlockFinder
from binairo_lab.formats.canonical import read_canonical
from binairo_lab.formats.columns import find_header, read_records
from binairo_lab.formats.entry import Outcome, attempt
from binairo_lab.formats.flat import each_flat, may_be_flats
from binairo_lab.formats.headings import Heading
from binairo_lab.formats.lines import LONGEST_LINE, Kind, Line, Lines
from binairo_lab.formats.literals import Value, read_literal
from binairo_lab.formats.marks import BLANK, share_of_marks
from binairo_lab.formats.one_line import read_one_line
from binairo_lab.formats.options import Options
from binairo_lab.formats.unruly_saves import SAVE_START, read_save

MAX_TITLE_LINES = 10_000

_REPORT = re.compile(r"[01./]+(\+[\w=]+)*: \w")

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
        self.title_lines = 0  # since the last puzzle
        self.in_list = False  # whether the last puzzle had one line to itself
        self.in_flats = False  # whether the lines just above were flat puzzles

    def scan(self) -> Iterator[Found]:
        for found in self._all():
            self.title_lines = 0
            if self.heading:
                self.heading.saw(found)
            yield found

    def _all(self) -> Iterator[Found]:
        while not (line := self.lines[0]).is_end:
            if entry := read_canonical(line.raw, self.options, line.number):
                self._passed(1, in_list=True)
                yield entry
            elif line.kind is Kind.BLANK:
                self.blanks.append(line)
                self.in_flats = False
                self.lines.skip()
                if len(self.blanks) == MAX_SIDE:
                    self.lines.skip_empty()
            elif self.title_lines > MAX_TITLE_LINES:
                reason = f"there is no puzzle in {MAX_TITLE_LINES:,} lines of words, up to here."
                yield InputError(reason, line=line.number)
                return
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
        elif line.raw.lstrip().startswith(SAVE_START):
            yield attempt(line.number, read_save, self.lines, self.options)
        elif line.kind is not Kind.ROW and (header := find_header(self.lines, self.options)):
            self.heading = None
            yield from read_records(self.lines, header)
        elif line.kind is Kind.PUZZLE:
            options = self.heading.hinted(self.options) if self.heading else self.options
            self._passed(1, in_list=True)
            yield attempt(line.number, read_one_line, line.text, options)
            if _REPORT.match(line.text):
                self._pass_report()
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

    def _pass_report(self) -> None:
        """`check` and `explain` write their findings indented, under `puzzle: verdict`."""
        while self.lines[0].raw.startswith("  "):
            self.lines.skip()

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
        if not line.numbers or line.kind not in (Kind.NUMBER, Kind.ROW):
            return False
        if self.in_list and (self.lines[1].is_end or not (self.heading or self.blanks)):
            return Heading(line, None).size is not None and self.lines[1].kind is Kind.ROW
        if line.kind is Kind.NUMBER:
            return True
        if self.heading and not self.heading.puzzles:  # only a size can follow a count
            return not self.heading.size and Heading(line, None).size is not None
        if re.search("^ *0|[\t,;]", line.text) or self.in_flats:
            return False
        at = next((at for at in range(1, MAX_SIDE) if self.lines[at].kind is not Kind.BLANK), 1)
        below = self.lines[at]
        if below.kind is not Kind.ROW:
            return below.kind is not Kind.END
        if len(below.text.strip()) == len(line.text.strip()) >= MIN_SIDE:
            return False
        finder = self._finder(self.options)
        table = finder.table(0, finder.run_end(at))
        if "|" in below.text or (table.is_exact and BLANK not in table.marks()):
            is_short_row = len(table.rows) == table.width and table.width % 2 == 0
            return not (is_short_row and len(line.text.strip()) == table.width - 1)
        size = Heading(line, None).size
        if size and self._finder(replace(self.options, size=size), start=at).block().entry():
            has_the_rows = self.lines[size[0]].kind in (Kind.ROW, Kind.BLANK)
            return has_the_rows or len(line.numbers) == 2 or not finder.block().is_square()
        return size is not None and not finder.block().is_square()

    def _is_faulty_row(self, line: Line) -> bool:
        """Whether a doubtful line is a row with a slip. It is a title if a grid follows whole."""
        if line.kind is not Kind.DOUBTFUL:
            return False
        text = line.text.strip()
        if len(text) >= MIN_SIDE**2 and " " not in text and share_of_marks(text) >= 0.8:
            return True
        if line.is_row_of_a_sheet and self._tops_a_square():
            return True
        if self._finder(self.options).run_end(0) < MIN_SIDE - 1:
            return False
        below = self.lines[1]
        if below.kind is not Kind.ROW:
            return below.kind is Kind.DOUBTFUL and self._is_foreign_grid()
        separated = any(mark in below.text and mark not in text for mark in ",;|")
        if separated or (below.numbers and Heading(below, None).size):
            return False
        finder = self._finder(self.options, start=1)
        rest = finder.block()
        if finder.table(1, rest.length).is_exact:
            return all(isinstance(outcome, InputError) for outcome in rest.outcomes)
        entry = rest.entry()
        return not entry or entry.grid.rows != rest.length - 1

    def _tops_a_square(self) -> bool:
        """Whether the next line and the rows below it have as many lines as it has fields."""
        side = len(re.split("[\t,;]", self.lines[0].text))
        if side > MAX_SIDE or side % 2:
            return False
        *square, below = self.lines.first(side + 1)
        rows = [line.kind is Kind.ROW for line in square[1:] if line.kind is not Kind.BLANK]
        return bool(rows) and all(rows) and below.kind is not Kind.ROW and not self._is_title()

    def _is_title(self) -> bool:
        """Whether the lines below the next one are a grid as they stand, with nothing guessed."""
        entry = self._finder(self.options, start=1).block().entry()
        return entry is not None and not entry.note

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
            self.title_lines += 1
            self._passed(1, in_list=False)

    def _heads_what_follows(self, line: Line) -> bool:
        if line.text.rstrip().endswith(":"):
            return True
        below = self.lines[1]
        if below.kind is Kind.ROW and len(below.text) < MIN_SIDE**2:
            return True
        return bool(self.blanks) and below.kind not in (Kind.BLANK, Kind.END)

    def _close_heading(self) -> Iterator[InputError]:
        if self.heading and (error := self.heading.mismatch()):
            yield error
