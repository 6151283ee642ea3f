"""Buttons that copy the puzzle. A browser allows that only within the click, so they hold it."""

import traitlets

from binairo_lab.core.grid import Grid
from binairo_lab.formats.writers import Writer
from binairo_lab.widgets.assets import script, shared_css, static
from binairo_lab.widgets.messenger import Messenger

_FORMS = {"Text": "text", "Code": "code", "Unruly ID": "unruly"}


class Copier(Messenger):
    """A button for each of `texts`, and a field that shows the one last chosen.

    The text is empty, and its button greyed, for a form that cannot hold the puzzle's signs.
    """

    _esm = script("copier.js")
    _css = shared_css() + static("editor.css")

    texts = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__("bl-copier")

    def show(self, puzzle: Grid) -> None:
        self.texts = {
            name: "" if puzzle.signs and form == "unruly" else Writer(form).write(puzzle)
            for name, form in _FORMS.items()
        }
