"""Row and column labels: `1 2 3 4`, `A B C D`, `r1`, `col0` and the like.

Four labels in sequence always hold something that is no mark, so they are never taken for cells.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase

from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE

LEADING_LABEL = re.compile(
    r" *((?:row ?|r)?[0-9]{1,2}|[a-z]|a[a-n])(?:[:)]|\.?(?=[ |\t,;]|$))", re.IGNORECASE
)
"""What may be a row's label, at the start of its line."""

_LABEL = re.compile(r"\**(?:[a-z_ ]*([0-9]{1,2})|([a-z]{1,2}))[:.)]?\**")
_START = re.compile(r'[ "|]*([0-9]{1,2}|[a-zA-Z])\b')
_PACKED = ("0123456789" * 5, "1234567890" * 5, ascii_lowercase)


def are_labels(marks: Sequence[str]) -> bool:
    """Whether marks count up from the first label, or down to it."""
    if not MIN_SIDE <= len(marks) <= 2 * MAX_SIDE:
        return False
    ranks = []
    for mark in marks:
        if not (label := _LABEL.fullmatch(mark)):
            return False
        ranks.append(_rank(label[1] or label[2]))
    if ranks[0] > ranks[-1]:
        ranks.reverse()
    return ranks[0] <= 1 and all(
        after in (before + 1, (before + 1) % 10) for before, after in pairwise(ranks)
    )


def column_labels(marks: Sequence[str]) -> range | None:
    """Which cells of a row are column labels, if it has nothing else but a corner."""
    filled = [at for at, mark in enumerate(marks) if mark]
    for start in filled[:2]:
        if are_labels(marks[start : filled[-1] + 1]):
            return range(start, filled[-1] + 1)
    return None


def labels_follow(above: str, below: str) -> bool:
    """Whether two lines start with labels that are neighbours, as labelled rows do."""
    ranks = [_rank(match[1].lower()) for text in (above, below) if (match := _START.match(text))]
    return len(ranks) == 2 and abs(ranks[0] - ranks[1]) == 1


def are_packed_labels(word: str) -> bool:
    """Whether a word is labels with no gaps, such as `123456` or `abcdef`."""
    return len(word) >= MIN_SIDE and any(labels.startswith(word) for labels in _PACKED)


def _rank(label: str) -> int:
    """A number as it is; 1 for `a` and 27 for `aa`, as a spreadsheet names its columns."""
    if label.isdigit():
        return int(label)
    rank = 0
    for letter in label:
        rank = 26 * rank + ascii_lowercase.index(letter) + 1
    return rank
