"""The user's own copies of the notebooks. A file that is there is never touched."""

import json
import os
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from binairo_lab.core.resources import shipped
from binairo_lab.core.writing import write_whole

_RECORD = ".binairo-lab-copies.json"
"""Which version of each notebook was copied, so that a user's edits do not pass for an old one."""


def copy_notebooks(folder: Path) -> list[str]:
    """Give the user each notebook that the folder lacks, and say which of theirs are outdated."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, ours = _read_record(folder), sorted(shipped("notebooks").glob("*.ipynb"))
    missing = [notebook for notebook in ours if not os.path.lexists(folder / notebook.name)]
    for notebook in missing:
        write_whole(folder / notebook.name, notebook.read_bytes())
        copied[notebook.name] = _version(notebook)
    if missing:
        write_whole(folder / _RECORD, json.dumps({"format": 1, "copied": copied}).encode())
    return list(_outdated(folder, ours, copied))


def _outdated(folder: Path, ours: list[Path], copied: dict[str, str]) -> Iterator[str]:
    by_title = {_title(notebook): notebook for notebook in ours}
    for theirs in sorted(folder.glob("[0-9][0-9]-*.ipynb")):
        if not (current := by_title.get(_title(theirs))):
            continue
        if current.name != theirs.name:
            yield f"{theirs.name} has a newer version beside it, {current.name}."
        elif _version(current) not in (copied.get(theirs.name), _version(theirs)):
            yield f"{theirs.name} has a newer version. To get it, rename yours and start again."


def _title(notebook: Path) -> str:
    """Its name without its number, which changes as the course does."""
    return notebook.stem.partition("-")[2]


def _version(notebook: Path) -> str:
    """A digest of its cells' text. Running it and saving it leaves that as it was."""
    try:
        sources = ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    except (OSError, ValueError, LookupError, TypeError):
        return ""
    return sha256(json.dumps(sources).encode()).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes())["copied"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}
