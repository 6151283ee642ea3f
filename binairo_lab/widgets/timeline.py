"""The controls of a stepper: buttons, play, the arrow keys, and a slider under the strip."""

from collections.abc import Callable

import traitlets

from binairo_lab.widgets.assets import script, shared_css, static
from binairo_lab.widgets.messenger import Messenger


class Timeline(Messenger):
    """Shows the place `at` from 0 to `last`, and reports where the reader wants to go.

    Play runs on the browser's clock, and waits `pause` seconds after each place is shown.
    """

    _esm = script("timeline.js")
    _css = shared_css() + static("teaching.css")

    strip = traitlets.Unicode("").tag(sync=True)
    at = traitlets.Int(0).tag(sync=True)
    last = traitlets.Int(1).tag(sync=True)
    place = traitlets.Unicode("").tag(sync=True)
    pause = traitlets.Float(1).tag(sync=True)

    def __init__(self) -> None:
        super().__init__("bl-timeline")

    def on_move(self, callback: Callable[[str], object]) -> None:
        """Call back with `first`, `back`, `next` or `last`."""
        self.listen("move", lambda message: callback(message["move"]))

    def on_slide(self, callback: Callable[[int], object]) -> None:
        self.listen("slide", lambda message: callback(message["at"]))
