"""Shows one app inside another, such as a game of the editor's puzzle."""

import ipywidgets

from binairo_lab.widgets.app import App, close_all
from binairo_lab.widgets.boxes import set_class
from binairo_lab.widgets.messenger import Messenger
from binairo_lab.widgets.panel import Panel, button, row


class GuestRoom(ipywidgets.Box):
    """Holds a guest in place of `host`, under a button that goes `back` and focuses `home`."""

    children: tuple[ipywidgets.Widget, ...]

    def __init__(self, host: ipywidgets.DOMWidget, back: str, home: Messenger) -> None:
        self._host, self._home, self._back = host, home, Panel(row(button(back, "back")))
        super().__init__([self._back])
        self.add_class("bl-stack")
        self.add_class("bl-hidden")
        self._back.on_action(lambda *_: self.show(None))

    def show(self, guest: App | None) -> None:
        """Show a guest, or with None the host again. The last guest is closed."""
        left = self.children[1:]
        self.children = (self._back, guest) if guest else (self._back,)
        close_all(left)
        set_class(self, "bl-hidden", guest is None)
        set_class(self._host, "bl-hidden", guest is not None)
        (guest or self._home).take_focus()
