"""The rows made so far, kept so that a stopped study can go on.

The first line says which study this is, and names its columns. Each later line holds the rows of
one task, or a note of the user's own code, after a check value that covers its place in the file
too. A row ends with the version that made it. A kill can tear the last line, and an editor can
damage any: the study goes on from the first that fails its check.

That is format 2. Format 1, which version 0.1.0 wrote, has no names, check values or versions.
"""

import json
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import IO, Any

import platformdirs
from filelock import FileLock, Timeout

from binairo_lab.core.errors import InputError
from binairo_lab.core.writing import replacing
from binairo_lab.studies import columns as known
from binairo_lab.studies.columns import Columns, Row
from binairo_lab.studies.stamps import LEFT_ALONE, Stamp, check_same_study, is_earlier, stamped

ENDING = ".partial"

_FORMAT = 2
_KEPT_SECONDS = 30 * 24 * 3600
_LONGEST_HEADING = 1 << 24
_CHECK = 8
"""The length of a line's check value."""


class Journal:
    """`done` counts the tasks that it holds. `own_code` is the last note, of what made them."""

    def __init__(self, file: IO[bytes], name: str, stamp: Stamp, columns: Columns) -> None:
        self.name, self.done = name, 0
        self.own_code: list[str] = []
        self._file, self._version, self._heading = file, stamp["version"], _heading(stamp, columns)
        file.seek(0)
        first = file.readline(_LONGEST_HEADING)
        if not self._heading.startswith(first):
            check_same_study(_parsed(first), stamp, name)
        if first != self._heading:
            self.clear()
            return
        sound = len(first)
        for line in _sound_lines(file):
            sound += len(line)
            if _holds_rows(line):
                self.done += 1
            else:
                self.own_code = json.loads(line[_CHECK:]).split()
        file.truncate(sound)

    def add(self, rows: list[Row]) -> None:
        self._write(_checked(_json([[*row, self._version] for row in rows]), self.done))
        self.done += 1

    def note_own_code(self, *fingerprints: str) -> None:
        self._write(_checked(_json(" ".join(fingerprints)), self.done))

    def clear(self) -> None:
        self._file.truncate(0)
        self.done = 0
        self._write(self._heading)

    def rows(self) -> Iterator[Row]:
        self._file.seek(len(self._heading))
        for line in filter(_holds_rows, self._file):
            yield from json.loads(line[_CHECK:])

    def _write(self, line: bytes) -> None:
        self._file.seek(0, os.SEEK_END)
        self._file.write(line)
        self._file.flush()


def read_journal(path: Path) -> list[Row]:
    """The names of the columns, and then each row, as a finished study's file would hold them."""
    with _reading(path), path.open("rb") as file:
        heading = _parsed(file.readline(_LONGEST_HEADING))
        rows = list(chain.from_iterable(_tasks(file, heading)))
        names = heading.get("columns") or _names_in_format_1(heading, rows)
        return [[*names, *known.CONSTANT], *[stamped(row, heading) for row in rows]]


@contextmanager
def journal_beside(
    out: Path, stamp: Stamp, columns: Columns, *, or_earlier: bool
) -> Iterator[Journal]:
    """The journal of a study that has a file. Nobody may read it who may not read that file.

    With `or_earlier`, one that an earlier version began is taken up too.
    """
    path = out.with_name(out.name + ENDING)
    try:
        with _opened(path, stamp, columns, or_earlier) as journal:
            if out.exists():
                shutil.copymode(out, path)
            yield journal
    except Timeout:
        raise InputError(
            "another study is writing this file. Wait for it, or choose another name.", str(out)
        ) from None


@contextmanager
def journal_in_cache(stamp: Stamp, columns: Columns) -> Iterator[Journal]:
    """The journal of a study that has no file. If the cache cannot be had, its `name` is empty."""
    with ExitStack() as stack:
        try:
            path = _cache() / (_short_hash(_json(stamp)) + ENDING)
            journal = stack.enter_context(_opened(path, stamp, columns))
        except (OSError, InputError):  # a read-only home, or the same study running elsewhere
            journal = Journal(stack.enter_context(tempfile.TemporaryFile()), "", stamp, columns)
        yield journal


