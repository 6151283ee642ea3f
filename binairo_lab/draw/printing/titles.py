"""A user's title, and the fonts that can print it."""

import unicodedata
from functools import cache
from typing import NamedTuple

import typst

from binairo_lab.core.errors import InputError, listed, quoted

LONGEST_TITLE = 200

_MOST_NAMED = 8
_PROOF = b"""
#set document(date: datetime(year: 2000, month: 1, day: 1))
#sys.inputs.text
"""


class Title(NamedTuple):
    """The `text`, whether it reads from right to left, and whether Typst's own fonts lack some."""

    text: str
    rtl: bool
    foreign: bool

    def fonts(self) -> typst.Fonts:
        """Typst's own fonts print the same on every machine, so others come in only at need."""
        return _fonts(self.foreign)

    def complaint(self) -> str | None:
        """What to tell the user, if no font has some of the characters."""
        if not self.foreign or _can_print(self.text, system=True):
            return None
        lacking = [each for each in dict.fromkeys(self.text) if not _can_print(each, system=True)]
        named = [f"{each} (U+{ord(each):04X})" for each in lacking[:_MOST_NAMED]]
        named += [f"{len(lacking) - _MOST_NAMED} more"] * (len(lacking) > _MOST_NAMED)
        return (
            f"No font on this machine has {listed(named or ['part of the title'], 'or')}, so the "
            "title shows an empty box for each. Install a font that does, such as one of the Noto "
            "family, and print again."
        )


def checked_title(text: object) -> Title:
    if not isinstance(text, str):
        raise InputError(f"the title must be text, not {quoted(text)}.")
    lines = text.strip().replace("\t", " ").splitlines()
    text = "\n".join(lines)
    if len(text) > LONGEST_TITLE or len(lines) > 3:
        raise InputError(f"a title may have {LONGEST_TITLE} characters, on up to three lines.")
    for each in "".join(lines):
        # Controls, bytes that were not valid text, and the 66 code points that are no characters.
        unassigned = ord(each) & 0xFFFE == 0xFFFE or 0xFDD0 <= ord(each) <= 0xFDEF
        if unassigned or unicodedata.category(each) in ("Cc", "Cs"):
            raise InputError(f"the title holds {quoted(each)}, which is no printable character.")
    directions = (unicodedata.bidirectional(each) for each in text)
    rtl = next((each != "L" for each in directions if each in ("L", "R", "AL")), False)
    return Title(text, rtl, foreign=not (text.isascii() or _can_print(text, system=False)))


def _can_print(text: str, system: bool) -> bool:
    """Typst draws a missing character as a box without a word, but for PDF/A it refuses to."""
    try:
        typst.compile(
            _PROOF, font_paths=_fonts(system), sys_inputs={"text": text}, pdf_standards="a-2b"
        )
    except typst.TypstError as error:
        return "could not be displayed" not in error.message
    return True


def _fonts(system: bool) -> typst.Fonts:
    """The system's are listed afresh, so that a font installed on our advice is found."""
    return typst.Fonts() if system else _own_fonts()


@cache
def _own_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False)
