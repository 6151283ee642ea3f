"""Saved games and preferences, kept in memory for as long as the save file will not take them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from binairo_lab.game.records import DamagedRecord, Record, game_of, record_of
from binairo_lab.game.save_file import SaveFile, Unavailable, Unusable, damaged, default_path
from binairo_lab.game.state import Game

_Result = TypeVar("_Result")


class Store:
    """One window's view of the saves. It never raises: `trouble` says what is wrong, if anything.

    A window owns a game while it holds the game's latest revision.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._file = SaveFile(path or default_path())
        self._unusable = False
        self._revisions: dict[str, int] = {}
        self._unwritten: dict[str, Record] = {}
        self._unwritten_preferences: dict[str, Any] = {}
        self._lost: set[str] = set()
        self.trouble = ""

    def records(self, *, finished: bool) -> list[Record]:
        """The finished or the unfinished games, in the order in which they were last saved."""
        stored = self._attempt(lambda: self._file.records(finished=finished)) or []
        latest = {record.id: record for record in stored} | self._unwritten
        wanted = [record for record in latest.values() if bool(record.result) == finished]
        return sorted(wanted, key=lambda record: record.saved)

    def load(self, record: Record) -> Game | None:
        """The game in a record, to look at. None if the record is damaged."""
        try:
            return game_of(record)
        except DamagedRecord:
            self._give_up(damaged("a game in it cannot be read"))
            return None

    def claim(self, game_id: str) -> Game | None:
        """Load an unfinished game, and take it from any window that has it. None if it is over."""
        while True:
            record = next((r for r in self.records(finished=False) if r.id == game_id), None)
            game = self.load(record) if record else None
            if record is None or game is None:
                return None
            if game_id not in self._unwritten:
                self._revisions[game_id] = record.revision
            self._lost.discard(game_id)
            if self.save(game):  # or else its owner moved just now, so load that move too
                return game

    def save(self, game: Game) -> bool:
        """Save a game. False, and nothing saved, if another window has taken it."""
        if game.id not in self._lost:
            self._unwritten[game.id] = record_of(game, self._revisions.get(game.id, 0) + 1)
            self._flush()
        return game.id not in self._lost

    def preferences(self) -> dict[str, Any]:
        return (self._attempt(self._file.preferences) or {}) | self._unwritten_preferences

    def save_preferences(self, **preferences: Any) -> None:
        self._unwritten_preferences |= preferences
        self._flush()

    def close(self) -> None:
        if self._unwritten or self._unwritten_preferences:
            self._flush()
        self._file.close()

    def _flush(self) -> None:
        """Write all that is unwritten. A file that has just failed is not waited for."""
        records, preferences = self._unwritten.values(), self._unwritten_preferences
        lost = self._attempt(
            lambda: self._file.write(records, preferences, patient=not self.trouble)
        )
        if lost is not None:
            self._lost |= lost
            self._revisions |= {record.id: record.revision for record in records}
            self._unwritten, self._unwritten_preferences, self.trouble = {}, {}, ""

    def _attempt(self, work: Callable[[], _Result]) -> _Result | None:
        try:
            return None if self._unusable else work()
        except Unusable as reason:
            self._give_up(reason)
        except Unavailable as reason:
            self._file.close()
            self.trouble = (
                f"The save file {self._file.path} cannot be written ({reason}). You can play on, "
                "and saving starts again when it can. BINAIRO_LAB_HOME names another folder."
            )
        return None

    def _give_up(self, reason: Unusable) -> None:
        self._unusable = True
        self._file.close()
        self.trouble = (
            f"The save file {self._file.path} {reason}. It is left untouched. "
            "You can play on, but nothing is saved."
        )
