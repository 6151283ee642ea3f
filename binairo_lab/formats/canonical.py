"""Canonical text, and what may follow its rows: `+r1c2=r1c3` for each sign, then `+twins`."""

import re
from dataclasses import replace
from functools import lru_cache

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import EMPTY, TWINS_SUFFIX, Grid
from binairo_lab.core.signs import Edge, Signs
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.options import Options

DISTINCT_SUFFIX = "+distinct"
"""Switches rule 3 on, after a form with signs that would have it off."""

_NAME = "r([0-9]{1,3})c([0-9]{1,3})"
_SIGN = re.compile(rf"(?:\+ *|\b){_NAME} *([=x]) *{_NAME}(?![0-9])", re.IGNORECASE)
_ANY_CELL = r"\b(?:r[0-9]+c|[a-z]|[0-9]{1,2}, ?)[0-9]{1,2}"  # r1c2, b1 or 0,1
_BROKEN_SIGN = re.compile(rf"\+ *r[0-9]\S*|{_ANY_CELL}\)? *(?:[=≠]+ *\(?|x *\(){_ANY_CELL}\S*")
_PART_OF_A_SIGN = re.compile(rf"{_BROKEN_SIGN.pattern}|[=+]\S*|r[0-9]+c\S*")
_SUFFIX = re.compile(r"\+(?:twins|distinct| *r[0-9]\S*)", re.IGNORECASE)
_CANONICAL = re.compile(r"([01.]{4,40}(?:/[01.]{4,40}){3,39})((?:\+[rc0-9=x]{9,13})*)(\+twins)?")


def read_canonical(text: str, options: Options, line: int | None = None) -> Entry | None:
    """The puzzle, if text is canonical and sound. This is the quick way, and gives no reasons."""
    match = _CANONICAL.fullmatch(text)
    if not match or (options.empty == "0" and EMPTY not in text):
        return None
    rows = match[1].split("/")
    size = len(rows), len(rows[0])
    if len(set(map(len, rows))) > 1 or size[0] % 2 or size[1] % 2:
        return None
    if options.size and options.size != size:
        return None
    try:
        signs = Signs(map(_canonical_sign, match[2][1:].split("+"))) if match[2] else options.signs
        distinct = options.distinct and not match[3]
        grid = Grid(*size, "".join(rows), distinct=distinct, signs=signs)
    except InputError:
        return None
    return Entry(grid, line=line, marks=("0", "1"))


@lru_cache(maxsize=1 << 13)
def _canonical_sign(name: str) -> tuple[Edge, str]:
    if not (match := _SIGN.fullmatch(name)):
        raise InputError(f"{quoted(name)} is no sign.")
    return _sign(*match.groups())


def _sign(a: str, b: str, sign: str, c: str, d: str) -> tuple[Edge, str]:
    return ((int(a) - 1, int(b) - 1), (int(c) - 1, int(d) - 1)), sign


def without_suffixes(text: str) -> str:
    """A line without its signs and its switch, sound or not."""
    return _SUFFIX.sub("", text) if "+" in text else text


def take_suffixes(text: str, options: Options) -> tuple[str, Options]:
    """A line without its signs and its switch, and the options with them."""
    if TWINS_SUFFIX in text and DISTINCT_SUFFIX in text:
        raise InputError(f"{TWINS_SUFFIX} and {DISTINCT_SUFFIX} disagree on rule 3. Keep one.")
    for suffix, distinct in (TWINS_SUFFIX, False), (DISTINCT_SUFFIX, True):
        if suffix in text:
            text, options = text.replace(suffix, ""), options.with_rule_3(distinct)
    if found := _SIGN.findall(text):
        signs = Signs(_sign(*each) for each in found)
        text, options = _SIGN.sub(" ", text).rstrip(" "), replace(options, signs=signs)
    if part := (_PART_OF_A_SIGN if found else _BROKEN_SIGN).search(text.lower()):
        raise InputError(f"{quoted(part[0])} is no sign. One looks like +r1c2=r1c3 or +r1c2xr2c2.")
    return text, options
