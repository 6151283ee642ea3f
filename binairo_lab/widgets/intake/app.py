"""The part of an app that waits for a picture, and then takes the app's place."""

from collections.abc import Callable

import ipywidgets

from binairo_lab.core.grid import Grid
from binairo_lab.game.transcript import transcript_of
from binairo_lab.widgets.app import App, close_all
from binairo_lab.widgets.boxes import set_class
from binairo_lab.widgets.intake.copying import Copying, Explain, Play, Uses
from binairo_lab.widgets.intake.receiver import Receiver


class Intake(ipywidgets.Box):
    """Goes first in an app's body, and hides the rest while it is open.

    It opens when a picture comes, or by `offer`, and tells `opened` each time. A stepper or a game
    from `explain` or `play` is shown here. With `edit(puzzle)` there is a button for that too.
    """

    children: tuple[ipywidgets.Widget, ...]

    def __init__(
        self,
        app: App,
        *,
        explain: Explain,
        play: Play,
        edit: Callable[[Grid], None] | None = None,
        opened: Callable[[], object] = lambda: None,
    ) -> None:
        self._app, self._opened = app, opened
        self._uses = Uses(explain, play, edit, shut=lambda: self._hold(None))
        super().__init__([Receiver(app.guarded(self._read))])
        self.add_class("bl-intake")

    def offer(self, puzzle: Grid, position: Grid, symbols: str) -> None:
        """Offer a board, perhaps a blank one, to tap a puzzle into."""
        self._hold(Copying(self._app, self._uses, transcript_of(puzzle, position), symbols))

    def _read(self, picture: bytes) -> None:
        from binairo_lab.pictures.scanning import scan  # OpenCV is slow to load

        found = scan(picture)
        copied = transcript_of(found.puzzle, found.position, found.doubtful)
        self._hold(Copying(self._app, self._uses, copied, found.symbols, found))

    def _hold(self, copying: Copying | None) -> None:
        if copying:
            self._app.show_error("")
            self._opened()
        receiver, *left = self.children
        self.children = (receiver, copying) if copying else (receiver,)
        set_class(self, "bl-open", copying is not None)
        close_all(left)
