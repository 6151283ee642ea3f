"""What kind of thing each line of text is, and a window on the lines to come."""

import re
from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter

from binairo_lab.core.grid import TWINS_SUFFIX
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.alphabets import alphabets_for
from binairo_lab.formats.canonical import DISTINCT_SUFFIX
from binairo_lab.formats.layout.labels import LEADING_LABEL, are_packed_labels, column_labels
from binairo_lab.formats.marks import TITLE_WORDS, WORD, mark_of, plain
from binairo_lab.formats.one_line import holds_puzzle
from binairo_lab.formats.options import Options

LONGEST_LINE = 20_000
"""Ten times a flat 40x40. Only canonical text, JSON and tables of puzzles may be longer."""


class LineKind(Enum):
    END = auto()  # past the last line
    BLANK = auto()  # nothing, or only separators
    COMMENT = auto()
    RULE = auto()  # `=====`, which parts one thing from the next
    FRAME = auto()  # `+---+---+`, which belongs to a grid
    NUMBER = auto()  # `8` or `6 6`: a size, a count or a puzzle's number
    ROW = auto()
    DOUBTFUL = auto()  # a row with a slip in it, or a short title
    PROSE = auto()
    SIGNS = auto()  # the start of a list of signs, which only the lines above it can tell
    PUZZLE = auto()  # a whole puzzle
    LITERAL = auto()  # the start of JSON or of nested lists
    TOO_LONG = auto()


_PLAIN_ROW = re.compile(r"[01.]{4,40}")
_COMMENT = re.compile(
    r"""\s*(?:\#(?!N/A|[A-Z/0]+[!?])|//|[$%]|```|~~~|"?sep=|language\s|letting\s[^\[]*$)"""
)
_END_COMMENT = re.compile(r" (?:#|//) .*")
_LITERAL = re.compile(
    r"""\s*(?:letting\s+\w+\s+be\s*|[\w ]{1,40}(?::[^=]{1,60})?=\s*)?(?:[\w.]{1,40}\()?"""
    r"""(?P<start>\{\s*(?:["'{}]|\w+\s*:|$)|[\[(]\s*(?:[\[({"'\]$#]|//|[\w.]{1,40}\(\[|$))"""
)
_BRACKETED = re.compile(r"\s*[\[({]([^\[\](){}]*)[\])}],?\s*")
_NUMBER = re.compile(
    r"(?:(?:size|n)\s*[:=,;]?\s*)?([0-9]{1,9})(?:\s*[x,;\s]\s*([0-9]{1,9})|[.):])?", re.IGNORECASE
)
_RULE = re.compile(r"--?-?|==?|([=*~─━═])(?: ?\1){2,}")
_FRAME = re.compile(r"[-=+|: \u2500-\u257f]+")
_NOT_A_ROW = re.compile(r"[=+:\u2500-\u257f]")
_SHEET_ERROR = re.compile(r"#n/a|#[a-z/0]+[!?]")


def literal_start(text: str) -> int | None:
    """Where JSON or a nested list opens on a line, after any `grid = np.array(`."""
    match = _LITERAL.match(text[:1000])
    return match.start("start") if match else None


