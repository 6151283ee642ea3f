"""The panels that take the board's place, as HTML."""

from collections.abc import Iterable
from html import escape

from binairo_lab.core.symbols import words_for
from binairo_lab.draw.board import strip_svg
from binairo_lab.game.preferences import CHOICES
from binairo_lab.game.session import Session
from binairo_lab.game.state import OWN
from binairo_lab.solver.labels import LEVEL_SIZES
from binairo_lab.widgets.game.words import MODE_NAMES, figures, level_name, saved_game
from binairo_lab.widgets.panel import button

BACK = button("Back", "back")
_MAIN = "bl-primary bl-large"
_LINKS = button("Statistics", "open", "statistics", kind="bl-quiet") + button(
    "Help", "open", "help", kind="bl-quiet"
)
_MODE_DETAILS = {"unlimited": "Broken rules are counted", "lives": "Wrong entries cost a life"}
_SWITCHES = {
    "counts": ("Counts", "What each line still needs, and line numbers"),
    "no_red": ("No red", "Hide the red marks; mistakes still count"),
    "sound": ("Sound", "Short tones for moves, mistakes and the end"),
}


def settings(session: Session) -> str:
    chosen = session.preferences
    levels = [
        f'<button type="button" class="bl-button" data-action="level" value="{level}" '
        f'aria-pressed="{str(level == chosen.level).lower()}">'
        f"{level_name(level)} <small>{side}x{side}</small></button>"
        for level, side in LEVEL_SIZES.items()
    ]
    modes = [
        button(name, "mode", mode, pressed=mode == chosen.mode, detail=_MODE_DETAILS[mode])
        for mode, name in MODE_NAMES.items()
    ]
    offers = _offers(session)
    logo = strip_svg(
        "011010", known="0.1..0", symbols=chosen.symbols, palette="theme", cell_size=40
    )
    suns, moons = words_for(chosen.symbols).plural
    return (
        f'<div class="bl-title"><div aria-hidden="true">{logo}</div><h2>Binairo</h2>'
        f'<p class="bl-muted">Fill the grid with {suns} and {moons}, by logic alone.</p></div>'
        + offers
        + _group("Difficulty", levels)
        + _group("Mistakes", modes)
        + button("Play", "play", kind="bl-large" if offers else _MAIN)
        + _row(button("Own puzzle", "open", "own", kind="bl-quiet") + _LINKS)
    )


def confirm(session: Session) -> str:
    losses = "".join(
        f"<p>Your unfinished game ({saved_game(record)}) will count as a loss at "
        f"{level_name(record.level)}, and end any streak there.</p>"
        for record in session.at_stake()
    )
    choices = BACK + button("Abandon and play", "abandon", kind="bl-primary")
    return (
        f'<h2>Abandon your game?</h2><div class="bl-centred" role="alert">{losses}</div>'
        f'<div class="bl-choices">{choices}</div>'
    )


def own(session: Session) -> str:
    return (
        "<h2>Own puzzle</h2>"
        '<form class="bl-stack"><p class="bl-muted">Paste a grid of any size, or a puzzle’s code. '
        "It gets a save of its own, and stays out of the levels’ statistics. "
        f"Mistakes: {MODE_NAMES[session.preferences.mode]}.</p>"
        '<textarea data-focus rows="10" spellcheck="false" autocapitalize="off" '
        'aria-label="Puzzle or code" placeholder="00..&#10;...1&#10;.0..&#10;...."></textarea>'
        f'<div class="bl-choices">{BACK}{button("Play", "play_own", kind="bl-primary")}</div>'
        "</form>"
    )


def menu(session: Session) -> str:
    chosen = session.preferences
    playing = bool(session.game and not session.game.result)
    switches = "".join(
        button(name, "switch", option, pressed=getattr(chosen, option), detail=detail)
        for option, (name, detail) in _SWITCHES.items()
    )
    symbols = [
        button(name.title(), "symbols", name, pressed=name == chosen.symbols)
        for name in map(str, CHOICES["symbols"])
    ]
    pause = button("Pause", "open", "paused") if playing else ""
    return (
        button("Resume" if playing else "Back", "open", "table", kind=_MAIN)
        + f'<div class="bl-choices">{pause}{button("New puzzle", "leave")}</div>'
        + f'<div class="bl-stack bl-switches">{switches}</div>'
        + _group("Symbols", symbols)
        + _row(_LINKS)
    )


def paused(_session: Session) -> str:
    return '<h2>Paused</h2><p class="bl-muted bl-centred">The clock has stopped.</p>' + button(
        "Resume", "open", "table", kind=_MAIN
    )


def statistics(session: Session) -> str:
    columns = {level: figures(each) for level, each in session.statistics().items()}
    head = "".join(f'<th scope="col">{level_name(level)}</th>' for level in columns)
    rows = "".join(
        f'<tr><th scope="row">{name}</th>'
        + "".join(f"<td>{column[name]}</td>" for column in columns.values())
        + "</tr>"
        for name in next(iter(columns.values()))
    )
    return (
        f"<h2>Statistics</h2><table><tr><td></td>{head}</tr>{rows}</table>"
        '<p class="bl-muted">An abandoned game is a loss. A win with a hint or a Check sets no '
        f"best time.</p>{BACK}"
    )


def trace(_session: Session) -> str:
    back = button("Back to the results", "open", "table")
    return f'<div class="bl-beside-stepper">{back}</div>'


def _offers(session: Session) -> str:
    buttons = []
    for at, record in enumerate(session.offers()):
        which = "own puzzle" if record.level == OWN else level_name(record.level)
        name, kind = (f"Continue {which}", "") if at else ("Continue", _MAIN)
        buttons.append(button(name, "resume", record.id, kind=kind, detail=saved_game(record)))
    return f'<div class="bl-stack">{"".join(buttons)}</div>' if buttons else ""


def _group(name: str, buttons: Iterable[str]) -> str:
    return (
        f'<div class="bl-group" role="group" aria-label="{escape(name)}"><h3>{escape(name)}</h3>'
        f'<div class="bl-choices">{"".join(buttons)}</div></div>'
    )


def _row(buttons: str) -> str:
    return f'<div class="bl-wrap bl-centred">{buttons}</div>'
