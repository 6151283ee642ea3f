"""Diagnose a puzzle: CP-SAT's verdict, then the searches that belong to that verdict."""

from contextlib import suppress
from dataclasses import replace

from binairo_lab.core.breaks import is_solved
from binairo_lab.core.clues import clues_of, contradicted, only_clues, true_of, with_clues
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.faults import Answer
from binairo_lab.core.grid import Grid, without_signs
from binairo_lab.core.rules import too_many_lines
from binairo_lab.prover.proof import Proof, prove
from binairo_lab.setter import clashes
from binairo_lab.setter.additions import fewest_additions
from binairo_lab.setter.defining_sets import fewest_for
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.setter.known_solutions import KnownSolutions
from binairo_lab.setter.levels import level_of_unique, redundant
from binairo_lab.setter.misprints import flips
from binairo_lab.setter.time_budget import TimeBudget

_MOST_COUNTED = 1000
_SECONDS_TO_MEND = 1
"""For the givens that a repair adds after it has flipped some. It is not said to be smallest."""


def diagnose(
    puzzle: Grid, printed: Grid | None, deadline: Deadline, proof: Proof | None = None
) -> Diagnosis:
    """Each search has a share of the time, and leaves its best when that is used up.

    A caller that has the puzzle's `proof` may pass it.
    """
    proof = proof or prove(puzzle, deadline)
    answer = _check_answer(puzzle, printed) if printed else None
    aim = without_signs(answer.grid) if answer and answer.valid else None
    found = Diagnosis(
        puzzle=puzzle, verdict=proof.verdict, solutions=proof.solutions, answer=answer
    )
    look_into = {"none": _none, "multiple": _multiple, "unique": _unique, "unknown": _unknown}
    found = look_into[proof.verdict](found, aim, deadline)
    if aim and contradicted(puzzle, aim):
        return replace(found, repaired=_mended(puzzle, aim, deadline))
    return found


def _check_answer(puzzle: Grid, printed: Grid) -> Answer:
    """The answer, judged with the puzzle's setting of rule 3."""
    printed = replace(printed, distinct=puzzle.distinct)
    if (puzzle.rows, puzzle.cols) != (printed.rows, printed.cols):
        return Answer(printed, valid=False, fits=False)
    contradicts = contradicted(puzzle, printed)
    return Answer(printed, is_solved(printed), not contradicts, contradicts)


def _none(found: Diagnosis, aim: Grid | None, deadline: Deadline) -> Diagnosis:
    puzzle = found.puzzle
    if puzzle.distinct:
        with_twins = prove(replace(puzzle, distinct=False), TimeBudget(deadline, 1 / 4))
        found = replace(found, without_rule_3=with_twins.verdict)
    if too_many_lines(puzzle.rows, puzzle.cols, puzzle.distinct):
        return replace(found, clash={}, flip={})

    rough = clashes.rough_clash(puzzle, TimeBudget(deadline, 1 / 4))
    clash = clashes.minimal_clash(rough, TimeBudget(deadline, 1 / 4))
    # A clue whose flip leaves a solution lies in every clash, so one clash holds them all.
    flipped = flips(puzzle, clash.clues, TimeBudget(deadline, 1 / 3))
    # The fewest clues to remove are those that the nearest valid grid contradicts.
    near, smallest = aim, True
    if not aim and flipped.solutions:
        near = min(flipped.solutions.values(), key=len)[0]
    elif not aim:
        near, smallest = clashes.nearest(puzzle, TimeBudget(deadline, 1 / 2)) or (None, False)
    repaired = _mended(puzzle, near, deadline, freely=True) if near and not aim else None
    if not clash.proved:
        clash = clashes.minimal_clash(only_clues(puzzle, clash.clues), deadline)

    return replace(
        found,
        clash=clash.clues,
        flip=flipped.misprints(puzzle),
        remove=contradicted(puzzle, near) if near else None,
        repaired=repaired,
        unproved=_unproved(clash=clash.proved, flip=flipped.all_tried, remove=smallest),
    )


def _multiple(found: Diagnosis, aim: Grid | None, deadline: Deadline) -> Diagnosis:
    puzzle = found.puzzle
    known = KnownSolutions(puzzle, found.solutions)
    known.list_up_to(_MOST_COUNTED, TimeBudget(deadline, 1 / 4))
    count, complete = len(known.grids), known.complete
    open_cells, all_open = known.open_cells(TimeBudget(deadline, 1 / 3))
    flipped = flips(puzzle, clues_of(puzzle), TimeBudget(deadline, 1 / 2))
    if aim and not contradicted(puzzle, aim):
        add = fewest_for(puzzle, aim, deadline)
    else:
        add = fewest_additions(known, open_cells if all_open else puzzle.empties(), deadline)
    counted = complete or count > _MOST_COUNTED
    return replace(
        found,
        count=min(count, _MOST_COUNTED),
        count_complete=complete,
        open=tuple(open_cells),
        flip=flipped.misprints(puzzle),
        add=add.clues,
        repaired=with_clues(puzzle, add.clues),
        unproved=_unproved(count=counted, open=all_open, flip=flipped.all_tried, add=add.proved),
    )


def _unique(found: Diagnosis, aim: Grid | None, deadline: Deadline) -> Diagnosis:
    with suppress(OutOfTime):
        found = replace(found, level=level_of_unique(found.puzzle, TimeBudget(deadline, 1 / 2)))
    levels, ended = redundant(found.puzzle, found.solutions[0], deadline)
    unproved = _unproved(level=found.level is not None, redundant=ended)
    return replace(found, redundant=levels, unproved=unproved)


def _unknown(found: Diagnosis, aim: Grid | None, deadline: Deadline) -> Diagnosis:
    known = aim or next(iter(found.solutions), None)
    repaired = known and _mended(found.puzzle, known, deadline)
    repaired = None if repaired == found.puzzle else repaired
    return replace(found, repaired=repaired, unproved=("verdict",))


def _mended(puzzle: Grid, solution: Grid, deadline: Deadline, *, freely: bool = False) -> Grid:
    """Flip the clues that contradict a solution, and add enough givens to leave only that one.

    With `freely`, any solution of the flipped puzzle may be the one that is left.
    """
    deadline = TimeBudget(deadline, 1 / 2, most=_SECONDS_TO_MEND)
    puzzle = with_clues(puzzle, true_of(solution, contradicted(puzzle, solution)))
    if freely:
        known = KnownSolutions(puzzle, (solution,))
        known.list_up_to(_MOST_COUNTED, TimeBudget(deadline, 1 / 3))
        if known.complete and len(known.grids) == 1:
            return puzzle
        add = fewest_additions(known, puzzle.empties(), deadline)
    else:
        add = fewest_for(puzzle, solution, deadline)
    return with_clues(puzzle, add.clues)


def _unproved(**ended: bool) -> tuple[str, ...]:
    return tuple(name for name, done in ended.items() if not done)
