"""The stepper, drills, hints, and pictures to keep."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from binairo_lab.api.drawing import check_fit, svg
from binairo_lab.api.reading import FilePath, GridLike, as_grid, puzzle_and_position
from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.errors import InputError, one_of, seconds, switch, whole_number
from binairo_lab.core.grid import Grid, grid_under
from binairo_lab.core.signs import sign_name
from binairo_lab.core.sizes import SizeLike
from binairo_lab.core.symbols import words_for
from binairo_lab.draw.saving import is_figure, save_result, save_svg_as
from binairo_lab.draw.steps import step_svg
from binairo_lab.generator.chance import short_seed
from binairo_lab.solver.bench import SearchTree
from binairo_lab.solver.grading import grade
from binairo_lab.solver.steps import Step
from binairo_lab.solver.tracing import Trace
from binairo_lab.teaching import hints
from binairo_lab.teaching.drills import make_drill
from binairo_lab.words.hints import why_no_hint

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from binairo_lab.widgets.drill import DrillApp
    from binairo_lab.widgets.search_stepper import SearchStepper
    from binairo_lab.widgets.stepper import Stepper


def stepper(
    puzzle: GridLike | Trace | SearchTree | None = None,
    *,
    order: str = "game",
    symbols: str = "suns",
    at: int = 0,
    hide: bool = False,
    paste: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> "Stepper | SearchStepper":
    """A widget that steps through a puzzle's solution and shows the reason for each step.

    `order` is `game` or `book`; a Trace brings its own order and symbols. It opens `at` a step.
    `hide` keeps each step back until it is asked for. With `paste`, or with no puzzle, it shows
    a box to paste one in. Given a result of `search`, it walks the tree beside the board.
    """
    from binairo_lab.widgets.game.app import BinairoGame
    from binairo_lab.widgets.search_stepper import SearchStepper
    from binairo_lab.widgets.stepper import Stepper

    at, time_limit = whole_number("step", at), seconds(time_limit)
    hide, paste = switch("hide", hide), switch("paste", paste)
    made: Stepper | SearchStepper
    if isinstance(puzzle, SearchTree):
        if hide or paste or order != "game":
            raise InputError("order, hide and paste are for a puzzle's steps, not for a search.")
        made = SearchStepper(puzzle, symbols)
    else:
        shown = puzzle if puzzle is None or isinstance(puzzle, Trace) else as_grid(puzzle)
        made = Stepper(
            shown,
            play=BinairoGame,
            symbols=symbols,
            order=order,
            hide=hide,
            paste=paste,
            time_limit=time_limit,
        )
    if at:
        made.at = at
    return made


def drill(
    technique: str,
    *,
    size: SizeLike | None = None,
    seed: int | None = None,
    signs: bool = False,
    symbols: str = "suns",
) -> "DrillApp":
    """A widget with endless positions in which `technique` is the easiest that works.

    There are drills for each technique up to `two-lines`. Those for `sign` and `equal-pair` have
    signs, and `signs` adds them to any other. A `size` and `seed` give the same positions on
    screen and on a worksheet.
    """
    from binairo_lab.widgets.drill import DrillApp

    seed = short_seed() if seed is None else seed
    return DrillApp(make_drill(technique, size=size, signs=signs, seed=seed, symbols=symbols))


def hint(
    puzzle: GridLike | FilePath,
    position: GridLike | FilePath | None = None,
    *,
    symbols: str = "suns",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> hints.Hint:
    """The easiest step from your own `position` in a puzzle, or else a wrong entry in it.

    `.where`, `.which` and `.why` each give away more. `.step` is the step, and `.wrong` holds
    the wrong entries. The puzzle must have one solution. A picture or an Unruly save, or the
    name of its file, brings its own position.
    """
    (givens, reached), time_limit = puzzle_and_position(puzzle), seconds(time_limit)
    words_for(symbols)  # refuses an unknown set
    reached = reached if position is None else position_in(givens, puzzle_and_position(position)[1])
    graded = grade(givens, Deadline(time_limit))
    if graded.solution is None:
        raise InputError(why_no_hint(givens, graded.verdict, symbols))
    found = hints.hint(reached, graded.solution, symbols=symbols, patience=time_limit)
    return replace(found, puzzle=givens)


def position_in(puzzle: Grid, position: Grid) -> Grid:
    """A player's position under the puzzle's rules. It need not repeat the signs."""
    check_fit(puzzle, position)
    for edge, sign in position.signs.items():
        if puzzle.signs.get(edge) != sign:
            raise InputError(
                f"the position has the sign {sign_name(edge, sign)}, and the puzzle does not."
            )
    return grid_under(puzzle.rules, position.cells)


def save_picture(
    shown: "Drawn | GridLike | Axes | Figure",
    path: FilePath,
    *,
    givens: GridLike | None = None,
    symbols: str | None = None,
    palette: str = "light",
) -> Path:
    """Save a position, a chart, or any result that draws itself, as `.svg`, `.png` or `.pdf`.

    For a position or a step, pass the puzzle as `givens` to draw the other cells as entries, and
    `palette="print"` for black and white.
    """
    one_of("palette", palette, ("light", "print"))
    if symbols is not None:
        words_for(symbols)  # refuses an unknown set
    puzzle = None if givens is None else as_grid(givens)
    if isinstance(shown, Step):
        check_fit(puzzle or shown.before, shown.before)
        step = Step.of(shown.reason, shown.before, symbols) if symbols else shown
        return save_svg_as(step_svg(step, givens=puzzle, palette=palette), path)
    if isinstance(shown, Grid) or not (isinstance(shown, Drawn) or is_figure(shown)):
        grid = as_grid(cast("GridLike", shown))
        picture = svg(grid, symbols=symbols or "suns", givens=puzzle, palette=palette)
        return save_svg_as(picture, path)
    if puzzle or symbols or palette != "light":
        raise InputError("givens, symbols and palette are for a position or a step only.")
    return save_result(shown, path)
