"""Run a study by way of its journal, so that it can go on after a stop."""

import errno
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from binairo_lab.core.errors import InputError
from binairo_lab.core.progress import progress, say_instead_of_traceback
from binairo_lab.core.writing import writable
from binairo_lab.studies.columns import CONSTANT, FIRST_RELEASE, Columns, Row, in_first_release
from binairo_lab.studies.files import read_rows, write_rows
from binairo_lab.studies.journal import Journal, journal_beside, journal_in_cache
from binairo_lab.studies.sources import TaskSource
from binairo_lab.studies.stamps import (
    CHECKSUM,
    LEFT_ALONE,
    OWN_CODE,
    Tally,
    check_same_study,
    stamp_for,
    stamped,
    unstamped,
)
from binairo_lab.studies.workers import Workers

_SPOT_CHECKS = 5
"""Earlier tasks that are always run again with a user's technique, which may read a file."""

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_Result = TypeVar("_Result")


class Report(NamedTuple):
    """The `tally` of a file's rows, and how many of them an `earlier` run had made."""

    tally: Tally
    earlier: int


class Run:
    """One run of a study. It takes up the rows of an earlier run of the same request.

    Those of an earlier version keep that version's number. They are refused if a user's technique
    made them, since they cannot be made again to show that it is unchanged.
    """

    def __init__(self, source: TaskSource, workers: Workers) -> None:
        self._source, self._workers = source, workers
        self._parameters = source.parameters | source.measurer.parameters
        self._stamp, self._columns = stamp_for(self._parameters), source.columns | CONSTANT
        self._total = source.task_count * source.rows_each
        self._own_code = self._fingerprint()

    def collect(self, into: Callable[[Columns, Iterable[Row]], _Result]) -> _Result:
        """All the rows, as `into` gathers them."""
        with disk_errors(), journal_in_cache(self._stamp, self._source.columns) as journal:
            if not self._agrees(journal.rows(), journal.done, journal.own_code):
                journal.clear()
            with self._saying_what_is_kept(journal):
                return into(self._columns, self._finished(journal)[1])

    def write(self, out: Path) -> Report:
        """A file that is there is never replaced: it is this study's, unchanged, or refused."""
        with disk_errors(str(out)):
            if tally := self._written_before(out):
                return Report(tally, self._total)
            with journal_beside(
                writable(out), self._stamp, self._source.columns, or_earlier=not self._own_code
            ) as journal:
                if not self._agrees(journal.rows(), journal.done, journal.own_code):
                    raise _other_rows(journal.name)
                earlier = journal.done * self._source.rows_each
                with self._saying_what_is_kept(journal):
                    tally, rows = self._finished(journal)
                    if not self._written_before(out):  # a file may have taken the name meanwhile
                        write_rows(out, self._columns, rows)
        return Report(tally, earlier)

    def _finished(self, journal: Journal) -> tuple[Tally, Iterator[Row]]:
        """Make the rows that the journal lacks. Then all of them, with their constant columns."""
        if self._own_code:
            journal.note_own_code(self._own_code)
        for rows in self._made(journal.done, self._source.task_count):
            journal.add(rows)
        tally = Tally(self._source.columns)
        for row in journal.rows():
            tally.add(row)
        facts = {OWN_CODE: self._own_code} if self._own_code else {}
        stamp = stamp_for(self._parameters | facts | {CHECKSUM: tally.checksum})
        return tally, (stamped(row, stamp) for row in journal.rows())

    def _made(self, start: int, stop: int) -> Iterator[list[Row]]:
        unit = "puzzles" if self._source.rows_each == 1 else "grids"
        with closing(self._workers.results(self._source, start, stop)) as results:
            yield from progress(results, stop, unit=unit, done=start)

    def _written_before(self, out: Path) -> Tally | None:
        """The tally of a file that this study wrote, or None if the name is free."""
        if not out.exists() or (out.is_file() and not out.stat().st_size):
            return None
        if not out.is_file():
            raise InputError("this is no plain file. Choose another name.", str(out))
        rows = read_rows(out)
        names, first = next(rows, []), next(rows, [])
        stamp = dict(zip(names, first, strict=False))
        held = check_same_study(stamp, self._stamp, str(out), or_earlier=not self._own_code)
        has_checksum = CHECKSUM in held or held["version"] != FIRST_RELEASE
        columns = self._source.columns if has_checksum else in_first_release(self._source.columns)
        if names != [*columns, *CONSTANT]:
            raise _changed("its columns are not the same", out)
        tally = Tally(columns)
        for row in chain([first], rows):
            if len(row) != len(names) or stamped(kept := unstamped(row), stamp) != row:
                raise _changed("a row is damaged, or from elsewhere", out)
            tally.add(kept)
        if (count := tally.verdicts.total()) != self._total:
            raise _changed(f"it has {count:,} rows, not {self._total:,}", out)
        if has_checksum and tally.checksum != held.get(CHECKSUM):
            raise _changed("its values or their order are not the same", out)
        earlier = map(unstamped, islice(read_rows(out), 1, None))
        if not self._agrees(earlier, self._source.task_count, [held.get(OWN_CODE)]):
            raise _other_rows(str(out))
        return tally

    def _agrees(self, earlier: Iterator[Row], tasks: int, made_by: Iterable[object]) -> bool:
        """Whether the user's techniques still make these rows. If in doubt, all are made again."""
        if not self._own_code:
            return True
        checked = min(tasks, _SPOT_CHECKS) if self._own_code in made_by else tasks
        old, new = Tally(self._source.columns), Tally(self._source.columns)
        for row, before in zip(chain.from_iterable(self._made(0, checked)), earlier, strict=False):
            old.add(before)
            new.add([*row, self._stamp["version"]])
            if old.checksum != new.checksum:
                return False
        return True

    @contextmanager
    def _saying_what_is_kept(self, journal: Journal) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, InputError) as stop:
            kept = "No row is kept."
            if journal.done and journal.name:
                kept = (
                    f"{journal.done * self._source.rows_each:,} of {self._total:,} rows are kept "
                    f"in {journal.name}. Run the same study again to go on."
                )
            if isinstance(stop, InputError):
                if not journal.done:
                    raise
                raise InputError(f"{stop.reason} {kept}", stop.file, stop.line) from stop.__cause__
            say_instead_of_traceback(stop, f"The study was interrupted. {kept}")
            if self._own_code:  # a technique may have changed its own state, such as a memo
                journal.note_own_code(self._own_code, self._fingerprint())
            raise

    def _fingerprint(self) -> str:
        if not self._source.own_techniques:
            return ""
        from binairo_lab.studies.own_code import fingerprint

        return fingerprint(self._source.own_techniques)


@contextmanager
def disk_errors(file: str | None = None) -> Iterator[None]:
    """Say what to do when the disk is full, or the study's `file` fails in any way."""
    try:
        yield
    except OSError as error:
        if file is None and error.errno not in _NO_ROOM:  # it may be a user's technique's
            raise
        raise InputError(
            f"the study cannot be written: {error.strerror or error}. Mend that and run it again: "
            "it goes on from where it stopped.",
            file,
        ) from error


@contextmanager
def quiet_interrupt() -> Iterator[None]:
    """For an interrupt while no row is being made: before the first, or after the last."""
    try:
        yield
    except KeyboardInterrupt as stop:
        if not stop.args:
            say_instead_of_traceback(
                stop, "The study was interrupted. No row that it made is lost."
            )
        raise


def _changed(how: str, out: Path) -> InputError:
    return InputError(
        f"this file has changed since the study wrote it: {how}. {LEFT_ALONE} "
        "bl.load_study opens it.",
        str(out),
    )


def _other_rows(name: str) -> InputError:
    return InputError(
        "your technique no longer gives the rows in this file, so something that it reads has "
        f"changed. {LEFT_ALONE}",
        name,
    )
