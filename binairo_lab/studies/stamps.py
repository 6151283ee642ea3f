"""Which study a file or a journal belongs to, and whether its rows are as they were made."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from hashlib import sha256

import binairo_lab
from binairo_lab.core.errors import InputError, listed, quoted
from binairo_lab.studies.columns import FORMAT, Columns, Row

LEFT_ALONE = "It is left as it is: choose another name, or delete it."

CHECKSUM, OWN_CODE = "checksum", "own_code"
"""Keys of `parameters` that describe the rows made, and are no part of the request."""

Stamp = dict[str, str]
"""The values of the constant columns."""


def stamp_for(parameters: Mapping[str, object]) -> Stamp:
    text = json.dumps(parameters, separators=(",", ":"))
    return {"format": str(FORMAT), "version": binairo_lab.__version__, "parameters": text}


def stamped(row: Row, stamp: Stamp) -> Row:
    """A journal's row, which ends with the version that made it, as a file holds it."""
    return [*row[:-1], stamp["format"], row[-1], stamp["parameters"]]


def unstamped(row: Row) -> Row:
    """A file's row as a journal holds it."""
    *values, _, version, _ = row
    return [*values, version]


def is_earlier(version: object) -> bool:
    """Whether this is the number of a version before the one that is running."""
    theirs, ours = (
        [int(part) for part in re.findall("[0-9]{1,9}", str(each))]
        for each in (version, binairo_lab.__version__)
    )
    return bool(theirs) and theirs < ours


def check_same_study(
    found: object, stamp: Stamp, name: str, *, or_earlier: bool = False
) -> dict[str, object]:
    """The parameters in a stamp that was `found` in a file, which must be from this study.

    With `or_earlier`, it may be the same request to an earlier version.
    """
    try:
        wanted, held = _request(stamp), _request(found)
    except (KeyError, TypeError, ValueError, RecursionError):
        raise InputError(f"this file exists, and holds no study. {LEFT_ALONE}", name) from None
    may_differ = [CHECKSUM, OWN_CODE, *["version"] * (or_earlier and is_earlier(held["version"]))]
    for key in wanted | held:
        if wanted.get(key) != held.get(key) and key not in may_differ:
            raise InputError(
                f"this file is from another study: its {key} is {quoted(held.get(key), 60)}, "
                f"not {quoted(wanted.get(key), 60)}. {LEFT_ALONE} bl.load_study opens it.",
                name,
            )
    return held


class Tally:
    """The verdicts, the versions and the checksum of the rows added so far."""

    def __init__(self, columns: Columns) -> None:
        self.verdicts: Counter[str] = Counter()
        self.versions: Counter[str] = Counter()
        self._digest, self._verdict = sha256(), list(columns).index("verdict")
        self._floats = [at for at, kind in enumerate(columns.values()) if kind == "float"]

    @property
    def checksum(self) -> str:
        return self._digest.hexdigest()[:12]

    def add(self, row: Row) -> None:
        """Take a row as a journal holds it, with its version last."""
        *values, version = row
        self.verdicts[values[self._verdict]] += 1
        self.versions[version] += 1
        for at in self._floats:  # a 2 comes back from Parquet as 2.0
            values[at] = values[at].removesuffix(".0")
        self._digest.update("\0".join(values).encode() + b"\n")

    def notice(self) -> str:
        """What a user must be told if another version made some of the rows."""
        ours = binairo_lab.__version__
        others = {each: rows for each, rows in self.versions.items() if each != ours}
        if not others:
            return ""
        return (
            f"{sum(others.values()):,} of its {self.versions.total():,} rows were made by version "
            f"{listed(others)}, as the column version shows. In {ours} a seed "
            "gives other puzzles, and a trace other steps. For rows of this version alone, choose "
            "another name."
        )


def _request(stamp: object) -> dict[str, object]:
    if not isinstance(stamp, Mapping):
        raise TypeError
    return {key: stamp[key] for key in ("version", "format")} | json.loads(stamp["parameters"])  # type: ignore[no-any-return]
