"""What the fields of a record are, by their shape: signs, listed cells, or something else."""

import json
import re
from collections.abc import Mapping
from itertools import chain, islice

from binairo_lab.core.errors import InputError
from binairo_lab.core.signs import SAME
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE, Size
from binairo_lab.formats.marks import mark_of
from binairo_lab.formats.signs.clue_lists import (
    LETTERED_SIGN,
    NO_SIGN,
    ListedClue,
    is_remark,
    is_tying_name,
    items_of,
    listed_givens,
    listed_signs,
    names_neighbours,
    parts_of,
    sign_named,
    sign_of,
    signs_in,
)

_ANSWER_NAME = re.compile("solution|solved|answer")
_LETTERED_CELL = re.compile(r"[a-z][0-9]{1,2}", re.IGNORECASE)
_DIRECTIONS = {"h", "v", "horizontal", "vertical", "right", "across", "down"}
_ITEMS_TO_TELL = 50


def is_answer(name: object) -> bool:
    return bool(_ANSWER_NAME.search(str(name).lower()))


def tying_fields(record: Mapping[str, object]) -> dict[str, object]:
    """The fields that seem to tie cells together, by their name or by what they hold."""
    is_report = "verdict" in record  # the Lab's own, whose steps and repairs name many cells
    found = {}
    for name, value in record.items():
        if not (isinstance(value, str | list | tuple | dict) and value):
            continue
        if is_tying_name(name):
            is_list = isinstance(value, str) and bool(sign_named(name)) and names_neighbours(value)
            ties = _holds_cells(value := _unquoted(value)) or is_list
        elif is_report or is_answer(name):
            ties = False
        elif isinstance(value, str):
            ties = name.lower() in _DIRECTIONS and _draws_signs(name, value := _unquoted(value))
        else:
            ties = _ties(value) or _draws_signs(name, value)
        if ties:
            found[name] = value
    return found


def signs_of(fields: Mapping[str, object], size: Size) -> list[ListedClue]:
    """The signs in `tying_fields`. One that is not understood is never just left out."""
    clues = []
    for name, value in fields.items():
        if (found := listed_signs(name, value, size)) is None:
            raise not_understood(name)
        clues += found
    return clues


def not_understood(name: str) -> InputError:
    return InputError(
        f"the field {name} is not understood, and leaving it out would change the puzzle. "
        'A sign is two cells and a word, such as [[0, 1], [0, 2], "="].'
    )


def givens_of(record: Mapping[str, object]) -> dict[str, list[ListedClue]]:
    """The fields that list cells with their symbols."""
    lists = {name: value for name, value in record.items() if isinstance(value, list | dict)}
    found = {name: listed_givens(name, each) for name, each in lists.items() if not is_answer(name)}
    return {name: clues for name, clues in found.items() if clues}


def _draws_signs(name: str, value: object) -> bool:
    """Whether it has a place for each edge in one direction. No grid has an odd side."""
    rows = [each if isinstance(each, str) else items_of(each) for each in items_of(value)]
    marks = list(map(mark_of, islice(chain.from_iterable(rows), MAX_SIDE**2)))
    if len(marks) < MIN_SIDE * (MIN_SIDE - 1) or not (drawn := set(marks) - NO_SIGN):
        return False
    is_table, are_signs = min(len(rows), len(rows[0])) >= MIN_SIDE - 1, all(map(sign_of, drawn))
    if name.lower() in _DIRECTIONS:
        return are_signs or (is_table and len(drawn) <= 2)
    return are_signs and is_table and bool(len(rows) % 2 or len(rows[0]) % 2)


def _unquoted(value: object) -> object:
    """A list that a table's cell holds as text."""
    try:
        return json.loads(value) if isinstance(value, str) and value[0] in "[{" else value
    except (ValueError, RecursionError):
        return value


def _holds_cells(value: object) -> bool:
    """False for a remark, a count or a few settings that only have the name of a list of signs."""
    if isinstance(value, dict) and not any(re.search("[0-9]", str(key)) for key in value):
        return any(
            isinstance(each, list | tuple | dict) and _holds_cells(each) for each in value.values()
        )
    parts = parts_of(value)
    if isinstance(value, str):
        is_pair = parts.has_neighbours() or LETTERED_SIGN.match(value)
        return len(parts.numbers) > 1 and bool(parts.signs or is_pair)
    items = items_of(value)[:_ITEMS_TO_TELL]
    is_prose = all(isinstance(item, str) and len(parts_of(item).words) > 2 for item in items)
    return not is_prose and (len(parts.numbers) > 1 or bool(parts.signs))


def _ties(value: object, depth: int = 0) -> bool:
    """Whether some item of a list, or of a list in a record, holds two cells or an `=`."""
    if isinstance(value, dict) and depth < 3:
        inner = [each for each in islice(value.values(), MAX_SIDE) if isinstance(each, list | dict)]
        if any(_ties(each, depth + 1) for each in inner):
            return True
    items = [None if _is_note(item) else item for item in items_of(value)[:_ITEMS_TO_TELL]]
    if any(isinstance(item, str) and LETTERED_SIGN.match(item) for item in items):
        return True
    parts = [parts_of(item) for item in items]
    signed = [each for each in parts if SAME in each.signs and len(each.words) < 2]
    if any(len(each.numbers) > 1 for each in signed) or (signed and "'='" in str(items)):
        return True
    is_grid = all(set(each.numbers) <= {-1, 0, 1, 2} and not each.signs for each in parts)
    is_grid = is_grid and len(items) >= MIN_SIDE
    is_grid = is_grid and all(isinstance(item, list) and _is_flat(item) for item in items)
    pairs = [len(each.numbers) in (4, 5) and each.has_neighbours() for each in parts]
    return (bool(pairs) and all(pairs) and not is_grid) or any(map(_lists_cells, items))


def _is_note(item: object) -> bool:
    """Whether an item is text that holds no sign, such as the tag `size = 6x6`."""
    if not isinstance(item, str) or item == SAME or LETTERED_SIGN.match(item):
        return False
    parts = parts_of(item)
    return is_remark(item) or (len(parts.numbers) < 4 and not signs_in(item))


def _is_flat(item: object) -> bool:
    return not any(isinstance(each, list | tuple | dict) for each in items_of(item))


def _lists_cells(item: object) -> bool:
    """Whether an item holds two or more cells, as pairs of numbers or by names such as A1."""
    members = list(item.values()) if isinstance(item, dict) else items_of(item)
    members = members[:_ITEMS_TO_TELL]
    inner = [each for member in members if isinstance(member, list) for each in member[:4]]
    return sum(map(_is_cell, members)) > 1 or sum(map(_is_cell, inner)) > 1


def _is_cell(value: object) -> bool:
    if isinstance(value, str):
        return bool(_LETTERED_CELL.fullmatch(value) or re.fullmatch("r[0-9]+c[0-9]+", value))
    numbers = list(value.values()) if isinstance(value, dict) else value
    is_pair = isinstance(numbers, list | tuple) and len(numbers) == 2
    return is_pair and all(type(n) is int and 0 <= n <= MAX_SIDE for n in items_of(numbers))
