"""Keep argparse from taking a puzzle such as `--0-1...` for an option."""

import os
import re

_OPTION = re.compile(r"--?(?![oxwbsm]{1,2}(?![a-z]))[a-z]|-.{0,6}$", re.IGNORECASE)
_ONLY_MARKS = re.compile(r"[-oxwbsm/]{16,}", re.IGNORECASE)


def shield_puzzles(arguments: list[str]) -> list[str]:
    """The arguments without `--`, and with no PUZZLE that starts with a dash.

    A file gets `./` before it. Text gets a space, which the reader passes over.
    """
    end = arguments.index("--") if "--" in arguments else len(arguments)
    before = [each if _is_option(each) else _shielded(each) for each in arguments[:end]]
    return before + [_shielded(each) for each in arguments[end + 1 :]]


def _is_option(argument: str) -> bool:
    return bool(_OPTION.match(argument)) and not _ONLY_MARKS.fullmatch(argument)


def _shielded(argument: str) -> str:
    if not argument.startswith("-") or argument == "-":
        return argument
    return f"{os.curdir}{os.sep}{argument}" if os.path.lexists(argument) else f" {argument}"
