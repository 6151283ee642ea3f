"""The player's choices, which the game remembers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from binairo_lab.core.symbols import SYMBOL_SETS
from binairo_lab.game.state import MODES
from binairo_lab.solver.labels import GAME_LEVELS

CHOICES: dict[str, tuple[object, ...]] = {
    "level": GAME_LEVELS,
    "signs": (False, True),
    "mode": MODES,
    "symbols": tuple(SYMBOL_SETS),
    "sound": (False, True),
    "counts": (False, True),
    "no_red": (False, True),
}


@dataclass(frozen=True)
class Preferences:
    level: str = "easy"
    signs: bool = False
    mode: str = "unlimited"
    symbols: str = "suns"
    sound: bool = False
    counts: bool = False
    no_red: bool = False


def preferences_from(stored: Mapping[str, Any]) -> Preferences:
    """The stored choices that this version knows, and the defaults for the rest."""
    return Preferences(**{k: v for k, v in stored.items() if v in CHOICES.get(k, ())})
