"""The names of the techniques, and the two scales of difficulty built on them."""

LADDER = (
    "pair",
    "gap",
    "full-count",
    "one-left",
    "whole-line",
    "two-lines",
    "what-if",
    "search",
)
"""Rungs 1 to 8."""

TECHNIQUES = (*LADDER[:3], "twin", *LADDER[3:])
"""The ladder with the book's rule C in its place."""

BOOK_RULES = {"pair": "A", "gap": "A", "full-count": "B", "twin": "C", "whole-line": "D"}

ORDERS = {
    "game": tuple((technique,) for technique in LADDER),
    "book": (("pair", "gap"), ("full-count",), ("twin",), *((each,) for each in LADDER[4:])),
}
"""For each kind of trace, the techniques in the order tried. Those in one group rank equal."""

LEVEL_TOPS = {
    "easy": "full-count",
    "normal": "one-left",
    "hard": "whole-line",
    "crazy": "two-lines",
}
"""The highest rung that each of the game's levels allows."""

LEVEL_SIZES = {"easy": 6, "normal": 8, "hard": 10, "crazy": 12}
GAME_LEVELS = tuple(LEVEL_TOPS)
LEVELS = (*GAME_LEVELS, "beyond")

BOOK_LABELS = ("easy", "medium", "hard", "beyond")
BOOK_SIZE = 8
ROOMY = 4
"""The least `tightest` of a puzzle that the book calls easy."""


def rungs_to(top: str) -> frozenset[str]:
    """The ladder from rung 1 up to and with `top`."""
    return frozenset(LADDER[: LADDER.index(top) + 1])


def level_of(hardest: str | None) -> str:
    """The level of a puzzle with this hardest technique; a full grid has none."""
    allowed = (level for level, top in LEVEL_TOPS.items() if hardest in {None, *rungs_to(top)})
    return next(allowed, "beyond")


def book_techniques(rules: str) -> frozenset[str]:
    """The techniques behind some of the book's rules, such as `ABC`."""
    return frozenset(technique for technique, rule in BOOK_RULES.items() if rule in rules)
