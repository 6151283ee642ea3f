"""A widget that hears from the browser by messages, which are never merged or reordered."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import anywidget
import traitlets

from binairo_lab.core.errors import InputError

_INSTEAD = {
    "--size": "Here, for --size, type the size on a line above the puzzle, such as 6x8.",
    "--empty": "Here, for --empty, type a dot for each empty cell.",
}
"""What to do in a widget where a message names an option of the commands."""


class Messenger(anywidget.AnyWidget):
    """Passes each message to the callbacks for its type, then tells the browser that it has.

    `time` is when the browser sent the message in hand, in seconds by its own clock. A busy
    kernel hears late, so this is the time to go by. If another thread changes the widget, share
    its `lock`, or the update that answers a message could overtake a newer one.
    """

    answered = traitlets.Float(0).tag(sync=True)
    error = traitlets.Unicode("").tag(sync=True)
    focus_requests = traitlets.Int(0).tag(sync=True)

    def __init__(self, *classes: str, **traits: Any) -> None:
        super().__init__(**traits)
        for name in classes:
            self.add_class(name)
        self.time = 0.0
        self.lock: AbstractContextManager[object] = nullcontext()
        self._listeners: dict[str, list[Callable[[dict[str, Any]], object]]] = {}
        self.on_msg(lambda _widget, message, buffers: self.receive({**message, "buffers": buffers}))

    def listen(self, kind: str, callback: Callable[[dict[str, Any]], object]) -> None:
        self._listeners.setdefault(kind, []).append(callback)

    def take_focus(self) -> None:
        """Ask for the keyboard, without scrolling the page.

        The request is a trait, as a message could overtake the update that shows its target.
        """
        self.focus_requests += 1

    def receive(self, message: dict[str, Any]) -> None:
        """Handle one message. Whatever it changes here goes back as one update."""
        with self.lock, self.hold_sync():
            self.time = message.get("time", 0) / 1000
            self.error = ""
            try:
                for callback in self._listeners.get(message["type"], ()):
                    callback(message)
            except (Exception, KeyboardInterrupt) as error:
                self.error = explained(error)
            self.answered = message.get("time", 0)


def explained(error: BaseException) -> str:
    """An error in a sentence. A fault of ours also goes to the log, with its traceback."""
    if isinstance(error, InputError):
        return " ".join(
            [str(error), *(how for option, how in _INSTEAD.items() if option in str(error))]
        )
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted."
    logging.getLogger("binairo_lab").error("A widget's callback failed.", exc_info=error)
    return f"Something went wrong: {type(error).__name__}: {error}"
