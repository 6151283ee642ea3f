"""The picture that stands for the game where there is no kernel."""

from binairo_lab.core.grid import Grid
from binairo_lab.draw.board import board_svg
from binairo_lab.game.state import Game

_PUZZLE = Grid(6, 6, ".1....0..1.......1.1..0..11........1")
_HALFWAY = Grid(6, 6, "110.1.0.11...0..11.1..0..110.0.0...1")


def poster(game: Game | None) -> str:
    """The puzzle in hand, or a sample. A notebook that is shared holds nobody's saved moves."""
    puzzle, position = (game.puzzle, game.puzzle) if game else (_PUZZLE, _HALFWAY)
    return board_svg(position, givens=puzzle, cell_size=None if game else 52)
