"""Which cells every solution agrees on, and which lines force them."""

from collections.abc import Iterable, Iterator

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import EMPTY, Grid, grid_under
from binairo_lab.core.places import Cell, Line
from binairo_lab.core.rules import quota
from binairo_lab.core.symbols import other
from binairo_lab.prover.lazy import find
from binairo_lab.prover.model import GridModel
from binairo_lab.prover.proof import Proof
from binairo_lab.prover.work import Enumeration

_SPARING_WORK = 0.5
"""In CP-SAT's deterministic time, so that the lines are the same on any machine."""


def any_solution(
    grid: Grid, deadline: Deadline, lines: Iterable[Line] | None = None, unlike: Grid | None = None
) -> Grid | None:
    """A way to keep the rules on these lines (all by default), or None. Raises OutOfTime.

    The search starts as far from the full grid `unlike` as it can.
    """
    model = GridModel(grid, lines)
    for cell in grid.empties() if unlike else []:
        model.model.add_hint(model.cell(cell), unlike is not None and not unlike[cell])
    return _first(model, deadline)


def solution_against(
    grid: Grid, claims: Iterable[tuple[Cell, int]], deadline: Deadline
) -> Grid | None:
    """A solution in which at least one of these cells lacks its symbol. Raises OutOfTime."""
    model = GridModel(grid)
    model.model.add_bool_or(
        [~model.cell(at) if symbol else model.cell(at) for at, symbol in claims]
    )
    return _first(model, deadline)


def forced_cells(proof: Proof, deadline: Deadline) -> Iterator[tuple[Cell, int]]:
    """The empty cells that are the same in all of a puzzle's solutions, in reading order."""
    known = list(proof.solutions)
    symbols = known[0].filled()
    for cell in proof.puzzle.empties():
        symbol = symbols[cell]
        if any(solution[cell] != symbol for solution in known):
            continue
        flipped = proof.puzzle.with_cells({cell: other(symbol)})
        if proof.verdict != "unique" and (
            witness := any_solution(flipped, deadline, unlike=known[0])
        ):
            known.append(witness)
        else:
            yield cell, symbol


def forcing_lines(position: Grid, cell: Cell, symbol: int, deadline: Deadline) -> list[Line]:
    """Lines whose rules alone force a cell, and of which none can be spared.

    Rule 3 counts between two lines of the set. The lines farthest from the cell are tried first.
    Where that takes more than `_SPARING_WORK`, the lines not yet tried all stay.
    """
    flipped = position.with_cells({cell: other(symbol)})
    needed = [line for line in position.lines() if EMPTY in position.line_text(line)]
    if any_solution(flipped, deadline, needed):  # finished lines matter only to rule 3
        needed = position.lines()

    def distance(line: Line) -> int:
        return abs(line.at - line.crossing(0).place(cell))

    kept: set[Line] = set()
    work = 0.0
    for line in sorted(needed, key=distance, reverse=True):
        if line not in kept and work < _SPARING_WORK:
            rest = [each for each in needed if each != line]
            search = _decided(GridModel(flipped, rest), deadline)
            work += search.work.deterministic_time
            if search.solutions:
                _keep(line, search.solutions[0], flipped, set(needed), kept)
            else:
                needed = rest
    return needed


def _keep(line: Line, witness: Grid, puzzle: Grid, needed: set[Line], kept: set[Line]) -> None:
    """Add to `kept` a line that cannot be spared, as a full grid breaks the rules of no other.

    If changing one cell mends it, that grid shows the same of the crossing line, and so on. This
    is called model rotation, and it spares most of the searches.
    """
    kept.add(line)
    for place, cell in enumerate(puzzle.line_cells(line)):
        text, crossing = witness.line_text(line), line.crossing(place)
        in_excess = text.count(text[place]) == quota(len(text)) + 1
        if in_excess and puzzle[cell] is None and crossing in needed - kept:
            turned = witness.with_cells({cell: other(int(text[place]))})
            broken = [each.lines for each in breaks(grid_under(puzzle.rules, turned.cells))]
            if all(crossing in lines for lines in broken if needed.issuperset(lines)):
                _keep(crossing, turned, puzzle, needed, kept)


def _first(model: GridModel, deadline: Deadline) -> Grid | None:
    return next(iter(_decided(model, deadline).solutions), None)


def _decided(model: GridModel, deadline: Deadline) -> Enumeration:
    """A search that found a solution, or showed that there is none."""
    search = find(model, 1, deadline)
    if not search.solutions and not search.exhausted:
        raise OutOfTime
    return search
