"""Puzzle codes, such as `bl1-4x4-m1m0147y`: size, rule switch, givens and a check.

The `1` is the format's version. A `t` after the size means that rule 3 is off. The cells follow
in reading order as bits (0 for empty, 10 for a zero, 11 for a one), five bits to a letter of
Crockford's base 32. The last four letters are a CRC-16 of all that goes before them, which
catches every wrong letter and every swap of two neighbours.
"""

import re
from binascii import crc_hqx

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.sizes import check_size

PREFIX = "bl1-"
_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
_CHECK_LETTERS = 4
_LOOK_ALIKES = str.maketrans("oil", "011")
_CELL_BITS = {".": "0", "0": "10", "1": "11"}
_BITS_CELL = {bits: mark for mark, bits in _CELL_BITS.items()}
_CODE = re.compile(PREFIX + r"([0-9]{1,2})x([0-9]{1,2})(t?)-([0-9a-tv-z]{5,700})")
_ANY_VERSION = re.compile(r"\s*bl([0-9]{1,4})-", re.IGNORECASE)


def looks_like_code(text: str) -> bool:
    """Whether text starts as a code of any version does."""
    return _ANY_VERSION.match(text) is not None


def encode(rows: int, cols: int, cells: str, distinct: bool) -> str:
    head = f"{PREFIX}{rows}x{cols}{'' if distinct else 't'}-"
    body = head + _letters("".join([_CELL_BITS[mark] for mark in cells]))
    return body + _letters(f"{crc_hqx(body.encode(), 0xFFFF):0{5 * _CHECK_LETTERS}b}")


def decode(code: str) -> tuple[int, int, str, bool]:
    """Rows, columns, cells and rule switch. Case and white space in the code do not matter."""
    version = _ANY_VERSION.match(code)
    if version and int(version[1]) > 1:
        raise InputError(
            f"the code {quoted(code)} is from a newer Binairo Lab. Upgrade to open it."
        )
    mistyped = InputError(
        f"the code {quoted(code)} fails its check: a character is wrong, missing or extra. "
        "Copy it again."
    )
    match = _CODE.fullmatch("".join(code.split()).lower())
    if not match:
        raise mistyped
    rows, cols, distinct = int(match[1]), int(match[2]), not match[3]
    letters = match[4].translate(_LOOK_ALIKES)
    bits = "".join([f"{_LETTERS.index(letter):05b}" for letter in letters[:-_CHECK_LETTERS]])
    cells = "".join([_BITS_CELL[each] for each in re.findall("0|1[01]", bits)][: rows * cols])
    typed = match[0][: match.start(4)] + letters
    if len(cells) != rows * cols or encode(rows, cols, cells, distinct) != typed:
        raise mistyped
    check_size(rows, cols)
    return rows, cols, cells, distinct


def _letters(bits: str) -> str:
    bits += "0" * (-len(bits) % 5)
    return "".join([_LETTERS[int(bits[at : at + 5], 2)] for at in range(0, len(bits), 5)])