class TextLine:
    """A numbered line. `raw` is as it was read, and `text` is plain and has no comment."""

    def __init__(self, number: int, raw: str | None, options: Options) -> None:
        self.number = number
        self.raw = raw or ""
        self.is_end = raw is None
        self._options = options

    @cached_property
    def text(self) -> str:
        text = plain(self.raw[: LONGEST_LINE + 1])
        if self._options.empty != "#":
            text = _END_COMMENT.sub("", text)
        if bracketed := _BRACKETED.fullmatch(text):
            text = bracketed[1]
        return text.removesuffix("/") if text.count("/") == 1 else text.replace("\\n", "/")

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """The one or two numbers that are all there is on the line."""
        match = _NUMBER.fullmatch(self.text.strip(" \t,;").replace('"', ""))
        return tuple(int(number) for number in match.groups() if number) if match else ()

    @cached_property
    def kind(self) -> LineKind:
        if self.is_end or not self.raw:
            return LineKind.END if self.is_end else LineKind.BLANK
        if _PLAIN_ROW.fullmatch(self.raw):
            return LineKind.ROW
        if literal_start(self.raw) is not None and not self._is_bracketed_row():
            return LineKind.LITERAL
        text = self.text.strip()
        if _COMMENT.match(self.text) and text[0] != self._options.empty:
            return LineKind.COMMENT
        if len(self.raw) > LONGEST_LINE:
            return LineKind.TOO_LONG
        if not text.strip(' \t,;"'):
            return LineKind.BLANK
        if _RULE.fullmatch(text) and text[0] != self._options.empty:
            return LineKind.RULE
        is_frame = _FRAME.fullmatch(text) and _NOT_A_ROW.search(text)
        if text == TWINS_SUFFIX or (is_frame and text[0] != self._options.empty):
            return LineKind.FRAME
        if holds_puzzle(text, self._options):
            return LineKind.PUZZLE
        return self._kind_of_words(text.removesuffix(TWINS_SUFFIX))

    @cached_property
    def is_row_of_a_sheet(self) -> bool:
        """Whether it is a row, or fields that would be one but for a single slip."""
        if self.kind is not LineKind.DOUBTFUL:
            return self.kind is LineKind.ROW
        fields = [mark_of(field) for field in re.split("[\t,;]", self.text)]
        slips = [field for field in fields if field not in self._options.marks]
        return len(fields) >= MIN_SIDE and len(slips) == 1

    def _marks_in(self, text: str) -> list[str]:
        """The mark of each word. `Blue` or `empty` stays a word, unless it stands among cells."""
        words = WORD.findall(text)
        marks = [mark_of(word) for word in words]
        known = self._options.marks
        if sum(mark in known for mark in marks) >= max(MIN_SIDE, len(marks)) - 1:
            return marks
        own = self._options.colours | {self._options.empty}
        words = [word.lower().strip("\"'`") for word in words]
        pairs = zip(words, marks, strict=True)
        return [word if word in TITLE_WORDS and mark not in own else mark for word, mark in pairs]

    def _is_bracketed_row(self) -> bool:
        words = WORD.findall(self.text) if _BRACKETED.fullmatch(self.raw[:LONGEST_LINE]) else []
        return bool(words) and all(len(mark_of(word)) < 2 for word in words)

    def _kind_of_words(self, text: str) -> LineKind:
        words, known = self._marks_in(text), self._options.marks
        if self.numbers:
            cells = set(words) if re.search("[\t,;]", self.text) else set(text) - {" "}
            is_size = "x" in text.lower() and all(10 <= side <= MAX_SIDE for side in self.numbers)
            is_row = cells <= known and not (is_size and len(text) % 2)
            return LineKind.ROW if is_row else LineKind.NUMBER
        if set(words) <= known or _are_column_labels(text):
            return LineKind.ROW
        fields = len(re.findall("[\t,;|]", self.text)) + 1
        among_cells = fields >= MIN_SIDE and any(
            word in known or _SHEET_ERROR.fullmatch(word) for word in words
        )
        if label := LEADING_LABEL.match(text.lstrip('|\t,;" *').replace('"', "").replace("*", " ")):
            text = label.string[label.end() :]
        words = self._marks_in(text)
        marks = {mark for word in words for mark in ([word] if word in known else word)}
        go_together = self._options.colours or alphabets_for(marks, self._options.empty)
        if marks and marks <= known and go_together:
            return LineKind.ROW
        letters = sum(mark.isalpha() and mark not in known for word in words for mark in word)
        return LineKind.DOUBTFUL if letters < 3 or among_cells else LineKind.PROSE


def _are_column_labels(text: str) -> bool:
    cells = re.split("[\t,;|]", text)
    words = [mark_of(word) for word in (cells if len(cells) >= MIN_SIDE else WORD.findall(text))]
    return bool(column_labels(words)) or (len(words) == 1 and are_packed_labels(words[0]))


class Lines:
    """The lines to come: `lines[0]` is the next. None is read before it is looked at."""

    def __init__(self, texts: Iterable[str], options: Options) -> None:
        self._texts = enumerate(texts, 1)
        self._options = options
        self._ahead: deque[TextLine] = deque()
        self._peeked: deque[tuple[int, str]] = deque()  # after those, and not yet looked into
        self._count = 0

    def __getitem__(self, at: int) -> TextLine:
        while len(self._ahead) <= at:
            end = self._count + 1, None
            self._count, text = self._peeked.popleft() if self._peeked else next(self._texts, end)
            self._ahead.append(TextLine(self._count, text, self._options))
        return self._ahead[at]

    def first(self, count: int) -> list[TextLine]:
        return [self[at] for at in range(count)]

    def skip(self, count: int = 1) -> None:
        """Move past lines that were looked at."""
        for _ in range(count):
            (self._ahead or self._peeked).popleft()

    def texts_up_to(self, *starts: str, most: int) -> list[str]:
        """The next lines as they were read, up to the first that has none of some starts."""
        texts = []
        for text in chain((line.raw for line in self._ahead), map(itemgetter(1), self._peeked)):
            texts.append(text)
            if not text.startswith(starts):
                return texts
        for numbered in islice(self._texts, most):
            self._peeked.append(numbered)
            texts.append(numbered[1])
            if not numbered[1].startswith(starts):
                return texts
        return [*texts, ""]

    def skip_blanks(self) -> None:
        """Move quickly past any number of blank lines, unless some were looked at.

        The last of those with spaces or separators are kept, as they may be a grid's empty rows.
        """
        kept: deque[tuple[int, str]] = deque(maxlen=MAX_SIDE)
        for numbered in () if self._ahead or self._peeked else filter(itemgetter(1), self._texts):
            if kept and numbered[0] != kept[-1][0] + 1:
                kept.clear()
            kept.append(numbered)
            if numbered[1].strip(" \t,;"):
                break
        for self._count, text in kept:
            self._ahead.append(TextLine(self._count, text, self._options))

    def read_with(self, options: Options) -> None:
        """Tell the lines' kinds afresh, from the next one on, with other marks."""
        self._options = options
        self._ahead = deque(
            TextLine(line.number, None if line.is_end else line.raw, options)
            for line in self._ahead
        )


def switch_below(lines: Lines, at: int, options: Options) -> tuple[Options, int]:
    """The options with the switch that stands on a line of its own, if any, and the line after."""
    for gap in range(2):
        text = lines[at + gap].text.strip(' \t,;"')
        if (word := text.lower()) in (TWINS_SUFFIX, DISTINCT_SUFFIX):
            return options.with_rule_3(word == DISTINCT_SUFFIX), at + gap + 1
        if text:
            break
    return options, at
