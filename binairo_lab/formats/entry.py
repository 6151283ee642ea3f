"""One puzzle as it was read."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid


@dataclass(slots=True)  # not frozen, as that would slow the reading of a long file
class Entry:
    """A puzzle, where it stood, and what came with it.

    `solution` is the printed answer, if the input carried one; it is not checked. `fields` are the
    other columns of its row, in order. `note` says which of two possible readings was taken.
    `position` is the puzzle with a player's entries, if the input held a game. `marks` are
    what stood for 0 and 1, such as `("o", "x")`, unless it was a code or an ID. `scanned` is
    true of a picture.
    """

    grid: Grid
    file: str | None = None
    line: int | None = None
    solution: Grid | None = None
    fields: Mapping[str, object] = field(default_factory=dict)
    note: str | None = None
    position: Grid | None = None
    marks: tuple[str, str] | None = None
    scanned: bool = False

    def at(self, file: str | None, line: int | None) -> "Entry":
        """The same in another place. Long files feel the cost of `replace`."""
        rest = self.solution, self.fields, self.note, self.position, self.marks, self.scanned
        return Entry(self.grid, file, line, *rest)


Outcome = Entry | InputError
"""What reading one puzzle of a batch gives. An error is a value, so that the rest can go on."""


def attempt(line: int | None, read: Callable[..., Entry], *args: object) -> Outcome:
    """What `read(*args)` gives or raises, placed on a line unless it names one itself."""
    try:
        return placed(read(*args), line=line)
    except InputError as error:
        return placed(error, line=line)


def placed(outcome: Outcome, file: str | None = None, line: int | None = None) -> Outcome:
    """An outcome with the file and the line that it does not have yet."""
    file, line = outcome.file or file, outcome.line or line
    if isinstance(outcome, InputError):
        return type(outcome)(outcome.reason, file, line)
    return outcome.at(file, line)


def only(outcomes: Iterable[Outcome]) -> Entry | None:
    """The one puzzle among some outcomes, if there is any. An error or a second one is raised."""
    found = None
    for outcome in outcomes:
        if isinstance(outcome, InputError):
            raise outcome
        if found:
            raise InputError(
                "this is a second puzzle, and only one is wanted here. "
                "bl.read takes a file of many.",
                outcome.file,
                outcome.line,
            )
        found = outcome
    return found
