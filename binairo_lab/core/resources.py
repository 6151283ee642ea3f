"""Where the notebooks and the data are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def in_checkout() -> bool:
    """Whether the package runs from a clone. A wheel carries the notebooks inside the package."""
    return not (_PACKAGE / "notebooks").is_dir()


def shipped(folder: Literal["notebooks", "data"]) -> Path:
    return (_PACKAGE.parent if in_checkout() else _PACKAGE) / folder
