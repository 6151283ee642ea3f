"""Text in marks that only their numbers give away: colours, or any mark for the empty cell."""

import re
from collections import Counter
from dataclasses import replace

from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.alphabets import alphabet_by_counts, alphabets_for
from binairo_lab.formats.lines import LineKind, Lines, TextLine
from binairo_lab.formats.marks import COLOURS, EMPTY_MARKS, WORD, mark_of, plain
from binairo_lab.formats.options import Options

_PLAIN = re.compile(r"[01.\s,;|]*")
_ENDS = (LineKind.END, LineKind.BLANK, LineKind.PUZZLE, LineKind.LITERAL, LineKind.TOO_LONG)


def options_for_marks(lines: Lines, options: Options) -> tuple[Options, int]:
    """The options under which the next lines are rows, and how many lines were looked at."""
    if lines[0].kind is not LineKind.ROW and len(set(_marks(lines[0]))) > MIN_SIDE + 1:
        return options, 1
    count = 0
    while count < MAX_SIDE and lines[count].kind not in _ENDS:
        count += 1
    if all(_PLAIN.fullmatch(line.raw) for line in lines.first(count)):
        return options, count
    rows = [_marks(line) for line in lines.first(count)]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [row for row in rows if abs(len(row) - width) <= 1 or _has_colours(row)]
    counts = Counter(mark for row in rows for mark in row)
    usual = Counter(dict(counts.most_common(3)))
    if counts.total() < MIN_SIDE or usual.total() < 0.7 * counts.total():
        return options, count
    if alphabets_for(set(usual), options.empty):
        return options, count
    alphabet = alphabet_by_counts(usual, options.empty) or alphabet_by_counts(counts, options.empty)
    if not alphabet and len(COLOURS & usual.keys()) > 1 and len(rows) >= MIN_SIDE:
        return replace(options, colours=COLOURS), count  # rows, to be refused with the reason
    if not alphabet or (len(rows) < MIN_SIDE and width < MIN_SIDE**2):
        return options, count
    mixed = sum(alphabet.empty in row and len(set(row)) > 1 for row in rows)
    if alphabet.empty not in EMPTY_MARKS and mixed < min(2, len(rows)):
        return options, count  # stars above and below a grid are no cells
    if any(_is_ornament(symbol, rows) for symbol in alphabet[:2]):
        return options, count
    empty = options.empty if alphabet.empty in EMPTY_MARKS else alphabet.empty
    return replace(options, empty=empty, colours=COLOURS & set(alphabet)), count


def _marks(line: TextLine) -> list[str]:
    """A line's words if they are marks, or else its characters."""
    words = WORD.findall(plain(line.raw[: 10 * MAX_SIDE**2]))
    marks = [mark_of(word) for word in words]
    if len(marks) >= MIN_SIDE and all(len(mark) <= 2 for mark in marks):
        return marks
    return list("".join(words).lower())


def _is_ornament(symbol: str, rows: list[list[str]]) -> bool:
    """Whether a symbol stands only in lines that repeat it, as no row can."""
    held = [row for row in rows if symbol in row]
    return bool(held) and all(len(row) >= MIN_SIDE and len(set(row)) == 1 for row in held)


def _has_colours(row: list[str]) -> bool:
    """True for a row with blanks as its empty cells, which may be of any length."""
    return set(row) <= COLOURS | {"b"}
