"""The rows made so far, kept so that a stopped study can go on.

The first line says which study this is. Each later line holds the rows of one task, or a note of
the user's own code, after a check value that covers its place in the file too. A kill can tear the
last line, and an editor can damage any: the study goes on from the first that fails its check.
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
from pathlib import Path
from typing import IO

import platformdirs
from filelock import FileLock, Timeout

from binairo_lab.core.errors import InputError
from binairo_lab.studies.columns import Row
from binairo_lab.studies.stamps import Stamp, check_same_study

_KEPT_SECONDS = 30 * 24 * 3600
_CHECK = 8
"""The length of a line's check value."""


class Journal:
    """`done` counts the tasks that it holds. `own_code` is the last note, of what made them."""

    def __init__(self, file: IO[bytes], name: str, stamp: Stamp) -> None:
        self.name, self.done = name, 0
        self.own_code: list[str] = []
        self._file, self._heading = file, _json(stamp)
        file.seek(0)
        first = file.readline(len(self._heading) + 100_000)
        if not self._heading.startswith(first):
            found = None
            with suppress(ValueError, RecursionError):
                found = json.loads(first)
            check_same_study(found, stamp, name)
        if first != self._heading:
            self.clear()
            return
        sound = len(first)
        for line in file:
            if line != self._checked(line[_CHECK:]):
                break
            sound += len(line)
            if line.startswith(b"[", _CHECK):
                self.done += 1
            else:
                self.own_code = json.loads(line[_CHECK:]).split()
        file.truncate(sound)

    def add(self, rows: list[Row]) -> None:
        self._write(self._checked(_json(rows)))
        self.done += 1

    def note_own_code(self, *fingerprints: str) -> None:
        self._write(self._checked(_json(" ".join(fingerprints))))

    def clear(self) -> None:
        self._file.truncate(0)
        self.done = 0
        self._write(self._heading)

    def rows(self) -> Iterator[Row]:
        self._file.seek(len(self._heading))
        for line in self._file:
            if line.startswith(b"[", _CHECK):
                yield from json.loads(line[_CHECK:])

    def _checked(self, content: bytes) -> bytes:
        return b"%08x%b" % (zlib.crc32(content, self.done), content)

    def _write(self, line: bytes) -> None:
        self._file.seek(0, os.SEEK_END)
        self._file.write(line)
        self._file.flush()


@contextmanager
def journal_beside(out: Path, stamp: Stamp) -> Iterator[Journal]:
    """The journal of a study that has a file. Nobody may read it who may not read that file."""
    path = out.with_name(out.name + ".partial")
    try:
        with _opened(path, stamp) as journal:
            if out.exists():
                shutil.copymode(out, path)
            yield journal
    except Timeout:
        raise InputError(
            "another study is writing this file. Wait for it, or choose another name.", str(out)
        ) from None


@contextmanager
def journal_in_cache(stamp: Stamp) -> Iterator[Journal]:
    """The journal of a study that has no file. If the cache cannot be had, its `name` is empty."""
    with ExitStack() as stack:
        try:
            path = _cache() / f"{_short_hash(_json(stamp))}.partial"
            journal = stack.enter_context(_opened(path, stamp))
        except (OSError, InputError):  # a read-only home, or the same study running elsewhere
            journal = Journal(stack.enter_context(tempfile.TemporaryFile()), "", stamp)
        yield journal


def _cache() -> Path:
    home = os.environ.get("BINAIRO_LAB_HOME") or platformdirs.user_cache_dir("binairo-lab", False)
    folder = Path(home).expanduser() / "unfinished-studies"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    for file in folder.glob("*.partial"):
        with suppress(OSError):
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                file.unlink()
    return folder


@contextmanager
def _opened(path: Path, stamp: Stamp) -> Iterator[Journal]:
    """A journal, for one process at a time. It is deleted if the block ends well."""
    lock_path = path.with_name(f".binairo-lab-{_short_hash(os.fsencode(path.name))}.lock")
    with FileLock(lock_path, blocking=False):
        journal, is_new = None, not path.exists()
        try:
            with path.open("a+b") as file:
                yield (journal := Journal(file, str(path), stamp))
            path.unlink(missing_ok=True)
        except BaseException:
            if not journal.done if journal else is_new:  # an empty one must not bar another study
                path.unlink(missing_ok=True)
            raise
        finally:
            with suppress(OSError):
                lock_path.unlink()


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _short_hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
