"""Records: JSON objects, dicts and rows of a table. Find the puzzle among their fields."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import isqrt
from typing import Any

from binairo_lab.core.errors import InputError, listed, one_or_many, quoted
from binairo_lab.core.grid import without_signs
from binairo_lab.core.sizes import MIN_SIDE, Size, as_size
from binairo_lab.formats.ambiguity import joined_notes
from binairo_lab.formats.columns import PUZZLE_FIELDS, field_key
from binairo_lab.formats.entry import Entry, Outcome, only
from binairo_lab.formats.lines import LONGEST_LINE
from binairo_lab.formats.marks import BLANK, mark_of
from binairo_lab.formats.one_line import solution_options
from binairo_lab.formats.options import Options
from binairo_lab.formats.signs.clue_lists import ListedClue
from binairo_lab.formats.signs.field_shapes import (
    givens_of,
    is_answer,
    not_understood,
    signs_of,
    tying_fields,
)
from binairo_lab.formats.signs.numbering import from_clues, with_signs

Read = Callable[[object, Options], Iterator[Outcome]]
"""Reads the puzzles in a field's value, which may be a record again."""

_MOST_FIELDS = 1000

_SWITCH = {
    **dict.fromkeys(["1", "t", "y", "yes", "on", "wahr", "vrai", "waar", "verdadero"], True),
    **dict.fromkeys(["0", "f", "n", "no", "off", "falsch", "faux", "onwaar", "falso"], False),
}
_SIZE_FIELDS: list[tuple[str, ...]] = [("rows", "cols"), ("rows", "columns"), ("height", "width")]
_SIZE_FIELDS += [(name,) for name in ("size", "grid_size", "gridsize", "board_size", "n")]


def read_record(record: Mapping[Any, object], options: Options, read: Read) -> Iterator[Outcome]:
    """A record with a puzzle in one of its fields, or a wrapper around lists of puzzles.

    Throughout, `ties` are its fields that seem to tie cells together, as a list of signs does.
    """
    names = {field_key(name): name for name in reversed(list(record))}
    keyed = {key: record[name] for key, name in names.items()}
    key = next((key for key in PUZZLE_FIELDS if key in keyed), None)
    puzzle_name = names.get(key or "")
    ties = tying_fields({str(name): record[name] for name in record if name != puzzle_name})
    rest = {field_key(name): record[name] for name in record if str(name) not in ties}
    try:
        options = _options_for(keyed, options)
        if key is None and not (key := _field_by_shape(rest, options, read)):
            yield from _read_unnamed(rest, ties, options, read)
        elif key == "puzzles" and not isinstance(keyed[key], str):
            yield from _read_wrapped([keyed[key]], ties, options, read)
        else:
            taken = (names[key], names.get("distinct"))
            others = {str(name): value for name, value in record.items() if name not in taken}
            others = {name: value for name, value in others.items() if name not in ties}
            entry = _read_puzzle_field(key, rest, ties, options, read)
            yield _with_other_fields(entry, keyed, others, read)
    except InputError as error:
        yield error


def _field_by_shape(record: Mapping[str, object], options: Options, read: Read) -> str | None:
    """The one field that holds just one puzzle, whatever its name."""
    grids = {}
    for key, value in islice(record.items(), _MOST_FIELDS):
        is_text = isinstance(value, str) and len(value) < LONGEST_LINE
        if is_text or isinstance(value, list | tuple):
            found = [] if _is_records(value) else list(islice(read(value, options), 2))
            if len(found) == 1 and isinstance(found[0], Entry):
                grids[key] = found[0].grid
    keys = [key for key in grids if not is_answer(key)]
    unsolved = [key for key in keys if not grids[key].is_full]
    if len(unsolved or keys) > 1:
        raise InputError(
            f"the fields {listed((unsolved or keys)[:3])} each hold a grid. "
            "Name the one to read `puzzle`."
        )
    return next(iter(unsolved or keys), None)


def _is_records(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], Mapping)


def _read_unnamed(
    record: Mapping[str, object], ties: Mapping[str, object], options: Options, read: Read
) -> Iterator[Outcome]:
    """A record in which no field is one grid: it lists its cells, or wraps other puzzles."""
    lists = [value for value in record.values() if isinstance(value, list | dict) and value]
    if givens := givens_of(record):
        entry = _read_listed(givens, ties, options)
        others = {key: value for key, value in record.items() if key not in (*givens, "distinct")}
        yield _with_other_fields(entry, record, others, read)
    elif len(lists) == 1:
        yield from _read_wrapped(lists, ties, options, read)
    elif holders := [each for each in lists if _holds_a_puzzle(each, options, read)]:
        nested = all(isinstance(each, dict) or _is_records(each) for each in lists)
        wrapped = lists if nested and len(holders) > 1 else holders
        yield from _read_wrapped(wrapped, ties, options, read)
    elif isinstance(record.get("error"), str):
        yield InputError(f"this record holds an error in place of a puzzle: {record['error']}")
    else:
        yield InputError("this record has no puzzle field.")


