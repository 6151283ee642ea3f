"""What a widget says when one of its callbacks fails."""

import logging

from binairo_lab.core.errors import InputError


def explained(error: BaseException) -> str:
    """An error in a sentence. A fault of ours also goes to the log, with its traceback."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted."
    logging.getLogger("binairo_lab").error("A widget's callback failed.", exc_info=error)
    return f"Something went wrong: {type(error).__name__}: {error}"
