"""Clues that are listed by their place: a sign as two cells and a word, a given as one cell.

An item may be a list, a record or text, as only its numbers and words count. Whether they count
from 0 or from 1 is for `numbering` to say.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from numbers import Real
from typing import NamedTuple

from binairo_lab.core.signs import DIFFER, SAME
from binairo_lab.core.sizes import MAX_SIDE, Size
from binairo_lab.formats.marks import BLANK, COLOURS, MARKS, mark_of, plain

MOST_CLUES = 4 * MAX_SIDE**2

LETTERED_SIGN = re.compile(r"\s*[a-z][0-9]{1,2}\s*(?:[=x≠]|!=)\s*[a-z][0-9]{1,2}\b", re.IGNORECASE)
"""Such as `A1=B1`, which is refused, as a letter may be the row or the column."""

TYING_WORD = re.compile(r"(constraint|sign|wall|edge|relation|link|connection|marker|cage|pair)s?")
NO_SIGN = frozenset([BLANK, *".-0"])
"""What stands for an edge without a sign, in a table of all the edges."""

DATE_OR_TIME = re.compile("[0-9][:./][0-9]")

_SIGN_WORD = re.compile(
    r"(?P<differ>x|!=|<>|≠|ne|neq|(?:not_?|un|in|non_?)(?:eq|equal\w*|same)|cross(?:es)?"
    r"|diff(?:s|ers?|erent)?|opp(?:s|osed|osites?)?)|=|==|eq|equal\w*|same"
)
_TOKEN = re.compile(r"r([0-9]{1,3})c([0-9]{1,3})|([0-9]{1,9})|x(?=r[0-9])|!=|<>|==?|≠|[^\W0-9]+")
_CELL_NAME = re.compile(
    r"r([0-9]{1,2})c([0-9]{1,2})|(?:\b|(?<=[0-9]x))([a-z])([0-9]{1,2})(?:\b|(?=x[a-z]))"
)
_ADDRESS = re.compile(r"://|^/[a-z]|\w\.[a-z]{2,}/")
_SIDE = "(?:[468]|[1-4][02468])"
_SETTING = re.compile(rf"\b(?:{_SIDE} ?x ?{_SIDE}|[a-z]\w{{1,20}} ?= ?[0-9]+)\b", re.IGNORECASE)
_FILLERS = {"r", "c", "row", "col", "and", "to", "between"}
_STEPS = {"right": (0, 1), "left": (0, -1), "down": (1, 0), "up": (-1, 0)}
_STEPS |= {"bottom": (1, 0), "top": (-1, 0), "below": (1, 0), "above": (-1, 0)}
_TURNABLE_STEPS = {"h": (0, 1), "horizontal": (0, 1), "v": (1, 0), "vertical": (1, 0)}
_ALL_STEPS = _STEPS | _TURNABLE_STEPS
_AXES = {"row": 0, "r": 0, "i": 0, "y": 0, "column": 1, "col": 1, "c": 1, "j": 1, "x": 1}
_MOST_LEAVES = 4 * MOST_CLUES


class ListedClue(NamedTuple):
    """A sign or a given as it was listed.

    `numbers` are a row and a column for each cell, or for a sign two places in reading order.
    `first` is what they count from, if that is certain. `step` leads from a sign's only cell to
    the other. `turnable` says that rows and columns may be meant the other way round, as with
    `x` and `y`, or with `horizontal`.
    """

    numbers: tuple[int, ...]
    mark: str
    first: int | None = None
    step: tuple[int, int] | None = None
    turnable: bool = False


class ItemParts(NamedTuple):
    """What an item holds: numbers with each row before its column, signs, and other words."""

    numbers: list[int]
    signs: list[str]
    words: list[str]
    first: int | None
    turnable: bool

    def has_neighbours(self) -> bool:
        """Whether it starts with two cells that share a side."""
        return len(self.numbers) >= 4 and _share_a_side(self.numbers[:2], self.numbers[2:4])


def _share_a_side(first: Sequence[int], second: Sequence[int]) -> bool:
    return abs(first[0] - second[0]) + abs(first[1] - second[1]) == 1


def name_words(name: object) -> list[str]:
    """The words of a field's name: `equal` and `pairs` for `equalPairs`."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", str(name)[:100]).lower()
    return re.findall("(?:not.?)?[a-z]+|[=≠]", spaced.replace("not ", "not_"))


