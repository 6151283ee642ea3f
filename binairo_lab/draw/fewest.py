"""A smallest puzzle, beside its solution and the differences that show why it needs its givens."""

from binairo_lab.draw.board import board_svg
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.results import Bundle, boards_bundle, bundle
from binairo_lab.setter.fewest import Fewest, FewestForGrid


@bundle.register
def _(found: Fewest) -> Bundle:
    apart = found.apart() if isinstance(found, FewestForGrid) else []
    numbers = {cell: number for number, cells in enumerate(apart, 1) for cell in cells}
    boards = [
        board_svg(found.puzzle, numbers=True),
        board_svg(found.solution, givens=found.puzzle, marks=Marks(order=numbers), numbers=True),
    ]
    key = (
        f" {len(apart)} sets that {'do not touch' if found.signs else 'share no cell'} are "
        "numbered. Flip all the cells of one and the grid is still valid, so each needs a "
        f"{'clue' if found.signs else 'given'}."
    )
    return boards_bundle(
        found,
        boards,
        str(found) + key * (len(apart) > 1),
        title=f"{found.amount()}, {'' if found.proved else 'not '}proved fewest",
        labels=["The puzzle", "Its solution"],
    )
