"""Which words suit the marks that a puzzle was written with, and a key where they differ."""

import re

from binairo_lab.core.symbols import words_for

WrittenAs = tuple[str, str] | None
"""What stood for 0 and for 1 in the input, if it was written cell by cell."""

_OWN_WORDS: dict[WrittenAs, str] = {("o", "x"): "circles", ("s", "m"): "suns", ("0", "1"): "digits"}


def symbols_for(marks: WrittenAs) -> str:
    """Circles and crosses for O and X, and otherwise suns and moons."""
    return "circles" if _OWN_WORDS.get(marks) == "circles" else "suns"


def names_a_symbol(text: str, symbols: str) -> bool:
    singular, plural = words_for(symbols)
    return bool(re.search(rf"\b({'|'.join(singular + plural)})\b", text))


def say_key(marks: WrittenAs, symbols: str) -> str:
    """What the words stand for. It is empty where they are the input's own."""
    if _OWN_WORDS.get(marks) == symbols:
        return ""
    words = words_for(symbols)
    zero, one = (mark.upper() if len(mark) == 1 else mark for mark in marks or "01")
    if marks is None:
        zero += " (or O, white, yellow, orange or red)"
    return f"Key: {words.a(0)} is {zero}, and {words.a(1)} is {one}."
