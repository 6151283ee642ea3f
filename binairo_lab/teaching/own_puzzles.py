"""A user's own puzzles for a book or a page: each with one solution, and no two the same."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import Grid
from binairo_lab.core.progress import progress
from binairo_lab.core.symmetry import least_form
from binairo_lab.core.verdicts import VERDICT_WORDS
from binairo_lab.formats.entry import Entry, Outcome
from binairo_lab.solver.grading import Grade, grade
from binairo_lab.teaching.repeats import Used

MOST_PUZZLES = 10_000

_MOST_FAULTS_LISTED = 50


class NotUnique(InputError):
    """All the puzzles were read, and some are not proved to have exactly one solution."""


def check_total(total: int) -> None:
    if total > MOST_PUZZLES:
        raise InputError(
            f"a book or a page holds at most {MOST_PUZZLES:,} puzzles, and this one would hold "
            "more. Make it in several parts."
        )


def own_puzzles(
    outcomes: Iterable[Outcome], earlier: Used, time_limit: float, tell: Callable[[str], None]
) -> list[Grade]:
    """The grades of a user's puzzles. Repeats are told of and left out; any other fault refuses."""
    read = list(islice(outcomes, MOST_PUZZLES + 1))
    check_total(len(read))
    if not read:
        raise InputError("there is no puzzle here: the input is empty.")
    grades, faults, notes = [], list[InputError](), set()
    first_with: dict[Grid, str] = {}
    for number, entry in enumerate(progress(read, len(read)), 1):
        if isinstance(entry, InputError):
            faults.append(entry)
            continue
        if entry.note and entry.note not in notes:
            notes.add(entry.note)
            tell(str(InputError(entry.note, entry.file, entry.line)))
        if first := first_with.get(form := least_form(entry.grid)):
            reason = f"it is {first} again, perhaps turned, mirrored or swapped, and is left out."
            tell(str(_at(entry, number, InputError, reason)))
        elif earlier.has_puzzle(entry.grid):
            tell(str(_at(entry, number, InputError, "it is an earlier puzzle, and is left out.")))
        elif (graded := grade(entry.grid, Deadline(time_limit))).verdict == "unique":
            first_with[form] = _name(entry, number)
            grades.append(graded)
        else:
            faults.append(_at(entry, number, NotUnique, _lack(graded)))
    if faults:
        raise _refusal(faults)
    if not grades:
        raise InputError("no puzzle is left: all are among the earlier ones to leave out.")
    return grades


def _name(entry: Entry, number: int) -> str:
    place = f" ({entry.file}, line {entry.line})" if entry.file and entry.line else ""
    return f"puzzle {number}{place}"


def _at(entry: Entry, number: int, kind: type[InputError], reason: str) -> InputError:
    named = f"puzzle {number}, {quoted(str(entry.grid))}: {reason}"
    return kind(named, entry.file, entry.line if entry.file else None)


def _lack(graded: Grade) -> str:
    if graded.verdict == "unknown":
        return f"{VERDICT_WORDS['unknown']}. Allow a longer one."
    return f"it has {VERDICT_WORDS[graded.verdict]}."


def _refusal(faults: Sequence[InputError]) -> InputError:
    """One error that lists them all. Unreadable input outranks a wrong number of solutions."""
    unreadable = [fault for fault in faults if not isinstance(fault, NotUnique)]
    first, *rest = faults
    lines = [first.reason, *map(str, rest[:_MOST_FAULTS_LISTED])]
    if more := len(rest[_MOST_FAULTS_LISTED:]):
        lines.append(f"And {more:,} more.")
    if len(unreadable) < len(faults):
        lines.append(
            "Only puzzles with exactly one solution are taken. `binairo-lab check --diagnose` "
            "and `bl.diagnose` say what would mend one."
        )
    return (InputError if unreadable else NotUnique)("\n".join(lines), first.file, first.line)