def _cache() -> Path:
    home = os.environ.get("BINAIRO_LAB_HOME") or platformdirs.user_cache_dir("binairo-lab", False)
    folder = Path(home).expanduser() / "unfinished-studies"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    for file in folder.glob("*" + ENDING):
        with suppress(OSError):
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                file.unlink()
    return folder


@contextmanager
def _opened(
    path: Path, stamp: Stamp, columns: Columns, or_earlier: bool = False
) -> Iterator[Journal]:
    """A journal, for one process at a time. It is deleted if the block ends well."""
    lock_path = path.with_name(f".binairo-lab-{_short_hash(os.fsencode(path.name))}.lock")
    with FileLock(lock_path, blocking=False):
        journal, is_new = None, not path.exists()
        try:
            if or_earlier and not is_new:
                _migrate(path, stamp, columns)
            with path.open("a+b") as file:
                yield (journal := Journal(file, str(path), stamp, columns))
            path.unlink(missing_ok=True)
        except BaseException:
            if not journal.done if journal else is_new:  # an empty one must not bar another study
                path.unlink(missing_ok=True)
            raise
        finally:
            with suppress(OSError):
                lock_path.unlink()


def _migrate(path: Path, stamp: Stamp, columns: Columns) -> None:
    """Rewrite an earlier version's journal of this study. A column that it lacks is left empty."""
    with path.open("rb") as old:
        heading = _parsed(old.readline(_LONGEST_HEADING))
    if not is_earlier(heading.get("version")):
        return
    check_same_study(heading, stamp, str(path), or_earlier=True)
    with _reading(path), replacing(path) as new, path.open("rb") as old:
        names = [*(heading.get("columns") or known.in_first_release(columns)), "version"]
        old.readline()
        new.write(_heading(stamp, columns))
        for done, rows in enumerate(_tasks(old, heading)):
            by_name = [dict(zip(names, row, strict=True)) for row in rows]
            fitted = [[each.get(name, "") for name in [*columns, "version"]] for each in by_name]
            new.write(_checked(_json(fitted), done))


def _tasks(file: IO[bytes], heading: dict[str, Any]) -> Iterator[list[Row]]:
    """The rows of each task in the lines after a heading, of either format."""
    if heading.get("journal") == _FORMAT:
        yield from (json.loads(line[_CHECK:]) for line in _sound_lines(file) if _holds_rows(line))
    elif heading.keys() == known.CONSTANT.keys():
        for rows in (json.loads(line) for line in file if line.endswith(b"\n")):
            yield [[*map(known.as_text, row), heading["version"]] for row in rows]
    else:
        raise ValueError


def _names_in_format_1(stamp: Stamp, rows: list[Row]) -> list[str]:
    """The parameters tell our columns. Those of the user's can only be numbered."""
    asked = json.loads(stamp["parameters"])
    techniques = [each.partition("#")[0] for each in asked["order"].split(",")]
    names = [
        *known.measured(signs=False),
        *[known.count_column(known.STEPS, each) for each in techniques],
        *known.in_first_release(known.SOLVER_WORK if asked["cp_sat"] else {}),
        *known.ORIGIN,
        *(known.DRAWN if asked["sampler"] != known.OWN else ()),
    ]
    others = len(rows[0]) - 1 - len(names) if rows else 0
    return names + [f"{known.INPUT}{at + 1}" for at in range(others)]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        reason = f"this is no unfinished study, or it is damaged, or newer. {LEFT_ALONE}"
        raise InputError(reason, str(path)) from error
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror or error}.", str(path)) from error


def _sound_lines(file: IO[bytes]) -> Iterator[bytes]:
    """The lines after the heading, as far as they pass their checks."""
    done = 0
    for line in file:
        if line != _checked(line[_CHECK:], done):
            return
        done += _holds_rows(line)
        yield line


def _holds_rows(line: bytes) -> bool:
    return line.startswith(b"[", _CHECK)


def _checked(content: bytes, done: int) -> bytes:
    return b"%08x%b" % (zlib.crc32(content, done), content)


def _heading(stamp: Stamp, columns: Columns) -> bytes:
    return _json({**stamp, "journal": _FORMAT, "columns": list(columns)})


def _parsed(heading: bytes) -> dict[str, Any]:
    """The keys of a first line, or none if it is no JSON object."""
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(heading), dict):
            return found
    return {}


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _short_hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
