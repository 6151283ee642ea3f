"""Advice as a card beside the board and as marks on it."""

from html import escape

from binairo_lab.core.places import cell_name
from binairo_lab.draw.marks import NO_MARKS, Marks
from binairo_lab.game.advice import Checked
from binairo_lab.widgets.panel import button

_GO_BACK = button("Go back", "go_back", detail="to just before it")


def shown(advice: Checked | None, symbols: str) -> tuple[str, Marks]:
    """The card's HTML, and the marks."""
    if advice is None:
        return "", NO_MARKS
    if advice.wrong is None:
        return _card("Check", "No entry is wrong."), NO_MARKS
    if not advice.shown:
        return _card("Check", "An entry is wrong.", button("Show it", "show_wrong")), NO_MARKS
    text = f"The earliest wrong entry is {cell_name(advice.wrong)}."
    return _card("Check", text, _GO_BACK), Marks(faulty=[advice.wrong])


def _card(title: str, text: str, offer: str = "") -> str:
    return (
        f'<div class="bl-card bl-stack bl-advice"><div><h3>{title}</h3>'
        f"<p>{escape(text)}</p></div>{offer}</div>"
    )
