"""The HTML round a board that is being copied in."""

from collections.abc import Sequence
from html import escape

from binairo_lab.core.errors import listed
from binairo_lab.core.places import cell_name
from binairo_lab.game.transcript import CellKind, Transcript
from binairo_lab.widgets.intake.receiver import PICTURE_BUTTON
from binairo_lab.widgets.panel import button, rule_3_switch, small_row

_BLANK_SIDES = (6, 8, 10, 12, 14)
_MOST_DOUBTS_NAMED = 12
_KINDS: dict[CellKind, str] = {"given": "Givens", "entry": "My entries"}
_HOW_TO = "Tap a cell to change it, or the line between two cells for a sign."


def heading(copied: Transcript, notes: Sequence[str] | None) -> str:
    """`notes` are those of the scan, if the board came from a picture."""
    from_picture = notes is not None
    doubts = [cell_name(cell) for cell in sorted(copied.doubtful)]
    said = ""
    if doubts:
        which = listed(doubts) if len(doubts) <= _MOST_DOUBTS_NAMED else f"{len(doubts)} cells"
        said = f"<b>Check {which}</b>, boxed in the picture."
    elif from_picture:
        said = "No cell is in doubt."
    title = "Is this your puzzle?" if from_picture else "Tap in your puzzle"
    said += escape(" ".join(["", *(notes or ())]))
    return (
        f'<div class="bl-heading"><h2>{title}</h2>{button("Cancel", "cancel")}</div>'
        f'<p role="status">{said} <span class="bl-muted">{_HOW_TO}</span></p>'
    )


def side(copied: Transcript, advice: str, can_edit: bool) -> str:
    """What can be done with the board, and under it the `advice`, which is HTML."""
    puzzle = copied.puzzle
    actions = button("Hint", "hint", kind="bl-primary") + button("Explain", "explain")
    actions += button("Play on from here", "play") + button("Edit the puzzle", "edit") * can_edit
    counts = {
        ("given", "givens"): puzzle.givens,
        ("entry", "entries"): copied.position.givens - puzzle.givens,
        ("sign", "signs"): len(puzzle.signs),
    }
    facts = [f"{puzzle.rows}x{puzzle.cols}"]
    facts += [f"{count} {words[count != 1]}" for words, count in counts.items() if count]
    return (
        f'<div class="bl-wrap" data-keeps-focus>{actions}</div>'
        f'<p class="bl-muted">{" · ".join(facts)}</p><div aria-live="polite">{advice}</div>'
    )


def tools(copied: Transcript, kind: CellKind | None, from_picture: bool, can_undo: bool) -> str:
    kinds = "".join(button(_KINDS[each], "kind", each, pressed=each == kind) for each in _KINDS)
    rule = rule_3_switch(copied.position.distinct)
    groups = [
        "" if from_picture else _sizes(),
        small_row("Taps make", kinds),
        small_row("", rule, button("Undo", "undo", disabled=not can_undo)),
        small_row("", PICTURE_BUTTON),
    ]
    return f'<div class="bl-wrap bl-groups" data-keeps-focus>{"".join(groups)}</div>'


def _sizes() -> str:
    sides = [button(f"{side}x{side}", "size", str(side)) for side in _BLANK_SIDES]
    other = '<textarea rows="1" aria-label="Another size" placeholder="8x12"></textarea>'
    form = f'<form class="bl-wrap bl-small">{other}{button("Set size", "size")}</form>'
    return small_row("Start again at", *sides, form)