def _holds_a_puzzle(value: object, options: Options, read: Read) -> bool:
    return any(isinstance(each, Entry) for each in islice(read(value, options), 2))


def _read_wrapped(
    values: Sequence[object], ties: Mapping[str, object], options: Options, read: Read
) -> Iterator[Outcome]:
    if ties and len(values) == 1 and isinstance(values[0], dict):
        yield from read({**values[0], **ties}, options)
    elif ties:
        yield not_understood(next(iter(ties)))
    else:
        for value in values:
            yield from read(value, options)


def _read_puzzle_field(
    key: str, record: Mapping[str, object], ties: Mapping[str, object], options: Options, read: Read
) -> Entry:
    """The puzzle in one field, with the signs that others list."""
    puzzle = record[key]
    try:
        entry = None if _is_missing(puzzle) else only(read(puzzle, options))
    except InputError:
        has_size = options.size or options.hint or _is_records(puzzle)
        if has_size and (givens := givens_of({key: puzzle})):
            return _read_listed(givens, ties, options)
        raise
    if entry is None:
        raise InputError("the puzzle field is empty.")
    if ties and (signs := signs_of(ties, (entry.grid.rows, entry.grid.cols))):
        if not entry.grid.signs:
            entry = only(read(puzzle, options.for_signs())) or entry
        return with_signs(entry, signs)
    return entry


def _read_listed(
    givens: Mapping[str, list[ListedClue]], ties: Mapping[str, object], options: Options
) -> Entry:
    """The puzzle of a record that lists its cells: in one field, or in one for each symbol."""
    cells = [clue for clues in givens.values() for clue in clues]
    if len(givens) > 1 and any(len({clue.mark for clue in each}) > 1 for each in givens.values()):
        raise InputError(f"the fields {listed(givens)} each list cells. Keep one of them.")
    side = isqrt(len(cells))
    is_whole = side**2 == len(cells) and len({clue.numbers[0] for clue in cells}) == side
    is_whole = is_whole and len({clue.numbers[1] for clue in cells}) == side >= MIN_SIDE
    size = options.hint or options.size or ((side, side) if is_whole else None)
    if size is None:
        raise InputError("this record lists cells, and not its size. Give that with --size.")
    return from_clues(cells, signs_of(ties, size), size, options)


def _with_other_fields(
    entry: Entry, record: Mapping[str, object], others: Mapping[str, object], read: Read
) -> Entry:
    """An entry with its record's printed answer and other fields, if it agrees on rule 3."""
    if _rule_3_of(record) not in (None, entry.grid.distinct):
        raise InputError("the puzzle and its distinct field disagree on rule 3. Mend one of them.")
    solution, note = entry.solution, entry.note
    if not _is_missing(printed := record.get("solution")):
        try:
            answer = only(read(printed, solution_options(entry.grid)))
            solution = without_signs(answer.grid) if answer else None
        except InputError as error:
            note = joined_notes(note, f"read without its solution: {error.reason}")
    fields = {**entry.fields, **others}
    return Entry(entry.grid, None, None, solution, fields, note, entry.position, entry.marks)


def _is_missing(value: object) -> bool:
    """Whether a field is blank, null or NaN."""
    return mark_of(value) in (BLANK, ".", "-")


def _rule_3_of(record: Mapping[str, object]) -> bool | None:
    """What a record's `distinct` field says, if it has one."""
    value = record.get("distinct")
    if _is_missing(value):
        return None
    if mark_of(value) not in _SWITCH:
        raise InputError(f"distinct must be true or false, not {quoted(mark_of(value))}.")
    return _SWITCH[mark_of(value)]


def _options_for(record: Mapping[str, object], options: Options) -> Options:
    """The options with a record's own rule switch, and its size as a hint."""
    distinct, size = _rule_3_of(record), _size_of(record)
    options = options if distinct is None else options.with_rule_3(distinct)
    return options if size is None else replace(options, hint=size)


def _size_of(record: Mapping[str, object]) -> Size | None:
    for keys in _SIZE_FIELDS:
        if all(key in record for key in keys):
            sides = [side for key in keys for side in one_or_many(record[key])[:3]]
            with suppress(InputError):
                return as_size("x".join(map(mark_of, sides)))
    return None
