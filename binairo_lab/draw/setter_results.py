"""Diagnoses and duplicates as pictures."""

from binairo_lab.draw.board import board_svg, default_cell_size
from binairo_lab.draw.diagnosis import diagnosis_svg
from binairo_lab.draw.results import Bundle, bundle, picture_bundle
from binairo_lab.draw.sheet import captioned
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.setter.duplication import Duplicates

_MOST_GROUPS_DRAWN = 4


@bundle.register
def _(found: Diagnosis) -> Bundle:
    return picture_bundle(found, diagnosis_svg(found))


@bundle.register
def _(found: Duplicates) -> Bundle:
    """The first two puzzles of each group, side by side."""
    if not found:
        return {"text/plain": repr(found)}, {}
    drawn = found[:_MOST_GROUPS_DRAWN]
    grids = [found.puzzles[at] for group in drawn for at in group[:2]]
    boards = [board_svg(grid, cell_size=0.7 * default_cell_size(grid)) for grid in grids]
    labels = [
        label
        for first, second, *more in drawn
        for label in (f"[{first}]", f"[{second}]" + f", and {len(more)} more" * bool(more))
    ]
    caption = f"The first {len(drawn)} groups are drawn." * (len(found) > len(drawn))
    picture = captioned(boards, caption, title=str(found).capitalize(), labels=labels, across=2)
    return picture_bundle(found, picture)
