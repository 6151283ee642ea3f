"""The finished games as a table."""

from typing import Any

import pandas as pd

from binairo_lab.core.places import cell_name
from binairo_lab.game.state import MODES, OWN, Game, Move
from binairo_lab.game.store import Store
from binairo_lab.solver.labels import GAME_LEVELS

_COLUMNS: dict[str, Any] = {
    "finished": "datetime64[us, UTC]",
    "code": "str",
    "level": pd.CategoricalDtype([*GAME_LEVELS, OWN], ordered=True),
    "rows": "int64",
    "cols": "int64",
    "mode": pd.CategoricalDtype(list(MODES)),
    "result": pd.CategoricalDtype(["win", "loss"]),
    "abandoned": "bool",
    "time": "float64",
    "mistakes": "int64",
    "hints": "int64",
    "moves": "object",
    "signs": "int64",
    "unaided": "bool",
}


def history_table(store: Store) -> pd.DataFrame:
    """One row for each finished game, oldest first."""
    records = store.records(finished=True)
    rows = [_row(record.saved, game) for record in records if (game := store.load(record))]
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)


def _row(finished: str, game: Game) -> dict[str, object]:
    return {
        "finished": pd.Timestamp(finished),
        "code": game.puzzle.code,
        "level": game.level,
        "rows": game.puzzle.rows,
        "cols": game.puzzle.cols,
        "mode": game.mode,
        "result": game.result,
        "abandoned": any(move.kind == "abandon" for move in game.moves),
        "time": round(game.seconds, 3),
        "mistakes": game.mistakes,
        "hints": game.hints,
        "moves": [_move(move) for move in game.moves],
        "signs": len(game.puzzle.signs),
        "unaided": game.sets_a_time,
    }


def _move(move: Move) -> dict[str, object]:
    return move._asdict() | {"cell": cell_name(move.cell) if move.cell else None}
