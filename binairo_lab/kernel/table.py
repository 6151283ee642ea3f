"""The one list of the techniques, easiest first.

Inside the kernel a set of techniques is an integer, with a bit for each row of the table.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from binairo_lab.kernel import techniques as line
from binairo_lab.kernel.memory import Ints


class Technique(NamedTuple):
    """`level` is the game's lowest level that allows it, and `rule` its letter in the book.

    `weight` is what a wave of it adds to the effort. `find` is its definition, if it looks at one
    line. `signs` says that it is only for puzzles with signs, and `twins` that it sees rule 3.
    """

    name: str
    level: str
    rule: str | None
    weight: int
    find: Callable[[int, int, int, Ints], int] | None = None
    signs: bool = False
    twins: bool = False


TECHNIQUES = (
    Technique("sign", "easy", "A", 1, line.sign, signs=True),
    Technique("pair", "easy", "A", 1, line.pair),
    Technique("gap", "easy", "A", 1, line.gap),
    Technique("equal-pair", "easy", "A", 1, line.equal_pair, signs=True),
    Technique("full-count", "easy", "B", 2, line.full_count),
    Technique("twin", "normal", "C", 10, line.twin, twins=True),
    Technique("one-left", "normal", None, 10, line.one_left, twins=True),
    Technique("whole-line", "hard", "D", 20, line.whole_line, twins=True),
    Technique("two-lines", "crazy", None, 40, twins=True),
    Technique("what-if", "beyond", None, 80, twins=True),
    Technique("search", "beyond", None, 160, twins=True),
)

NAMES = tuple(each.name for each in TECHNIQUES)
BITS = {name: 1 << at for at, name in enumerate(NAMES)}
ONE_LINE = frozenset(each.name for each in TECHNIQUES if each.find)


def up_to(name: str) -> frozenset[str]:
    """The techniques from the easiest up to and with this one."""
    return frozenset(NAMES[: NAMES.index(name) + 1])


def as_bits(names: Iterable[str]) -> int:
    return sum({BITS[name] for name in names})


def rule_bits(rules: str) -> int:
    """The techniques behind some of the book's rules, such as `ABC`."""
    return as_bits(each.name for each in TECHNIQUES if each.rule and each.rule in rules)


TWIN, WHOLE_LINE, TWO_LINES = BITS["twin"], BITS["whole-line"], BITS["two-lines"]
WHAT_IF, SEARCH = BITS["what-if"], BITS["search"]
EASY = as_bits(each.name for each in TECHNIQUES if each.level == "easy")
LINE_TECHNIQUES = as_bits(ONE_LINE)
FOR_SIGNS = as_bits(each.name for each in TECHNIQUES if each.signs)
SEE_TWINS = as_bits(each.name for each in TECHNIQUES if each.twins)
CONSTRAINTS = as_bits(("sign", "pair", "gap", "full-count"))
"""They settle just the cells in which one symbol would at once break a sign, or rule 1 or 2."""


def find(techniques: int, length: int, packed: int, signs: int, twins: Ints) -> int:
    """All that some one-line techniques settle in a line as it stands, or CLASH."""
    found = 0
    for technique in _definitions(techniques if signs else techniques & ~FOR_SIGNS):
        found |= technique(length, packed, signs, twins)
    return found


@cache
def _definitions(techniques: int) -> list[Callable[[int, int, int, Ints], int]]:
    return [each.find for at, each in enumerate(TECHNIQUES) if each.find and techniques >> at & 1]
