"""The rows made so far, kept so that a stopped study can go on."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO

import platformdirs
from filelock import FileLock, Timeout

from binairo_lab.core.errors import InputError
from binairo_lab.studies.columns import Columns, Row
from binairo_lab.studies.journal_lines import (
    checked,
    content_of,
    first_line,
    heading_line,
    holds_rows,
    json_line,
    parse_heading,
    sound_lines,
)
from binairo_lab.studies.journal_versions import migrate
from binairo_lab.studies.stamps import Stamp, check_same_study

ENDING = ".partial"

_KEPT_SECONDS = 30 * 24 * 3600


class Journal:
    """`done` counts the tasks that it holds. `own_code` is the last note, of what made them."""

    def __init__(self, file: IO[bytes], name: str, stamp: Stamp, columns: Columns) -> None:
        self.name, self.done = name, 0
        self.own_code: list[str] = []
        self._file, self._version = file, stamp["version"]
        self._heading = heading_line(stamp, columns)
        file.seek(0)
        first = first_line(file)
        if not self._heading.startswith(first):
            check_same_study(parse_heading(first), stamp, name)
        if first != self._heading:
            self.clear()
            return
        sound = len(first)
        for line in sound_lines(file):
            sound += len(line)
            if holds_rows(line):
                self.done += 1
            else:
                self.own_code = content_of(line).split()
        file.truncate(sound)

    def add(self, rows: list[Row]) -> None:
        self._write(checked(json_line([[*row, self._version] for row in rows]), self.done))
        self.done += 1

    def note_own_code(self, *fingerprints: str) -> None:
        self._write(checked(json_line(" ".join(fingerprints)), self.done))

    def clear(self) -> None:
        self._file.truncate(0)
        self.done = 0
        self._write(self._heading)

    def rows(self) -> Iterator[Row]:
        self._file.seek(len(self._heading))
        for line in filter(holds_rows, self._file):
            yield from content_of(line)

    def _write(self, line: bytes) -> None:
        self._file.seek(0, os.SEEK_END)
        self._file.write(line)
        self._file.flush()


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
            path = _cache() / (_short_hash(json_line(stamp)) + ENDING)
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
                migrate(path, stamp, columns)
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


def _short_hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
