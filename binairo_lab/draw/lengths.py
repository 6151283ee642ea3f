"""Lengths as users write them: `6mm`, `1.5cm`, `0.25in`, `600px`."""

import re
from numbers import Real

from binairo_lab.core.errors import InputError, quoted

MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72, "px": 25.4 / 96}
"""To each unit."""

NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{1,6})?|\.[0-9]{1,6})"
UNIT = f"({'|'.join(MILLIMETRES)})"


def plain_units(text: str) -> str:
    """Text in small letters with no spaces, and with inches spelled one way."""
    return re.sub(r'inch(es)?|["″”]', "in", "".join(text.lower().split()))


def number_of(text: str) -> float:
    return float(text.replace(",", "."))


def length(name: str, value: object, usual_unit: str) -> tuple[float, str]:
    """A length's number and its unit, which is the usual one if none is given."""
    is_plain = isinstance(value, str | Real) and not isinstance(value, bool)
    text = plain_units(value if isinstance(value, str) else quoted(value)) if is_plain else ""
    match = re.fullmatch(f"{NUMBER}{UNIT}?", text)
    if not match or re.fullmatch("[1-9][0-9]*,[0-9]{3}", match[1]):  # 1,200 can be read two ways
        raise InputError(
            f"the {name} must be a length such as 8mm, 0.25in or 600px, not {quoted(value)}."
        )
    return number_of(match[1]), match[2] or usual_unit
