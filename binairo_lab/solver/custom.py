"""A user's own technique: a plain function from a position to its findings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field

from binairo_lab.core.errors import InputError, is_list, one_of, quoted
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.kernel.position import Position
from binairo_lab.solver.labels import LADDER, TECHNIQUES, WIDE


@dataclass(frozen=True)
class Finding:
    """What a technique of your own yields: `cells` to fill, the cells it rests on, and why.

    A plain `{(row, col): symbol}` will do where there is no reason to give.
    """

    cells: Mapping[Cell, int] = field(hash=False)
    _: KW_ONLY
    because: Iterable[Cell] = ()
    text: str = ""


OwnTechnique = Callable[[Grid], Iterable[Finding | Mapping[Cell, int]] | None]
AnyTechnique = str | OwnTechnique
"""The name of a built-in technique, or a user's function."""

Order = tuple[tuple[AnyTechnique, ...], ...]
"""Groups of techniques in the order tried. Those in one group rank equal."""


def name_of(technique: AnyTechnique) -> str:
    """A built-in technique's name, or a function's own, kept apart from those."""
    if isinstance(technique, str):
        return technique
    name = str(getattr(technique, "__name__", "own")).strip("<>_").replace("_", "-")
    return f"own-{name}" if name in TECHNIQUES else name


def checked(techniques: Iterable[AnyTechnique]) -> tuple[AnyTechnique, ...]:
    """A user's list of techniques, each a name or a function."""
    if not is_list(techniques):
        raise InputError(f"the techniques must come as a list, not {quoted(techniques)}.")
    listed = tuple(
        each if callable(each) else one_of("technique", each, TECHNIQUES) for each in techniques
    )
    names = [name_of(each) for each in listed]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"two of the techniques are called {name}. Give each its own name.")
    return listed


def ladder(*techniques: OwnTechnique, after: str = "whole-line") -> tuple[AnyTechnique, ...]:
    """The game's techniques in order, with your own put in `after` one of them."""
    at = LADDER.index(one_of("technique", after, LADDER)) + 1
    return checked((*LADDER[:at], *techniques, *LADDER[at:]))


def as_order(techniques: Iterable[AnyTechnique]) -> Order:
    """A list as the order of a walk. The wide techniques stand on `whole-line`, and bring it."""
    order: list[AnyTechnique] = []
    for each in checked(techniques):
        if each in WIDE:
            order.append("whole-line")
        order.append(each)
    return tuple((each,) for at, each in enumerate(order) if each not in order[:at])


def own_findings(technique: OwnTechnique, position: Grid) -> Iterator[Finding]:
    """What the function finds, checked for form, without the cells that hold it already."""
    answer = technique(position)
    if isinstance(answer, Finding | Mapping) or not isinstance(answer, Iterable):
        answer = [] if answer is None else [answer]
    for each in answer:
        finding = each if isinstance(each, Finding) else Finding(each)
        try:
            position.with_cells(finding.cells)
            cells = {
                (int(row), int(col)): int(symbol) for (row, col), symbol in finding.cells.items()
            }
            because = tuple(cell for cell in finding.because if position[cell] is not None)
        except (AttributeError, IndexError, TypeError, ValueError):
            raise InputError(
                f"the technique {name_of(technique)} gave {quoted(each, 80)}. A finding is "
                "{(row, col): 0 or 1}, counting from 0 within the "
                f"{position.rows}x{position.cols} grid."
            ) from None
        if new := {cell: symbol for cell, symbol in cells.items() if position[cell] != symbol}:
            yield Finding(dict(sorted(new.items())), because=because, text=str(finding.text))


def unsound(technique: AnyTechnique, position: Grid, cell: Cell) -> InputError:
    return InputError(
        f"the technique {name_of(technique)} is not sound: in {position} it fills "
        f"{cell_name(cell)} with a symbol that is not forced. check_technique draws a small case."
    )


def finishes(puzzle: Grid, techniques: tuple[AnyTechnique, ...], solution: Grid) -> bool:
    """Whether these techniques, `search` aside, lead from a puzzle to its solution."""
    built_in = frozenset(each for each in techniques if isinstance(each, str))
    own = [each for each in techniques if not isinstance(each, str)]
    position = Position(puzzle)
    while not position.propagate(built_in) and position.empty_count():
        grid = position.grid()
        cells: dict[Cell, int] = {}
        for technique in own:
            for finding in own_findings(technique, grid):
                cells.update(finding.cells)
                for cell in finding.cells:
                    if solution[cell] != cells[cell]:
                        raise unsound(technique, grid, cell)
        if not cells:
            return False
        position.put(cells)
    return not position.empty_count()
