"""Which study a file or a journal belongs to, and whether its rows are as they were made."""

import json
from collections import Counter
from collections.abc import Mapping
from hashlib import sha256

import binairo_lab
from binairo_lab.core.errors import InputError, quoted
from binairo_lab.studies.columns import FORMAT, Columns, Row

LEFT_ALONE = "It is left as it is: choose another name, or delete it."

CHECKSUM, OWN_CODE = "checksum", "own_code"
"""Keys of `parameters` that describe the rows made, and are no part of the request."""

Stamp = dict[str, str]
"""The values of the constant columns."""


def stamp_for(parameters: Mapping[str, object]) -> Stamp:
    text = json.dumps(parameters, separators=(",", ":"))
    return {"format": str(FORMAT), "version": binairo_lab.__version__, "parameters": text}


def check_same_study(found: object, stamp: Stamp, name: str) -> dict[str, object]:
    """The parameters in a stamp that was `found` in a file, which must be from this study."""
    try:
        wanted, held = _request(stamp), _request(found)
    except (KeyError, TypeError, ValueError, RecursionError):
        raise InputError(f"this file exists, and holds no study. {LEFT_ALONE}", name) from None
    for key in wanted | held:
        if wanted.get(key) != held.get(key) and key not in (CHECKSUM, OWN_CODE):
            raise InputError(
                f"this file is from another study: its {key} is {quoted(held.get(key), 60)}, "
                f"not {quoted(wanted.get(key), 60)}. {LEFT_ALONE}",
                name,
            )
    return held


class Tally:
    """The verdicts and the checksum of the rows added so far."""

    def __init__(self, columns: Columns) -> None:
        self.verdicts: Counter[str] = Counter()
        self._digest, self._verdict = sha256(), list(columns).index("verdict")
        self._floats = [at for at, kind in enumerate(columns.values()) if kind == "float"]

    @property
    def checksum(self) -> str:
        return self._digest.hexdigest()[:12]

    def add(self, row: Row) -> None:
        self.verdicts[row[self._verdict]] += 1
        values = row.copy()
        for at in self._floats:  # a 2 comes back from Parquet as 2.0
            values[at] = values[at].removesuffix(".0")
        self._digest.update("\0".join(values).encode() + b"\n")


def _request(stamp: object) -> dict[str, object]:
    if not isinstance(stamp, Mapping):
        raise TypeError
    return {key: stamp[key] for key in ("version", "format")} | json.loads(stamp["parameters"])  # type: ignore[no-any-return]
