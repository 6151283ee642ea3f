"""The rows made so far, kept beside the study's file so that a stopped study can go on.

The first line says which study this is. Each later line holds the rows of one task, in order. A
kill can tear only the last line, which is then dropped.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from binairo_lab.core.errors import InputError
from binairo_lab.studies.columns import CONSTANT, Row
from binairo_lab.studies.files import check_same_study


class Journal:
    """`done` counts the tasks that it holds."""

    def __init__(self, file: IO[bytes], name: str, stamp: Row) -> None:
        self._file, self.done = file, 0
        heading = _line(dict(zip(CONSTANT, stamp, strict=True)))
        file.seek(0)
        first = file.readline(len(heading) + 100_000)
        if first != heading and not heading.startswith(first):
            found = _parsed(first)
            check_same_study(found if isinstance(found, dict) else {}, stamp, name)
        sound = len(first) if first.endswith(b"\n") else 0
        for line in file:
            if not isinstance(_parsed(line), list):
                break
            sound += len(line)
            self.done += 1
        file.truncate(sound)
        if not sound:
            self._write(heading)

    def add(self, rows: list[Row]) -> None:
        self._write(_line(rows))
        self.done += 1

    def rows(self) -> Iterator[Row]:
        self._file.seek(0)
        self._file.readline()
        for line in self._file:
            yield from json.loads(line)

    def _write(self, line: bytes) -> None:
        self._file.write(line)
        self._file.flush()


def journal_path(out: Path) -> Path:
    return out.with_name(out.name + ".partial")


@contextmanager
def journal_for(out: Path, stamp: Row) -> Iterator[Journal]:
    """A study's journal, for one process at a time. It goes if the block ends well."""
    path, journal = journal_path(out), None
    with _alone(out):
        try:
            with path.open("a+b") as file:
                yield (journal := Journal(file, str(path), stamp))
        except BaseException:
            if journal and not journal.done:  # with nothing to save, it must not bar another study
                path.unlink()
            raise
        path.unlink()


@contextmanager
def _alone(out: Path) -> Iterator[None]:
    path = out.with_name(out.name + ".lock")
    lock = FileLock(path, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            "another study is writing this file. Wait for it, or choose another name.", str(out)
        ) from None
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        lock.release()


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _parsed(line: bytes) -> object:
    """What a whole line holds, or None."""
    try:
        return json.loads(line) if line.endswith(b"\n") else None
    except (ValueError, RecursionError):
        return None
