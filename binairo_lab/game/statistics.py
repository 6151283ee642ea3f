"""Wins, losses, streaks and best times at one level."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from binairo_lab.game.records import Record
from binairo_lab.game.state import Game


@dataclass(frozen=True)
class Statistics:
    """`best_time` is that of the fastest unaided win, and `best_game` its id."""

    wins: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0
    best_time: float | None = None
    best_game: str | None = None

    @property
    def win_rate(self) -> float | None:
        return self.wins / (self.wins + self.losses) if self.wins or self.losses else None


def statistics(games: Sequence[Record], load: Callable[[Record], Game | None]) -> Statistics:
    """Sum up finished games, which come oldest first."""
    won = [game.result == "win" for game in games]
    streaks = [sum(run) for _, run in groupby(won)]
    fastest_first = sorted(
        (game for game in games if game.result == "win"), key=lambda game: game.seconds
    )
    best = next((game for game in map(load, fastest_first) if game and game.sets_a_time), None)
    return Statistics(
        wins=sum(won),
        losses=len(won) - sum(won),
        streak=streaks[-1] if streaks else 0,
        best_streak=max(streaks, default=0),
        best_time=best.seconds if best else None,
        best_game=best.id if best else None,
    )
