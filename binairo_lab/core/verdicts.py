"""What can be said of a puzzle's number of solutions."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["none", "unique", "multiple", "unknown"]

VERDICT_WORDS: dict[Verdict, str] = {
    "none": "no solution",
    "unique": "exactly one solution",
    "multiple": "more than one solution",
    "unknown": "the time limit ended the proof",
}


@dataclass(frozen=True, repr=False)
class Count:
    """How many solutions were found. Unless `complete`, a limit ended the count first."""

    count: int
    complete: bool

    def __int__(self) -> int:
        return self.count

    def __str__(self) -> str:
        bound = "" if self.complete else "at least "
        return f"{bound}{self.count:,} solution{'' if self.count == 1 else 's'}"

    def __repr__(self) -> str:
        return f"<Count: {self}>"
