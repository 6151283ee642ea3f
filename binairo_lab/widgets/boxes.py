"""Lay widgets out by CSS class."""

import ipywidgets


def box(children: list[ipywidgets.Widget], *classes: str) -> ipywidgets.Box:
    made = ipywidgets.Box(children)
    for name in classes:
        made.add_class(name)
    return made


def set_class(widget: ipywidgets.DOMWidget, name: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(name)
