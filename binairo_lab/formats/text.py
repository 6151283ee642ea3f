"""Go through text from top to bottom, and hand each stretch of lines to the reader of its form."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import TWINS_SUFFIX
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.canonical import DISTINCT_SUFFIX, read_canonical
from binairo_lab.formats.columns import find_header, read_records
from binairo_lab.formats.entry import Entry, Outcome, attempt
from binairo_lab.formats.layout.blocks import LONGEST_RUN, Block, BlockFinder
from binairo_lab.formats.layout.grids import each_flat, may_be_flats
from binairo_lab.formats.layout.headings import Heading, size_on
from binairo_lab.formats.layout.own_marks import options_for_marks
from binairo_lab.formats.layout.titles import heads_the_rows, is_dashed_rule, is_faulty_row
from binairo_lab.formats.lines import LONGEST_LINE, LineKind, Lines, TextLine, switch_below
from binairo_lab.formats.literals import Value, read_literal
from binairo_lab.formats.models import MODEL_START, read_model
from binairo_lab.formats.one_line import read_one_line
from binairo_lab.formats.options import Options
from binairo_lab.formats.signs.lattice_lines import (
    OUT_OF_STEP,
    looks_like_lattice,
    read_lattice,
    stray_signs,
)
from binairo_lab.formats.signs.numbering import with_signs
from binairo_lab.formats.signs.sign_lines import SignLines, find_sign_lines, starts_sign_lines
from binairo_lab.formats.unruly_saves import SAVE_START, read_save

MAX_TITLE_LINES = 10_000

_PASSED_OVER = (LineKind.COMMENT, LineKind.RULE, LineKind.FRAME)
_REPORT = re.compile(r"[01./]+(\+[\w=]+)*: \w")

Scanned = Outcome | Value
"""A Value is a record or a list, which `values` reads on from here."""


def scan(texts: Iterable[str], options: Options) -> Iterator[Scanned]:
    """What some lines hold, each as soon as the lines that decide it have been read."""
    return _Scanner(texts, options).scan()


class _Scanner:
    def __init__(self, texts: Iterable[str], options: Options) -> None:
        self.lines = Lines(texts, options)
        self.given = self.options = options  # the latter has the marks of the lines at hand
        self.marks_known_to = 0  # the first line whose marks have not been looked at
        self.blanks: deque[TextLine] = deque(maxlen=MAX_SIDE)  # those just above the next line
        self.heading: Heading | None = None
        self.title: str | None = None  # the last one, without its digits
        self.title_lines = 0  # since the last puzzle
        self.in_list = False  # whether the last puzzle had one line to itself
        self.in_flats = False  # whether the lines just above were flat puzzles
        self.equations: dict[str, int] = {}  # lines with an `=` among marks, since the last puzzle

    def scan(self) -> Iterator[Scanned]:
        found = None
        for found in self._all():
            if self.equations:
                yield from self._settle_equations(found)
            self.title_lines = 0
            if self.heading:
                self.heading.saw(found)
            yield found
        yield from self._settle_equations(found)

    def _settle_equations(self, beside: Scanned | None) -> Iterator[InputError]:
        """One such line by a whole square is a key or an ornament. Others may be a lattice's."""
        is_square = isinstance(beside, Entry) and beside.grid.rows == beside.grid.cols
        if len(self.equations) > (is_square or isinstance(beside, Value)):
            yield InputError(OUT_OF_STEP, line=min(self.equations.values()))
        self.equations.clear()

    def _all(self) -> Iterator[Scanned]:
        while not (line := self.lines[0]).is_end:
            if entry := read_canonical(line.raw, self.given, line.number):
                self._passed(1, in_list=True)
                yield entry
            elif line.kind is LineKind.BLANK:
                self.blanks.append(line)
                self.in_flats = False
                self.lines.skip()
                if len(self.blanks) == MAX_SIDE:
                    self.lines.skip_blanks()
            elif self.title_lines > MAX_TITLE_LINES:
                reason = f"there is no puzzle in {MAX_TITLE_LINES:,} lines of words, up to here."
                yield InputError(reason, line=line.number)
                return
            else:
                self._look_at_marks(line)
                yield from self._stretch(self.lines[0])
        yield from self._close_heading()

    def _look_at_marks(self, line: TextLine) -> None:
        if line.number >= self.marks_known_to:
            options, count = options_for_marks(self.lines, self.given)
            self.marks_known_to = line.number + count
            if options is not self.options:
                self.options = options
                self.lines.read_with(options)

    def _passed(self, length: int, in_list: bool | None = None) -> None:
        self.lines.skip(length)
        self.blanks.clear()
        if in_list is not None:
            self.in_list = in_list

    def _stretch(self, line: TextLine) -> Iterator[Scanned]:
        if line.kind is LineKind.LITERAL:
            yield from read_literal(self.lines)
            self._passed(0, in_list=True)
        elif MODEL_START.match(line.raw):
            yield attempt(line.number, read_model, self.lines, self.options)
        elif line.raw.lstrip().startswith(SAVE_START):
            yield attempt(line.number, read_save, self.lines, self.options)
        elif line.kind is not LineKind.ROW and (header := find_header(self.lines, self.options)):
            self.heading = None
            yield from read_records(self.lines, header)
        elif line.kind is LineKind.PUZZLE:
            self._passed(1, in_list=True)
            yield attempt(line.number, read_one_line, line.text, self._hinted())
            if _REPORT.match(line.text):
                self._pass_report()
        elif lattice := read_lattice(self.lines, self._hinted()):
            self.in_flats = False
            self._passed(lattice.length, in_list=False)
            yield from lattice.outcomes
        elif line.kind is LineKind.TOO_LONG:
            self._passed(1)
            reason = f"this line is over {LONGEST_LINE:,} characters, far more than any puzzle."
            yield InputError(reason, line=line.number)
        elif stray := _out_of_place(self.lines):
            self._passed(1)
            yield InputError(stray, line=line.number)
        elif looks_like_lattice(line) and self._may_be_title(line):
            self.equations.setdefault(line.text, line.number)
            self.in_flats = False
            yield from self._prose(line)
        elif line.kind in _PASSED_OVER or is_dashed_rule(self._finder(self.options)):
            self.in_flats = False
            self._passed(1)
        elif self._is_heading(line):
            yield from self._close_heading()
            self.heading = Heading(line, self.heading)
            self.in_flats = False
            self._passed(1, in_list=False)
        elif line.kind is LineKind.ROW or is_faulty_row(self._finder(self.options)):
            yield from self._block()
        else:
            yield from self._prose(line)

    def _hinted(self) -> Options:
        return self.heading.hinted(self.options) if self.heading else self.options

    def _pass_report(self) -> None:
        """`check` and `explain` write their findings indented, under `puzzle: verdict`."""
        while self.lines[0].raw.startswith("  "):
            self.lines.skip()

    def _finder(self, options: Options) -> BlockFinder:
        titled = (self.blanks or [self.lines[0]])[0].number > 1
        return BlockFinder(self.lines, options, tuple(self.blanks), titled)

    def _is_heading(self, line: TextLine) -> bool:
        """Whether a line of numbers is a header."""
        if not line.numbers or line.kind not in (LineKind.NUMBER, LineKind.ROW):
            return False
        if self.in_list and (self.lines[1].is_end or not (self.heading or self.blanks)):
            return size_on(line) is not None and self.lines[1].kind is LineKind.ROW
        if line.kind is LineKind.NUMBER:
            return True
        if self.heading and not self.heading.puzzles:  # only a size can follow a count
            return not self.heading.size and size_on(line) is not None
        if re.search("^ *0|[\t,;]", line.text) or self.in_flats:
            return False
        return heads_the_rows(self._finder(self.options))

    def _block(self) -> Iterator[Outcome]:
        finder = self._finder(self._hinted())
        end = finder.run_end(0)
        if signs := find_sign_lines(self.lines, end):
            yield from self._block_with_signs(signs)
            return
        flats = self.in_flats or (self.heading and self.heading.promises_flats(finder, end))
        if flats and (may_be_flats(table := finder.table(0, end), finder.options) or end == 1):
            block = Block(each_flat(table, finder.options), end)
        else:
            block = self.heading.block(finder) if self.heading else finder.block()
        if block.entry() and (stray := stray_signs(self.lines.first(block.length))):
            block = Block([stray], block.length)
        count = len(block.outcomes)
        rows = sum(line.kind is not LineKind.BLANK for line in self.lines.first(block.length))
        self.in_flats = count == rows and (count > 1 or block.entry() is not None or self.in_flats)
        first = self.lines[0].number
        self._passed(block.length, in_list=count == rows)
        if block.length >= LONGEST_RUN and count == 1:
            reason = f"the grid has over {LONGEST_RUN} rows, and no side may be over {MAX_SIDE}."
            yield InputError(f"{reason} If it is many puzzles, give --size.", line=first)
            while self.lines[0].kind is LineKind.ROW:
                self.lines.skip()
        else:
            yield from block.outcomes

    def _block_with_signs(self, signs: SignLines) -> Iterator[Outcome]:
        """A grid with its signs listed below it."""
        self.lines[signs.start].kind = LineKind.SIGNS
        options, length = switch_below(self.lines, signs.end, self._hinted())
        finder = self._finder(options.for_signs())
        block = self.heading.block(finder) if self.heading else finder.block()
        *earlier, last = block.outcomes
        self._passed(length, in_list=False)
        yield from earlier
        if isinstance(last, Entry):
            last = attempt(last.line, lambda entry: with_signs(entry, signs.clues()), last)
        yield last

    def _prose(self, line: TextLine) -> Iterator[InputError]:
        """Words are a title, except in a list of puzzles, where each line should be one."""
        if not self._may_be_title(line):
            self._passed(1)
            yield InputError(
                f"{quoted(line.text.strip())} is no puzzle. If it is a remark, start it with #.",
                line=line.number,
            )
        else:
            self.title = _without_digits(line)
            self.title_lines += 1
            self._passed(1, in_list=False)

    def _may_be_title(self, line: TextLine) -> bool:
        """In a list of puzzles, a title must be like the last one, or head what follows."""
        if not self.in_list or _without_digits(line) == self.title:
            return True
        if line.text.rstrip().endswith(":"):
            return True
        below = self.lines[1]
        if below.kind is LineKind.ROW and len(below.text) < MIN_SIDE**2:
            return True
        return bool(self.blanks) and below.kind not in (LineKind.BLANK, LineKind.END)

    def _close_heading(self) -> Iterator[InputError]:
        if self.heading and (error := self.heading.mismatch()):
            yield error


def _without_digits(line: TextLine) -> str:
    return re.sub("[0-9]+", "", line.text).strip()


def _out_of_place(lines: Lines) -> str | None:
    """Why a line that belongs to some puzzle cannot stand alone. Passing it over would lose it."""
    if lines[0].kind is LineKind.ROW:
        return None
    if (text := lines[0].text.strip()) in (TWINS_SUFFIX, DISTINCT_SUFFIX):
        return f"{text} must directly follow its grid."
    if starts_sign_lines(lines):
        return "these signs must follow the rows of a grid, or stand on its line as +r1c2=r1c3."
    return None
