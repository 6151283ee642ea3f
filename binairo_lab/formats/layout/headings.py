"""A line of numbers above puzzles: their size, their count, or the number of the next one."""

from dataclasses import replace

from binairo_lab.core.errors import InputError
from binairo_lab.core.sizes import Size, as_size
from binairo_lab.formats.ambiguity import Ambiguous
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.layout.blocks import Block, BlockFinder
from binairo_lab.formats.layout.grids import FLAT_WIDTHS
from binairo_lab.formats.lines import TextLine
from binairo_lab.formats.options import Options
from binairo_lab.words.phrases import counted


class Heading:
    """Two numbers are rows and columns. One is whatever the puzzles below it bear out."""

    def __init__(self, line: TextLine, last: "Heading | None") -> None:
        self.line = line.number
        self.numbers = line.numbers
        self.size = size_on(line)
        self.puzzles = 0
        self._counts_on = last is not None and self.numbers == (last.numbers[0] + 1,)
        self._borne_out = self._counts_on or self.numbers == (1,)

    def hinted(self, options: Options) -> Options:
        """The options for a flat puzzle below."""
        return replace(options, hint=self.size)

    def promises_flats(self, finder: BlockFinder, end: int) -> bool:
        """Whether it is the count or the size of rows that could also be one large grid."""
        if len(finder.lines[0].text.strip()) not in FLAT_WIDTHS:
            return False
        table = finder.table(0, end)
        count, width = len(table.rows), table.width
        sized = self.size is not None and self.size[0] * self.size[1] == width
        if len(self.numbers) == 2:
            return sized
        return count != width and (sized or self.numbers == (count,))

    def block(self, finder: BlockFinder) -> Block:
        """The next block. A lone number counts as its size only where the block needs one."""
        if not self.size or finder.options.size:
            return finder.block()
        told = replace(finder.options, size=self.size, size_from=f"line {self.line}")
        sized = replace(finder, options=told)
        if len(self.numbers) == 2 and not self.puzzles:
            return sized.block()
        block = finder.block()
        first = block.outcomes[0]
        if block.is_square() or len(block.outcomes) > 1 or isinstance(first, Ambiguous):
            return block
        binds = not self.puzzles and not self._counts_on
        tried = sized.block()
        entry = tried.entry()
        if entry and (binds or not entry.note):  # only the first grid below is padded out
            return tried
        if binds and isinstance(first, Entry) and first.grid.cols == self.size[1]:
            return tried  # which says that rows are missing
        return block

    def saw(self, found: object) -> None:
        """Take note of a puzzle below it. After an error, one more message would not help."""
        self.puzzles += 1
        if not isinstance(found, Entry) or (found.grid.rows, found.grid.cols) == self.size:
            self._borne_out = True

    def mismatch(self) -> InputError | None:
        """The error, once all its puzzles are read, if it was neither their size nor count."""
        if self._borne_out or not self.puzzles or self.numbers == (self.puzzles,):
            return None
        if not self.size and max(self.numbers) < 10_000 and (self.puzzles == 1 or self.numbers[1:]):
            return None  # a puzzle's number, or a year
        numbers = " ".join(map(str, self.numbers))
        return InputError(
            f"the header {numbers} is neither the size nor the count of what follows it, which is "
            f"{counted(self.puzzles, 'puzzle')}. Mend it, or start it with #.",
            line=self.line,
        )


def size_on(line: TextLine) -> Size | None:
    """The size that the numbers on a line would be, if any."""
    try:
        return as_size((line.numbers[0], line.numbers[-1]))
    except InputError:
        return None