def sign_of(word: str) -> str | None:
    """`=` for `same` or `equal`, and `x` for `diff` or `opposite`."""
    match = _SIGN_WORD.fullmatch(word)
    return (DIFFER if match["differ"] else SAME) if match else None


def sign_named(name: object) -> str | None:
    """The sign of all the pairs in a field such as `equal_pairs`."""
    signs = {sign_of(word) for word in name_words(plain(str(name)))} - {None}
    return signs.pop() if len(signs) == 1 else None


def parts_of(item: object) -> ItemParts:
    return _parts(list(islice(_leaves(item), _MOST_LEAVES)))


def names_neighbours(text: str) -> bool:
    """Whether it names a cell and then one beside it, as in `r1c2` or in `A1`, anywhere."""
    cells = [
        (int(row), int(col)) if row else (int(number), ord(letter))
        for row, col, letter, number in _CELL_NAME.findall(plain(text[: 20 * MOST_CLUES]).lower())
    ]
    return any(_share_a_side(*pair) for pair in pairwise(cells))


def without_settings(text: str) -> str:
    """Text without any `6x8` or `level=2`, whose `x` or `=` is no sign."""
    return _SETTING.sub(" ", text)


@lru_cache(maxsize=1024)
def is_tying_name(name: str) -> bool:
    """Whether a field or a heading is called something like `signs`, `walls` or `equal`."""
    return bool(
        (len(name) > 1 and sign_named(name)) or any(map(TYING_WORD.fullmatch, name_words(name)))
    )


def is_remark(text: str) -> bool:
    """Whether text has a word of its own, and no word that ties two neighbours."""
    parts = parts_of(text)
    if all(len(word) < 2 or word in _ALL_STEPS for word in parts.words):
        return False
    is_tie = parts.signs or any(map(TYING_WORD.fullmatch, parts.words))
    is_sign = is_tie and parts.has_neighbours() and not DATE_OR_TIME.search(text)
    is_named_sign = names_neighbours(text) and parts_of(without_settings(text)).signs
    return not (is_sign or is_named_sign or LETTERED_SIGN.match(text))


