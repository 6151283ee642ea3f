"""What is shown beside the board when a game ends."""

from collections.abc import Mapping

from binairo_lab.game.clock import clock_text
from binairo_lab.game.state import Game
from binairo_lab.game.statistics import Statistics
from binairo_lab.widgets.game.words import figures
from binairo_lab.widgets.panel import button


def results(game: Game, level: Statistics | None) -> str:
    """`level` is the statistics of the game's level, this game included. Own puzzles have none."""
    won = game.result == "win"
    facts = {"Size": f"{game.puzzle.rows}x{game.puzzle.cols}", "Mistakes": str(game.mistakes)}
    if game.hints:
        facts["Hints"] = str(game.hints)
    record = level is not None and level.best_game == game.id
    star = ' <span class="bl-record">★ New record</span>' if record else ""
    note = "" if won else "The board shows the solution."
    if won and level and not game.sets_a_time:
        note = f"{'With hints' if game.hints else 'The last cell was corrected'}, so no best time."
    again = button("Play again", "again", kind="bl-primary") if level else ""
    return (
        '<section class="bl-card bl-stack" aria-label="Results">'
        f"<div><h3>{'Solved!' if won else 'Out of lives'}</h3>"
        f'<p class="bl-big">{clock_text(game.seconds)}{star}</p>'
        f'<p class="bl-muted">{note}</p></div>'
        + _figures(facts | (figures(level) if level else {}))
        + f'<p class="bl-code" title="The puzzle’s code">{game.puzzle.code}</p></section>'
        + button("Step through the trace", "open", "trace")
        + f'<div class="bl-choices">{again}{button("New puzzle", "leave")}</div>'
    )


def _figures(facts: Mapping[str, str]) -> str:
    rows = "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in facts.items())
    return f'<dl class="bl-figures">{rows}</dl>'
