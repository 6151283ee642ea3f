"""Text that points to a puzzle and does not hold it: a site's address, or a seed of Unruly."""

import re

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.formats.unruly import GAME_ID

_SEED = re.compile(r"(?:\S+#)?[0-9]{1,4}x[0-9]{1,4}u?(?:d[a-z])?(?:#|%23)\S+")
_ADDRESS = re.compile(
    r"(?:https?://|www\.)\S+|[a-z0-9.-]+\.(?:com|org|net|io|eu|nl|in)/\S*", re.IGNORECASE
)
_LONGEST = 2000


def kept_elsewhere(text: str) -> InputError | None:
    """What such text is, and what to bring instead. None for any other text."""
    text = text.strip() if len(text) <= _LONGEST else ""
    if _SEED.fullmatch(text):
        return InputError(
            f"{quoted(text)} is a random seed of Unruly, and only Unruly can make its puzzle. "
            "Bring the game ID, which has a colon (in the Game menu, under Specific), "
            "or a saved game."
        )
    if _ADDRESS.fullmatch(text) and not GAME_ID.fullmatch(text):
        return InputError(
            f"{quoted(text)} is the address of a web page, and the Lab fetches nothing. "
            "Bring a screenshot of the puzzle, or type its rows, as in 00../...1/.0../...."
        )
    return None
