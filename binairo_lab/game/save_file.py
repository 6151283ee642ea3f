"""The SQLite file that holds games and preferences. It is made by the first write."""

import json
import os
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import platformdirs

from binairo_lab.game.records import DamagedRecord, Record, game_of

FORMAT_VERSION = 2
"""Format 2 is format 1 with signs in a puzzle. A file moves to it with its first such game."""
_PATIENCE_SECONDS = 2.0

_SCHEMA = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, revision INTEGER NOT NULL, saved TEXT NOT NULL, code TEXT NOT NULL,
        level TEXT NOT NULL, mode TEXT NOT NULL, result TEXT, seconds REAL NOT NULL,
        mistakes INTEGER NOT NULL, hints INTEGER NOT NULL, state TEXT NOT NULL)""",
    "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "PRAGMA user_version = 1",
)
_COLUMNS = ", ".join(Record._fields)


class Unusable(Exception):
    """The file is damaged, or newer than this version. It must be left as it is."""


class Unavailable(Exception):
    """The file cannot be used just now: the disk is full, say. It is worth trying again."""


def default_path() -> Path:
    """The save file in BINAIRO_LAB_HOME, or else in the user's data folder."""
    home = os.environ.get("BINAIRO_LAB_HOME") or platformdirs.user_data_dir("binairo-lab", False)
    return Path(home).expanduser().absolute() / "games.sqlite"


class SaveFile:
    """Reads and writes rows. Every failure is an `Unusable` or an `Unavailable`."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._connection: sqlite3.Connection | None = None

    def records(self, *, finished: bool) -> list[Record]:
        rows = self._read(f"SELECT {_COLUMNS} FROM games WHERE (result IS NOT NULL) = ?", finished)
        return [Record(*row) for row in rows]

    def preferences(self) -> dict[str, Any]:
        with _failures():
            rows = self._read("SELECT name, value FROM preferences")
            return {name: json.loads(value) for name, value in rows}

    def write(
        self, records: Collection[Record], preferences: Mapping[str, Any], *, patient: bool = True
    ) -> set[str]:
        """Write all or nothing, and return the ids of the records that came too late.

        A record replaces only the revision before its own. So of two windows that hold one
        game, the first to write keeps it, and the other cannot overwrite a move.
        """
        with _failures():
            database = self._open()
            database.execute(f"PRAGMA busy_timeout = {int(1000 * _PATIENCE_SECONDS * patient)}")
            with database:
                database.execute("BEGIN IMMEDIATE")
                if not _has_tables(database):
                    for statement in _SCHEMA:
                        database.execute(statement)
                if any(record.has_signs for record in records):
                    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                database.executemany(
                    "REPLACE INTO preferences VALUES (?, ?)",
                    [(name, json.dumps(value)) for name, value in preferences.items()],
                )
                return {record.id for record in records if not _replace(database, record)}

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _read(self, query: str, *values: object) -> list[Any]:
        with _failures():
            if self._connection is None and not self.path.exists():
                return []
            try:
                database = self._open()
                return database.execute(query, values).fetchall() if _has_tables(database) else []
            except sqlite3.OperationalError as error:
                if _code(error) == sqlite3.SQLITE_BUSY:
                    raise
            # With no room or no right to make its side files, SQLite can still read the main one.
            with closing(self._connect("immutable=1")) as database:
                return database.execute(query, values).fetchall() if _has_tables(database) else []

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            if self.path.exists():
                # A kill as the file was being made leaves a journal that only a writer can undo.
                cut_short = Path(f"{self.path}-journal").exists()
                with closing(self._connect("mode=rw" if cut_short else "mode=ro")) as probe:
                    _check(probe)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            database = self._connect("mode=rwc")
            try:
                # A write-ahead log survives a kill without a wait for the disk at every tap.
                database.execute("PRAGMA journal_mode = WAL")
                database.execute("PRAGMA synchronous = NORMAL")
            except sqlite3.Error:
                database.close()
                raise
            self._connection = database
        return self._connection

    def _connect(self, options: str) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{sqlite_uri(self.path)}?{options}",
            uri=True,
            timeout=_PATIENCE_SECONDS,
            isolation_level=None,
            check_same_thread=False,  # the widget's lock lets in one thread at a time
        )


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of a Windows share goes in its path."""
    posix = path.as_posix()
    return f"file://{'' if posix.startswith('/') else '/'}{quote(os.fsencode(posix), safe='/:')}"


def _has_tables(database: sqlite3.Connection) -> bool:
    """Whether the file holds our tables. If not, it holds nothing."""
    version, tables = database.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > FORMAT_VERSION:
        raise Unusable(f"is from a newer Binairo Lab (format {version}). Upgrade to use it")
    if version < 1 and tables:
        raise sqlite3.DatabaseError("it is some other database")
    return bool(tables)


def _check(database: sqlite3.Connection) -> None:
    """Look the file over before anything is written to it."""
    if _has_tables(database):
        if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's check")
        for row in database.execute(f"SELECT {_COLUMNS} FROM games WHERE result IS NULL"):
            game_of(Record(*row))


def _replace(database: sqlite3.Connection, record: Record) -> bool:
    stored = database.execute("SELECT revision FROM games WHERE id = ?", [record.id]).fetchone()
    if stored and stored[0] != record.revision - 1:
        return False
    database.execute(f"REPLACE INTO games VALUES ({', '.join('?' * len(record))})", record)
    return True


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code. Errors that Python raises by itself have none."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def damaged(cause: object) -> Unusable:
    return Unusable(f"is damaged ({cause}). Move it away to start a new one")


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(error.strerror or error) from error
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError) and _code(error) != sqlite3.SQLITE_ERROR:
            raise Unavailable(error) from error
        raise damaged(error) from error
    except (DamagedRecord, ValueError) as error:
        raise damaged("an entry in it cannot be read") from error
