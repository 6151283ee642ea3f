"""The editor's one-click changes. Each gives the next draft, with a note of what was done."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from binairo_lab.core.clues import Clue, clues_of, flipped, with_clues, without_clues
from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.generator.chance import shuffled
from binairo_lab.setter import levels
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.setter.draft import Draft
from binairo_lab.setter.time_budget import TimeBudget
from binairo_lab.words.diagnoses import changes, say_eased, say_stripped


def repaired(draft: Draft, found: Diagnosis, symbols: str) -> Draft:
    """With the diagnosis's own repair."""
    if found.repaired is None:
        raise InputError(f"there is no repair to apply. {found.say(symbols=symbols)}")
    return _repair(draft, found.repaired, symbols)


def with_flip(draft: Draft, clue: Clue, symbols: str) -> Draft:
    """With one of the diagnosis's flips."""
    return _repair(draft, flipped(draft.puzzle, clue), symbols)


def stripped(draft: Draft, solution: Grid, level: str, deadline: Deadline) -> Draft:
    """Without as many clues as can go, while the puzzle gets no harder than `level`."""
    order = shuffled(clues_of(draft.puzzle), Random(0))  # in reading order the top would go bare
    gone, ended = levels.strip(draft.puzzle, solution, order, level, deadline)
    note = say_stripped(draft.puzzle, gone, at_level=level != "beyond", ended=ended)
    return replace(draft, puzzle=without_clues(draft.puzzle, gone), note=note)


def eased(draft: Draft, solution: Grid, level: str, deadline: Deadline) -> Draft:
    """With the fewest more givens that bring the puzzle down to `level`."""
    added, proved = levels.ease(draft.puzzle, solution, level, TimeBudget(deadline, 9 / 10))
    puzzle, reached = with_clues(draft.puzzle, added), None
    with suppress(OutOfTime):
        reached = levels.level_of_unique(puzzle, deadline)
    return replace(draft, puzzle=puzzle, note=say_eased(puzzle, added, level, reached, proved))


def _repair(draft: Draft, puzzle: Grid, symbols: str) -> Draft:
    return replace(draft, puzzle=puzzle, note=f"Repair: {changes(draft.puzzle, puzzle, symbols)}.")