def signs_in(item: object, sign: str | None = None) -> list[ListedClue] | None:
    """The signs of one item, or None if it is not understood. `sign` is that of its field."""
    parts = parts_of(item)
    if isinstance(item, Mapping) and parts.words and parts.signs and len(parts.numbers) == 4:
        parts = parts_of({key: each for key, each in item.items() if not _is_only_words(each)})
    numbers, signs, words, first, turnable = parts
    signs = signs or ([sign] if sign else [])
    if len(words) == len(signs) == 1 and len(numbers) == 2:
        step = _ALL_STEPS.get(words[0])
        turnable = words[0] in _TURNABLE_STEPS
        return [ListedClue(tuple(numbers), signs[0], first, step, turnable)] if step else None
    if set(words) - _TURNABLE_STEPS.keys() or not signs:
        return None
    if len(numbers) == 2 and len(signs) == 1 and first is None and not words:
        return [ListedClue(tuple(numbers), signs[0])]
    count, rest = divmod(len(numbers), 4)
    if rest or not count or len(signs) not in (1, count):
        return None
    if count > 1 and not isinstance(item, str):
        return None
    pairs = [tuple(numbers[at : at + 4]) for at in range(0, len(numbers), 4)]
    marks = signs * (count // len(signs))
    return [ListedClue(*each, first, None, turnable) for each in zip(pairs, marks, strict=True)]


def listed_signs(name: object, value: object, size: Size) -> list[ListedClue] | None:
    """The signs in a field, or None if it is not understood."""
    if isinstance(value, Mapping) and not any(re.search("[0-9]", str(key)) for key in value):
        groups = [listed_signs(f"{name} {key}", each, size) for key, each in value.items()]
    elif (drawn := _drawn_signs(value, size)) is not None:
        return drawn
    else:
        groups = [signs_in(item, sign_named(name)) for item in items_of(value)]
    return None if None in groups else [clue for group in groups for clue in group or ()]


def listed_givens(name: object, value: object) -> list[ListedClue] | None:
    """The cells in a field, each with its symbol, or under a name such as `suns`."""
    symbols = {mark_of(word.removesuffix("s")) for word in name_words(name) if len(word) > 2}
    symbols &= (MARKS | COLOURS) - {"x"}
    clues = [_given(item, min(symbols, default=None)) for item in items_of(value)]
    return None if None in clues else [clue for clue in clues if clue]


def items_of(value: object) -> list[object]:
    """The items of a list, or each name with its value. Past any grid's clues, they are cut."""
    if isinstance(value, Mapping):
        return list(islice(value.items(), MOST_CLUES))
    return list(value[:MOST_CLUES]) if isinstance(value, list | tuple) else [value]


def _is_only_words(value: object) -> bool:
    parts = parts_of(value)
    return isinstance(value, str) and not parts.numbers and not parts.signs


def _given(item: object, symbol: str | None) -> ListedClue | None:
    leaves = list(islice(_leaves(item), 5))
    if not symbol:
        free = [at for at, (key, _) in enumerate(leaves) if _axis(key) is None]
        wordy = [at for at in free if not re.search("[0-9]", mark_of(leaves[at][1]))]
        if not free:
            return None
        symbol = mark_of(leaves.pop((wordy or free)[-1])[1])
    numbers, signs, words, first, _ = _parts(leaves)
    if len(numbers) != 2 or signs or words or len(symbol) > 2:
        return None
    return ListedClue(tuple(numbers), symbol, first)


def _drawn_signs(value: object, size: Size) -> list[ListedClue] | None:
    """The signs in a table with a place for each edge along the rows, or each along the columns."""
    if not isinstance(value, list) or not all(isinstance(row, list) for row in value[:MAX_SIDE]):
        return None
    shape = (len(value), *{len(row) for row in value[:MAX_SIDE]})
    if shape not in ((size[0], size[1] - 1), (size[0] - 1, size[1])):
        return None
    step = size[0] - shape[0], size[1] - shape[1]
    marks = {(r, c): mark_of(each) for r, row in enumerate(value) for c, each in enumerate(row)}
    signs = {at: sign_of(mark) for at, mark in marks.items() if mark not in NO_SIGN}
    clues = [ListedClue(at, sign, 0, step) for at, sign in signs.items() if sign]
    return clues if len(clues) == len(signs) else None


def _leaves(item: object, key: str = "", depth: int = 0) -> Iterator[tuple[str, object]]:
    """Each plain value within an item, with the name that it stands under."""
    if depth > 4:
        yield key, "deep"
    elif isinstance(item, Mapping):
        for name, value in item.items():
            if name != "id":
                yield from _leaves(value, str(name), depth + 1)
    elif isinstance(item, list | tuple):
        for value in item:
            yield from _leaves(value, "", depth + 1)
    else:
        yield key, item


def _number_text(value: object) -> str:
    """`3` for 3.0 too. True and False are no numbers."""
    return "" if isinstance(value, bool) else mark_of(value).removesuffix(".0")


def _axis(key: str) -> str | None:
    """The word by which a name such as `from_row` or `x1` says that it is a row or a column."""
    words = [word for word in name_words(key) if word in _AXES] if key else []
    return words[0] if len(words) == 1 else None


def _parts(leaves: Sequence[tuple[str, object]]) -> ItemParts:
    loose: list[int] = []
    by_axis: tuple[list[int], list[int]] = [], []
    signs, words, named, axes = [], [], 0, set()
    for key, value in leaves:
        axes.add(axis := _axis(key))
        numbers = loose if axis is None else by_axis[_AXES[axis]]
        if isinstance(value, bool) and (sign := sign_named(key.removeprefix("is"))):
            signs.append(SAME if value == (sign == SAME) else DIFFER)
        elif isinstance(value, Real) and re.fullmatch("-?[0-9]+", number := _number_text(value)):
            numbers.append(int(number))
        elif isinstance(value, str) and not _ADDRESS.search(value):
            for token in _TOKEN.finditer(plain(value[: 20 * MOST_CLUES]).lower()):
                numbers += [int(number) for number in token.groups() if number]
                named += 2 * bool(token[1])
                if sign := sign_of(token[0]):
                    signs.append(sign)
                elif not token.lastindex and token[0] not in _FILLERS:
                    words.append(token[0])
        else:
            words.append(mark_of(value))
    rows, cols = by_axis
    if len(rows) != len(cols) or (rows and loose) or 0 < named < len(loose):
        words.append("unpaired")  # any unknown word keeps an item from being understood
    paired = [number for cell in zip(rows, cols, strict=False) for number in cell]
    return ItemParts(paired + loose, signs, words, 1 if named else None, "x" in axes)
