"""The user's own copies of the notebooks. A file that is there is never changed or moved."""

import json
import os
from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from binairo_lab.core.resources import shipped
from binairo_lab.core.writing import write_whole

_RECORD = ".binairo-lab-copies.json"
"""Which version of each notebook was copied, so that a user's edits do not pass for an old one."""

_SUBFOLDER = "course-2"
"""Where the course goes in a folder that holds version 0.1's, whose numbers would mix with it."""

_SUCCESSORS = {
    "02-how-do-i-solve-one": "03",
    "03-how-do-i-print-a-book": "04",
    "04-is-my-puzzle-sound": "07",
    "05-how-does-the-model-work": "05",
    "06-which-encoding-is-fastest": "05",
    "07-is-my-technique-sound": "10",
    "08-how-few-givens": "08",
    "09-do-fewer-givens-make-it-harder": "09",
    "10-what-is-a-technique-worth": "10",
    "11-does-the-generator-bias-the-answer": "09",
    "12-what-do-labels-mean": "09",
}
"""Version 0.1's notebooks that have another name now, each with the number of its newer version."""


class Copies(NamedTuple):
    first: Path
    """The user's copy of the first notebook. The rest of the course is beside it."""
    notices: list[str]
    """Lines that say which of the user's notebooks have a newer version, and where."""


def copy_notebooks(folder: Path) -> Copies:
    """Give the user each notebook that they lack, and say which of theirs are outdated."""
    ours = sorted(shipped("notebooks").glob("*.ipynb"))
    earlier = [name for name in _SUCCESSORS if (folder / f"{name}.ipynb").exists()]
    begun_here = any((folder / notebook.name).exists() for notebook in ours[1:])
    apart = (folder / _SUBFOLDER).is_dir() or (earlier and not begun_here)
    course = folder / _SUBFOLDER if apart else folder
    notices = [
        f"{name} has a newer version. To get it, rename yours and start again."
        for name in _copy_missing(ours, course)
    ]
    if earlier:
        first = [ours[0].stem] if apart and (folder / ours[0].name).exists() else []
        notices += _successors([*first, *earlier], ours, course)
    return Copies(course / ours[0].name, notices)


def _copy_missing(ours: list[Path], folder: Path) -> list[str]:
    """Copy those that the folder lacks, and return the names of those that it has outdated."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = _read_record(folder)
    missing = [notebook for notebook in ours if not os.path.lexists(folder / notebook.name)]
    for notebook in missing:
        write_whole(folder / notebook.name, notebook.read_bytes())
        copied[notebook.name] = _version(notebook)
    if missing:
        write_whole(folder / _RECORD, json.dumps({"format": 1, "copied": copied}).encode())
    return [
        notebook.name
        for notebook in ours
        if (version := _version(notebook)) != copied.get(notebook.name)
        and version != _version(folder / notebook.name)
    ]


def _successors(earlier: list[str], ours: list[Path], course: Path) -> list[str]:
    """A line for each of our notebooks that replaces some of the user's, by their numbers."""
    by_number = {notebook.name[:2]: notebook.name for notebook in ours}
    replaced = defaultdict(list)
    for name in earlier:
        replaced[by_number[_SUCCESSORS.get(name, "01")]].append(name[:2])
    return [
        f"Your notebooks from version 0.1 are untouched. Each has a newer version in {course}:",
        *(f"  your {', '.join(theirs):<10} -> {newer}" for newer, theirs in replaced.items()),
        "Yours still run. To end this notice, move them to another folder.",
    ]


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
