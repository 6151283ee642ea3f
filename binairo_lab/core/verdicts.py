"""What can be said of a puzzle's number of solutions."""

from typing import Literal

Verdict = Literal["none", "unique", "multiple", "unknown"]

VERDICT_WORDS: dict[Verdict, str] = {
    "none": "no solution",
    "unique": "exactly one solution",
    "multiple": "more than one solution",
    "unknown": "the time limit ended the proof",
}
