"""The test of a user's technique, as a picture."""

from binairo_lab.draw.board import board_svg
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.results import Bundle, boards_bundle, bundle
from binairo_lab.setter.soundness import Soundness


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
