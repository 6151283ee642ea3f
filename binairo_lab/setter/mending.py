"""The editor's one-click changes. Each gives the next draft, with a note of what was done."""

from dataclasses import replace
from random import Random

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.generator.chance import shuffled
from binairo_lab.setter import levels
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.setter.draft import Draft
from binairo_lab.setter.wording import changes, counted, named


def repaired(draft: Draft, found: Diagnosis, symbols: str) -> Draft:
    """With the diagnosis's own repair."""
    if found.repaired is None:
        raise InputError(f"there is no repair to apply. {found.say(symbols=symbols)}")
    return _repair(draft, found.repaired, symbols)


def flipped(draft: Draft, cell: Cell, symbols: str) -> Draft:
    """With one of the diagnosis's flips."""
    return _repair(draft, draft.puzzle.with_cells({cell: draft.puzzle[cell] == 0}), symbols)


def stripped(draft: Draft, level: str, deadline: Deadline) -> Draft:
    """Without as many givens as can go, while the puzzle gets no harder than `level`."""
    order = shuffled(draft.puzzle.filled(), Random(0))  # in reading order the top would go bare
    gone, ended = levels.strip(draft.puzzle, order, level, deadline)
    note = f"Stripped {counted(len(gone), 'given')}: {named(gone)}." if gone else "No given went."
    if not ended:
        note += " The time limit ended the search, so more may be able to go."
    elif not gone:
        note = "Every given is needed" + " at this level" * (level != "beyond") + "."
    return replace(draft, puzzle=draft.puzzle.without(gone), note=note)


def eased(draft: Draft, solution: Grid, level: str, deadline: Deadline) -> Draft:
    """With the fewest more givens that bring the puzzle down to `level`."""
    added, proved = levels.ease(draft.puzzle, solution, level, deadline)
    if not added:
        return replace(draft, note=f"The puzzle is no harder than {level} as it is.")
    note = f"Added {counted(len(added), 'given')}: {named(added)}."
    if len(added) > 1:
        note += " No fewer will do." if proved else " That is the fewest found in the time."
    return replace(draft, puzzle=draft.puzzle.with_cells(added), note=note)


def _repair(draft: Draft, puzzle: Grid, symbols: str) -> Draft:
    return replace(draft, puzzle=puzzle, note=f"Repair: {changes(draft.puzzle, puzzle, symbols)}.")
