"""The fields that say how to read a record's puzzle."""

from collections.abc import Mapping
from dataclasses import replace

from binairo_lab.core.errors import InputError, one_or_many, quoted
from binairo_lab.core.sizes import Size, as_size
from binairo_lab.formats.marks import BLANK, mark_of
from binairo_lab.formats.options import Options

_SWITCH = {
    **dict.fromkeys(["1", "t", "y", "yes", "on", "wahr", "vrai", "waar", "verdadero"], True),
    **dict.fromkeys(["0", "f", "n", "no", "off", "falsch", "faux", "onwaar", "falso"], False),
}
_ONE_FIELD = [(name, None) for name in ("size", "grid_size", "gridsize", "board_size", "n")]


def is_missing(value: object) -> bool:
    """Whether a field is blank, null or NaN."""
    return mark_of(value) in (BLANK, ".", "-")


def switch_of(record: Mapping[str, object]) -> bool | None:
    """What a record's `distinct` field says, if it has one."""
    value = record.get("distinct")
    if is_missing(value):
        return None
    if mark_of(value) not in _SWITCH:
        raise InputError(f"distinct must be true or false, not {quoted(mark_of(value))}.")
    return _SWITCH[mark_of(value)]


def options_for(record: Mapping[str, object], options: Options) -> Options:
    """The options with a record's own rule switch, and its size as a hint."""
    distinct, size = switch_of(record), _size_of(record)
    options = options if distinct is None else options.with_rule_3(distinct)
    return options if size is None else replace(options, hint=size)


def _size_of(record: Mapping[str, object]) -> Size | None:
    for rows, cols in ("rows", "cols"), ("rows", "columns"), ("height", "width"), *_ONE_FIELD:
        if rows in record and (cols is None or cols in record):
            sides = [side for key in (rows, cols) if key for side in one_or_many(record[key])[:3]]
            try:
                return as_size("x".join(map(mark_of, sides)))
            except InputError:
                continue
    return None
