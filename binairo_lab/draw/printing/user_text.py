"""A user's own words, such as a title, and the fonts that can print them."""

import unicodedata
from functools import cache

import typst

from binairo_lab.core.errors import InputError, caption, listed, quoted

_MOST_NAMED = 8
_PROOF = b"""
#set document(date: datetime(year: 2000, month: 1, day: 1))
#sys.inputs.text
"""


def checked_text(name: str, value: object, *, letters: int, lines: int) -> str | None:
    """Printable text of so many letters and lines at most, or None if none was given."""
    if value is None:
        return None
    parts = caption(name, value).strip().replace("\t", " ").splitlines()
    if len(text := "\n".join(parts)) > letters or len(parts) > lines:
        on = f"up to {lines} lines" if lines > 1 else "one line"
        raise InputError(f"the {name} may have {letters:,} characters, on {on}.")
    for each in "".join(parts):
        # Controls, bytes that were not valid text, and the 66 code points that are no characters.
        unassigned = ord(each) & 0xFFFE == 0xFFFE or 0xFDD0 <= ord(each) <= 0xFDEF
        if unassigned or unicodedata.category(each) in ("Cc", "Cs"):
            raise InputError(f"the {name} holds {quoted(each)}, which is no printable character.")
    return text


def reads_from_right(text: str) -> bool:
    directions = (unicodedata.bidirectional(each) for each in text)
    return next((each != "L" for each in directions if each in ("L", "R", "AL")), False)


def fonts_for(text: str) -> tuple[typst.Fonts, str | None]:
    """Fonts to print the text, and what to tell the user if none has some of its characters.

    Typst's own fonts print the same on every machine, so others come in only at need. They are
    listed afresh, so that a font installed on our advice is found.
    """
    if text.isascii() or _can_print(text, _own_fonts()):
        return _own_fonts(), None
    if _can_print(text, fonts := typst.Fonts()):
        return fonts, None
    lacking = [each for each in dict.fromkeys(text) if not _can_print(each, fonts)]
    named = [f"{each} (U+{ord(each):04X})" for each in lacking[:_MOST_NAMED]]
    named += [f"{len(lacking) - _MOST_NAMED} more"] * (len(lacking) > _MOST_NAMED)
    return fonts, (
        f"No font on this machine has {listed(named or ['part of your text'], 'or')}, so the page "
        "shows an empty box for each. Install a font that does, such as one of the Noto family, "
        "and print again."
    )


def _can_print(text: str, fonts: typst.Fonts) -> bool:
    """Typst draws a missing character as a box without a word, but for PDF/A it refuses to."""
    try:
        typst.compile(_PROOF, font_paths=fonts, sys_inputs={"text": text}, pdf_standards="a-2b")
    except typst.TypstError as error:
        return "could not be displayed" not in error.message
    return True


@cache
def _own_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False)
