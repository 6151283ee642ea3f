"""Diagnose a puzzle: CP-SAT's verdict, then the searches that belong to that verdict."""

from contextlib import suppress
from dataclasses import replace

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import too_many_lines
from binairo_lab.prover.proof import Proof, prove
from binairo_lab.setter import clashes
from binairo_lab.setter.additions import fewest_additions
from binairo_lab.setter.answers import held_against
from binairo_lab.setter.diagnosis import MOST_COUNTED, Diagnosis
from binairo_lab.setter.found import contradicted
from binairo_lab.setter.levels import level_of_unique, redundant
from binairo_lab.setter.pinning import fewest_for
from binairo_lab.setter.rivals import Rivals
from binairo_lab.setter.shares import Share

_SECONDS_TO_MEND = 1
"""For the givens that a repair adds after it has flipped some. It is not said to be smallest."""


def diagnose(
    puzzle: Grid, printed: Grid | None, deadline: Deadline, proof: Proof | None = None
) -> Diagnosis:
    """Each search has a share of the time, and leaves its best when that is used up.

    A caller that has the puzzle's `proof` may pass it.
    """
    proof = proof or prove(puzzle, deadline)
    answer = held_against(puzzle, printed) if printed else None
    aim = answer.grid if answer and answer.valid else None
    found = Diagnosis(
        puzzle=puzzle, verdict=proof.verdict, solutions=proof.solutions, answer=answer
    )
    look_into = {"none": _none, "multiple": _multiple, "unique": _unique, "unknown": _unknown}
    found = look_into[proof.verdict](found, aim, deadline)
    if aim and contradicted(puzzle, aim):
        return replace(found, repaired=_mended(puzzle, aim, deadline))
    return found


def _none(found: Diagnosis, aim: Grid | None, deadline: Deadline) -> Diagnosis:
    puzzle = found.puzzle
    if puzzle.distinct:
        with_twins = prove(replace(puzzle, distinct=False), Share(deadline, 1 / 4))
        found = replace(found, without_rule_3=with_twins.verdict)
    if too_many_lines(puzzle.rows, puzzle.cols, puzzle.distinct):
        return replace(found, clash={}, flip={})

    rough = clashes.rough_clash(puzzle, Share(deadline, 1 / 4))
    clash = clashes.minimal_clash(rough, Share(deadline, 1 / 4))
    rough = puzzle.without(puzzle.filled().keys() - clash.cells.keys())
    flipped, all_flips = clashes.flips(puzzle, rough, Share(deadline, 1 / 3))
    # The fewest givens to remove are those that the nearest valid grid contradicts.
    near, smallest = aim, True
    if not aim and flipped:
        near = min(flipped.values(), key=len)[0]
    elif not aim:
        near, smallest = clashes.nearest(puzzle, Share(deadline, 1 / 2)) or (None, False)
    repaired = _mended(puzzle, near, deadline, freely=True) if near and not aim else None
    clash = clash if clash.proved else clashes.minimal_clash(rough, deadline)

    return replace(
        found,
        clash=clash.cells,
        flip={at: each for at, each in rough.filled().items() if len(flipped.get(at, ())) == 1},
        remove=contradicted(puzzle, near) if near else None,
        repaired=repaired,
        unproved=_unproved(clash=clash.proved, flip=all_flips, remove=smallest),
    )


def _multiple(found: Diagnosis, aim: Grid | None, deadline: Deadline) -> Diagnosis:
    puzzle = found.puzzle
    rivals = Rivals(puzzle, found.solutions)
    rivals.list_up_to(MOST_COUNTED, Share(deadline, 1 / 4))
    count, complete = len(rivals.grids), rivals.complete
    open_cells, all_open = rivals.open_cells(Share(deadline, 1 / 3))
    if aim and not contradicted(puzzle, aim):
        add = fewest_for(puzzle, aim, deadline)
    else:
        add = fewest_additions(rivals, open_cells if all_open else puzzle.empties(), deadline)
    counted = complete or count > MOST_COUNTED
    return replace(
        found,
        count=min(count, MOST_COUNTED),
        count_complete=complete,
        open=tuple(open_cells),
        add=add.cells,
        repaired=puzzle.with_cells(add.cells),
        unproved=_unproved(count=counted, open=all_open, add=add.proved),
    )


def _unique(found: Diagnosis, aim: Grid | None, deadline: Deadline) -> Diagnosis:
    with suppress(OutOfTime):
        found = replace(found, level=level_of_unique(found.puzzle, Share(deadline, 1 / 2)))
    levels, ended = redundant(found.puzzle, found.solutions[0], deadline)
    unproved = _unproved(level=found.level is not None, redundant=ended)
    return replace(found, redundant=levels, unproved=unproved)


def _unknown(found: Diagnosis, aim: Grid | None, deadline: Deadline) -> Diagnosis:
    known = aim or next(iter(found.solutions), None)
    repaired = known and _mended(found.puzzle, known, deadline)
    repaired = None if repaired == found.puzzle else repaired
    return replace(found, repaired=repaired, unproved=("verdict",))


def _mended(puzzle: Grid, solution: Grid, deadline: Deadline, *, freely: bool = False) -> Grid:
    """Flip the givens that contradict a solution, and add few enough to leave only that one.

    With `freely`, any solution of the flipped puzzle may be the one that is left.
    """
    deadline = Share(deadline, 1 / 2, most=_SECONDS_TO_MEND)
    puzzle = puzzle.with_cells({cell: solution[cell] for cell in contradicted(puzzle, solution)})
    if freely:
        rivals = Rivals(puzzle, (solution,))
        rivals.list_up_to(MOST_COUNTED, Share(deadline, 1 / 3))
        if rivals.complete and len(rivals.grids) == 1:
            return puzzle
        add = fewest_additions(rivals, puzzle.empties(), deadline)
    else:
        add = fewest_for(puzzle, solution, deadline)
    return puzzle.with_cells(add.cells)


def _unproved(**ended: bool) -> tuple[str, ...]:
    return tuple(name for name, done in ended.items() if not done)
