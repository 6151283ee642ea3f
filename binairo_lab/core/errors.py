"""The error for anything that a user can get wrong, and checks of plain options."""

import math
from collections.abc import Collection, Hashable
from numbers import Integral, Real
from typing import TypeVar

_Choice = TypeVar("_Choice", bound=str)


class InputError(ValueError):
    """Bad input. The message names the place, the cause and, where there is one, the way out.

    `file` and `line` (counted from 1) hold the place where it is known, and `reason` the rest.
    """

    def __init__(self, reason: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(reason, file, line)
        self.reason = reason
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        if place:
            return f"{place}: {self.reason}"
        is_word = self.reason.partition(" ")[0].rstrip(",:").replace("-", "").isalpha()  # not r1c2
        return self.reason[:1].upper() + self.reason[1:] if is_word else self.reason


def quoted(value: object, width: int = 40) -> str:
    """A user's value as an error quotes it: escaped, and cut short."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"


def listed(words: Collection[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def one_of(name: str, value: object, choices: Collection[_Choice]) -> _Choice:
    """The value, if it is one of the choices."""
    for choice in choices:
        if isinstance(value, str) and value == choice:
            return choice
    raise InputError(f"the {name} must be {listed(choices, 'or')}, not {quoted(value)}.")


def whole_number(name: str, value: object, least: int | None = 0) -> int:
    """The value as an int, if it is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(f"the {name} must be a whole number, not {quoted(value)}.")
    if least is not None and int(value) < least:
        raise InputError(f"the {name} must be {least} or more, not {value}.")
    return int(value)


def switch(name: str, value: object) -> bool:
    """The value as a bool, if it is True or False."""
    if not (isinstance(value, Hashable) and value in (True, False)):
        raise InputError(f"{name} must be True or False, not {quoted(value)}.")
    return bool(value)


def seconds(value: object) -> float:
    """The value as a time limit, if it is a finite number above zero."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise InputError(
            f"the time limit must be a number of seconds above 0, not {quoted(value)}."
        )
    return float(value)
