"""The lines of a journal's file.

The first line says which study this is, and names its columns. Each later line holds the rows of
one task, or a note of the user's own code, after a check value that covers its place in the file
too. A row ends with the version that made it. A kill can tear the last line, and an editor can
damage any: the study goes on from the first that fails its check.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from binairo_lab.studies.columns import Columns
from binairo_lab.studies.stamps import Stamp

JOURNAL_FORMAT = 2

_LONGEST_HEADING = 1 << 24
_CHECK = 8
"""The length of a line's check value."""


def first_line(file: IO[bytes]) -> bytes:
    return file.readline(_LONGEST_HEADING)


def heading_line(stamp: Stamp, columns: Columns) -> bytes:
    return json_line({**stamp, "journal": JOURNAL_FORMAT, "columns": list(columns)})


def parse_heading(heading: bytes) -> dict[str, Any]:
    """The keys of a first line, or none if it is no JSON object."""
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(heading), dict):
            return found
    return {}


def sound_lines(file: IO[bytes]) -> Iterator[bytes]:
    """The lines after the heading, as far as they pass their checks."""
    done = 0
    for line in file:
        if line != checked(line[_CHECK:], done):
            return
        done += holds_rows(line)
        yield line


def holds_rows(line: bytes) -> bool:
    return line.startswith(b"[", _CHECK)


def checked(content: bytes, done: int) -> bytes:
    return b"%08x%b" % (zlib.crc32(content, done), content)


def json_line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def content_of(line: bytes) -> Any:
    return json.loads(line[_CHECK:])
