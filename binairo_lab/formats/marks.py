"""Marks: what stands in a cell, with its many spellings folded into one.

A mark is not yet a symbol. Whether `x` is a cross or an empty cell depends on the marks around it,
which is for `alphabets` to say.
"""

import re
import unicodedata
from functools import lru_cache

BLANK = ""
"""The mark of a cell with nothing in it."""

EMPTY_MARKS = frozenset([*"._-?", BLANK])
MARKS = EMPTY_MARKS | frozenset("012oxwbsm●")
COLOURS = frozenset("ry🟥🟨🟦⬜⬛")
"""More symbols, which count as marks only in text that is seen to use them."""

TITLE_WORDS = frozenset(["empty", "blank", "red", "yellow", "blue"])
"""Words for marks that are common in titles too."""

WORD = re.compile(r"[^\s,;|]+")
"""What stands between the separators of cells."""

_SPELLINGS = {
    "o": "○◯⭕⚪〇",
    "x": "×✕✖✗✘❌",
    "●": "⚫⬤",
    "s": "☀☼🌞",
    "m": "☾☽🌙🌛🌜🌚🌑",
    "🟥": "🔴",
    "🟨": "🟡🟧🟠",
    "🟦": "🔵",
    "⬜": "□◻◽▫",
    "⬛": "■◼◾▪",
    "=": "🟰",
    ".": "·∙⋅",
    "-": "–—−‐",
    "|": "│┃║¦",
    "": "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff\x1a",  # invisible
}
_FOLD = {ord(each): mark for mark, spellings in _SPELLINGS.items() for each in spellings}
_WORDS = {
    **dict.fromkeys(["nan", "na", "n/a", "<na>", "none", "null", "empty", "blank"], "."),
    "false": "0",
    "sun": "s",
    "white": "w",
    "circle": "o",
    "red": "r",
    "yellow": "y",
    "true": "1",
    "moon": "m",
    "black": "b",
    "cross": "x",
    "blue": "🟦",
}
_WHOLE_NUMBER = re.compile(r"(-?(?:0|[1-9][0-9]?))(?:[.,]0*|(?:[.,]0*)?e[+-]?0+)")
_LONGEST_MARK = 40


def plain(text: str) -> str:
    """Text with no-break spaces, full-width digits, `…` and look-alikes in their plain forms."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_FOLD)


def mark_of(value: object) -> str:
    """The mark for a cell's text or value: `1` for `1.0`, `x` for `×`, `.` for None."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if isinstance(value, list | tuple | dict):
        return "a list"
    return _mark_of_text(str(value).strip()[:_LONGEST_MARK])


@lru_cache(maxsize=1024)
def _mark_of_text(text: str) -> str:
    text = plain(text).lower().strip("\"'`").strip()
    if number := _WHOLE_NUMBER.fullmatch(text):
        return number[1]
    return _WORDS.get(text, text)


def share_of_marks(text: str, known: frozenset[str] = MARKS) -> float:
    """How much of some plain text is marks, from 0 to 1."""
    marks = text.lower()
    return sum(map(marks.count, known.intersection(marks))) / len(marks) if marks else 0
