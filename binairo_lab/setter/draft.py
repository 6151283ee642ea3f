"""A puzzle in the making, and its earlier states."""

from dataclasses import dataclass

from binairo_lab.core.grid import Grid


@dataclass(frozen=True)
class Draft:
    """A `puzzle`, its `printed` answer if it has one, and a `note` on how it came about."""

    puzzle: Grid
    printed: Grid | None = None
    note: str = ""


class Drafts:
    """The draft in hand, between those that Undo and Redo bring back."""

    def __init__(self, first: Draft) -> None:
        self._all, self._at = [first], 0

    @property
    def now(self) -> Draft:
        return self._all[self._at]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._all) - 1

    def add(self, draft: Draft) -> None:
        """Take a new draft. One that differs only in its note is no step to undo."""
        if (draft.puzzle, draft.printed) == (self.now.puzzle, self.now.printed):
            self._all[self._at] = draft
        else:
            self._at += 1
            self._all[self._at :] = [draft]

    def undo(self) -> None:
        self._at -= self.can_undo

    def redo(self) -> None:
        self._at += self.can_redo
