"""How diagnoses, duplicates, smallest puzzles and tests of a technique appear in a notebook."""

from binairo_lab.draw.board import board_svg, default_cell_size
from binairo_lab.draw.bundles import Bundle, boards_bundle, bundle, picture_bundle
from binairo_lab.draw.diagnosis import diagnosis_svg
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.sheet import captioned
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.setter.duplication import Duplicates
from binairo_lab.setter.fewest import Fewest, FewestForGrid
from binairo_lab.setter.soundness import Soundness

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


@bundle.register
def _(found: Fewest) -> Bundle:
    """The puzzle beside its solution, where numbered sets show why it needs its givens."""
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


@bundle.register
def _(result: Soundness) -> Bundle:
    case = result.counterexample
    if case is None:
        return {"text/plain": str(result)}, {}
    claimed = Marks(faulty=[case.cell], ghosts={case.cell: case.symbol})
    boards = [
        board_svg(grid, givens=case.position, symbols=result.symbols, marks=marks, numbers=True)
        for grid, marks in ((case.position, claimed), (case.solution, Marks(filled=[case.cell])))
    ]
    return boards_bundle(result, boards, str(result), labels=["Its claim", "A solution"])
