"""Receives a picture that is pasted, dropped or chosen anywhere in an app."""

from collections.abc import Callable
from typing import Any

from binairo_lab.widgets.assets import script, static
from binairo_lab.widgets.messenger import Messenger

PICTURE_BUTTON = '<button type="button" class="bl-button" data-picture>Choose a picture</button>'
"""In any panel of the app, this opens the browser's file chooser."""


class Receiver(Messenger):
    """A file comes in parts, as Jupyter drops the connection at a message of over 10 MB."""

    _esm = script("receiver.js")
    _css = static("teaching.css", "intake.css")

    def __init__(self, on_picture: Callable[[bytes], object]) -> None:
        super().__init__("bl-receiver")
        self._parts: list[bytes] = []
        self._on_picture = on_picture
        self.listen("part", self._take)

    def _take(self, message: dict[str, Any]) -> None:
        self._parts[message["at"] :] = [b"".join(message["buffers"])]
        if message["last"]:
            parts, self._parts = self._parts, []
            self._on_picture(b"".join(parts))
