"""A node of a search in words: the choice, what it forced, and the clash."""

from collections.abc import Mapping

from binairo_lab.core.breaks import breaks
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, Line, cell_name
from binairo_lab.core.symbols import words_for
from binairo_lab.words.breaks import say_break
from binairo_lab.words.phrases import capital, symbols_in

_MOST_CELLS_NAMED = 6


def say_choice(choice: tuple[Cell, int] | None, symbols: str) -> str:
    if choice is None:
        return "The root: the puzzle itself"
    return f"Try {words_for(symbols).a(choice[1])} in {cell_name(choice[0])}"


def say_outcome(
    position: Grid, forced: Mapping[Cell, int], clash: Line | None, symbols: str
) -> str:
    """What propagation filled, and whether that ends in a clash, a solution or a further choice."""
    few = 0 < len(forced) <= _MOST_CELLS_NAMED
    cells = symbols_in(forced, words_for(symbols)) if few else f"{len(forced) or 'no'} cells"
    if not clash:
        left = len(position.empties())
        end = f"Cells still empty: {left}." if left else "The grid is full: this is a solution."
    elif broken := breaks(position):
        end = f"That is a clash: {say_break(broken[0], symbols)}."
    else:
        end = f"That is a clash. {capital(str(clash))} can no longer be finished."
    return f"Propagation {'puts' if few else 'fills'} {cells}. {end}"
