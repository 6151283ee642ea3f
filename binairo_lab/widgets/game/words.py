"""How the game names and announces things."""

from binairo_lab.core.places import cell_name
from binairo_lab.core.symbols import other, words_for
from binairo_lab.game.clock import clock_text
from binairo_lab.game.records import Record
from binairo_lab.game.state import LIVES, OWN, Game, Move
from binairo_lab.game.statistics import Statistics
from binairo_lab.words.phrases import counted

MODE_NAMES = {"unlimited": "Unlimited", "lives": f"{LIVES} lives"}


def level_name(level: str, signs: bool = False) -> str:
    return "Own puzzle" if level == OWN else level.title() + " with signs" * signs


def saved_game(record: Record) -> str:
    """`Easy 6x6, 3 lives, 1:23, 2 mistakes`."""
    puzzle = record.puzzle
    name = f"{level_name(record.level)} {puzzle.rows}x{puzzle.cols}"
    facts = [name + " with signs" * record.has_signs]
    facts += [MODE_NAMES[record.mode]] * (record.mode == "lives")
    return ", ".join([*facts, clock_text(record.seconds), counted(record.mistakes, "mistake")])


def figures(level: Statistics) -> dict[str, str]:
    """A level's statistics, by their names."""
    return {
        "Best time": "–" if level.best_time is None else clock_text(level.best_time),
        "Wins": str(level.wins),
        "Losses": str(level.losses),
        "Win rate": "–" if level.win_rate is None else f"{level.win_rate:.0%}",
        "Current streak": str(level.streak),
        "Best streak": str(level.best_streak),
    }


def announcement(game: Game, symbols: str) -> str:
    """The result, or else the last mistake, for a screen reader."""
    if game.result == "win":
        return f"You won in {clock_text(game.seconds)}, with {counted(game.mistakes, 'mistake')}."
    if game.result:
        return "You lost: no lives are left. The board shows the solution."
    last = next((move for move in reversed(game.moves) if move.kind == "mistake"), None)
    if last is None or last.cell is None or last.symbol is None:
        return ""
    start = f"Mistake {game.mistakes}: {cell_name(last.cell)}"
    if game.mode == "lives":
        right = words_for(symbols).a(other(last.symbol))
        return f"{start} is {right}. Lives left: {LIVES - game.mistakes}."
    return f"{start} breaks a rule."


def sound_of(moves: list[Move], result: str | None) -> str | None:
    """The one sound for all that an action has added to the log."""
    if not moves:
        return None
    if result:
        return result
    if any(move.kind == "mistake" for move in moves):
        return "mistake"
    return {0: "zero", 1: "one", None: "empty"}[moves[-1].symbol] if moves[-1].cell else None
