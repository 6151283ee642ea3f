"""The clock in the top line, which also brings the page's time to Python and plays the sounds."""

import traitlets

from binairo_lab.widgets.assets import script, static
from binairo_lab.widgets.messenger import Messenger


class Ticker(Messenger):
    """Sends `opened` from each new page, `tick` while a game runs in sight, and then `away`."""

    _esm = script("tones.js", "ticker.js")
    _css = static("game.css")

    reading = traitlets.Dict({"seconds": 0.0, "at": 0.0, "running": False}).tag(sync=True)
    sound = traitlets.Bool(False).tag(sync=True)

    def __init__(self) -> None:
        super().__init__("bl-ticker")

    def show(self, seconds: float, running: bool) -> None:
        """Show the game's time as of the last tick. The page counts on from there."""
        self.reading = {"seconds": seconds, "at": self.time * 1000, "running": running}

    def reveal(self) -> None:
        """Scroll just enough to show the whole game, if part of it is in sight."""
        self.send({"type": "reveal"})

    def play(self, name: str) -> None:
        """Play one of the sounds of `tones.js`, if sound is on."""
        if self.sound:
            self.send({"type": "sound", "name": name})
