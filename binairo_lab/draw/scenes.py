"""A chain's evidence cut into scenes, so that each board can stand beside its own sentences."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from binairo_lab.draw.evidence import Exhibit


class Scene(NamedTuple):
    """A `board` and the `notes` on it. Where an outer chain goes on, the board is empty."""

    title: str
    board: str
    depth: int
    notes: list[str]


def scenes_of(exhibits: Sequence[Exhibit]) -> list[Scene]:
    scenes: list[Scene] = []
    title = ""
    for each, following in zip_longest(exhibits, exhibits[1:]):
        if not each.picture and following and following.picture and not following.depth:
            title = each.note
            continue
        if each.picture or each.depth != scenes[-1].depth:
            scenes.append(Scene(title, each.picture, each.depth, []))
            title = ""
        if each.note:
            scenes[-1].notes.append(each.note)
    return scenes
