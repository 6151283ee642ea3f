"""One window's play: which game it holds, and the saving of every move."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.game.clock import Clock
from binairo_lab.game.preferences import preferences_from
from binairo_lab.game.records import Record
from binairo_lab.game.state import OWN, Game
from binairo_lab.game.statistics import Statistics, statistics
from binairo_lab.game.store import Store
from binairo_lab.generator.puzzles import generate
from binairo_lab.prover.proof import prove
from binairo_lab.solver.labels import GAME_LEVELS, LEVEL_SIZES


class GameTaken(Exception):
    """Another window has pressed Play or Continue, so this one has let go of its game."""


def fresh_puzzle(level: str) -> Grid:
    """The session proves each puzzle as it takes its solution, so the generator need not."""
    return generate(level, size=LEVEL_SIZES[level], proof=False)


class Session:
    """Starts, continues and saves games. `game` is the one in hand, if any."""

    def __init__(
        self,
        store: Store,
        clock: Clock = time.monotonic,
        make_puzzle: Callable[[str], Grid] = fresh_puzzle,
    ) -> None:
        self.store = store
        self.clock = clock
        self.game: Game | None = None
        self.preferences = preferences_from(store.preferences())
        self._make_puzzle = make_puzzle
        self._last_held: str | None = None

    def prefer(self, **choices: Any) -> None:
        self.preferences = replace(self.preferences, **choices)
        self.store.save_preferences(**choices)

    def offers(self) -> list[Record]:
        """What Continue can open: this window's last game, a level's game, the last own one."""
        newest_first = self.store.records(finished=False)[::-1]
        newest_first.sort(key=lambda record: (record.id != self._last_held, record.level == OWN))
        first_of_kind: dict[bool, Record] = {}
        for record in newest_first:
            first_of_kind.setdefault(record.level == OWN, record)
        return list(first_of_kind.values())

    def at_stake(self) -> list[Record]:
        """The unfinished games that a new puzzle would turn into losses."""
        return [record for record in self.store.records(finished=False) if record.level != OWN]

    def statistics(self) -> dict[str, Statistics]:
        finished = self.store.records(finished=True)
        return {level: statistics(finished, level) for level in GAME_LEVELS}

    def start(self) -> None:
        """Start a fresh puzzle of the preferred level, abandoning what is at stake."""
        level = self.preferences.level
        game = self._new_game(self._make_puzzle(level), level)
        self.leave()
        for record in self.at_stake():
            if old := self.store.claim(record.id):
                old.abandon()
                self.store.save(old)
        self._hold(game)

    def start_own(self, puzzle: Grid) -> None:
        """Continue this puzzle's unfinished game, or start one. Nothing is abandoned."""
        for record in self.store.records(finished=False):
            if (record.level, record.code) == (OWN, puzzle.code) and self.resume(record.id):
                return
        game = self._new_game(puzzle, OWN)
        self.leave()
        self._hold(game)

    def resume(self, game_id: str) -> bool:
        """Continue a saved game. False if it has ended meanwhile."""
        self.leave()
        game = self.store.claim(game_id)
        if game:
            self._hold(game)
        return game is not None

    def act(self, move: Callable[[Game], object]) -> None:
        """Do something to the game in hand, and save it."""
        game = self.game
        if game is None or game.result:
            return
        move(game)
        if not self.store.save(game):
            self.game = None
            raise GameTaken

    def leave(self) -> None:
        """Put the game in hand away, to be continued."""
        game, self.game = self.game, None
        if game and game.running:
            game.pause()
            self.store.save(game)

    def _new_game(self, puzzle: Grid, level: str) -> Game:
        proof = prove(puzzle)
        if proof.verdict != "unique":
            reason = proof.say(symbols=self.preferences.symbols)
            raise InputError(f"{reason} Only a puzzle with exactly one solution can be played.")
        if puzzle.is_full:
            raise InputError("the grid is already full, so there is nothing to play.")
        return Game(puzzle, proof.solutions[0], puzzle, level=level, mode=self.preferences.mode)

    def _hold(self, game: Game) -> None:
        self.game, self._last_held = game, game.id
        self.act(lambda game: game.resume(self.clock))
