"""JSON, and nested lists as Python, NumPy and Essence write them, with their line numbers.

One forgiving parser reads them all: either kind of quote, any kind of bracket, comments, and commas
that are missing or left over. It hands on the puzzles of a long list one at a time.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.formats.decoding import TooLarge
from binairo_lab.formats.lines import Lines, literal_start

MAX_DEPTH = 32
MAX_VALUES = 2_000_000
"""In one record or grid. A list of them may be as long as the file."""

_LONGEST_QUICK_LINE = 1_000_000
_TOKEN = re.compile(
    r"""(?P<skip>\s{9,}+|//.*|[#$].*|;\s{0,9}int\s?\([^)]{0,40}\)|[a-zA-Z][\w.]{0,40}\((?=\s*\[))
      | (?P<open>[\[({]) | (?P<close>[\])}]) | (?P<comma>[,;]) | (?P<colon>:)
      | (?P<text>"[^"\\]*+(?:\\.[^"\\]*+)*+"|'[^']*+')
      | (?P<word>[^\s\[\](){},;:"']++) | (?P<stray>["'])""",
    re.VERBOSE,
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "nan": None}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]+(?:[eE][-+]?[0-9]+)?)?")


class Value(NamedTuple):
    """A record, a list or a text that should hold puzzles, and the line where it starts."""

    value: object
    line: int


class _Token(NamedTuple):
    kind: str
    text: str
    line: int


def read_literal(lines: Lines) -> Iterator[Value | InputError]:
    """The values of the literal that starts on the next line, moving past it."""
    first = lines[0]
    if len(first.raw) <= _LONGEST_QUICK_LINE:
        try:
            value = json.loads(first.raw, object_pairs_hook=_record)
        except (ValueError, RecursionError):
            pass  # the forgiving parser reads it, or says what is wrong
        else:
            lines.skip()
            yield Value(value, first.number)
            return
    yield from _Parser(lines).values()


def _record(pairs: list[tuple[str, object]]) -> dict[str, object]:
    record = dict(pairs)
    if len(record) < len(pairs) and [key for key, _ in pairs].count("puzzle") > 1:
        raise InputError("this record has two puzzle fields.")
    return record


class _Parser:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._start = lines[0].number
        self._depth = 0
        self._count = 0
        self._tokens = self._tokenize()

    def values(self) -> Iterator[Value | InputError]:
        try:
            for token in self._tokens:
                if token.kind == "open":
                    yield from self._outermost(token)
                elif token.kind == "stray":
                    break  # the rest of the line is words
        except InputError as error:
            if isinstance(error, TooLarge):
                raise
            yield InputError(error.reason, line=error.line or self._start)
            self._skip_the_rest()

    def _tokenize(self) -> Iterator[_Token]:
        """Tokens up to the end of the line that closes the last bracket."""
        line = self._lines[0]
        at = literal_start(line.raw) or 0
        opening = re.match(r"\{|\[[\[{]+", line.raw[:MAX_DEPTH])
        while True:
            self._lines.skip()
            for token in _TOKEN.finditer(line.raw, at):
                if token.lastgroup != "skip":
                    yield _Token(token.lastgroup or "", token[0], line.number)
            if not self._depth:
                return
            line, at = self._lines[0], 0
            # In JSON Lines, a record that was cut short must not swallow the next one.
            if line.is_end or (opening and line.raw.startswith(opening[0])):
                raise InputError("a bracket that opens here is never closed.", line=self._start)

    def _skip_the_rest(self) -> None:
        """Move past the indented lines of a broken literal, and its closing bracket."""
        while self._lines[0].raw[:1] in (" ", "\t", "]", "}"):
            self._lines.skip()

    def _outermost(self, opener: _Token) -> Iterator[Value]:
        self._count = 0
        if opener.text == "{":
            yield Value(self._value(opener), opener.line)
            return
        kept: list[object] = []
        streamed = False
        for item in self._items(opener):
            streamed = streamed or (not kept and _stands_alone(item.value))
            if streamed:
                self._count = 0
                yield item
            else:
                kept.append(item.value)
        if not streamed:
            yield Value(kept, opener.line)

    def _items(self, opener: _Token) -> Iterator[Value]:
        """What stands between a bracket and its match. A colon is an item too."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InputError(f"the brackets nest over {MAX_DEPTH} deep.", line=opener.line)
        after_comma = True
        for token in self._tokens:
            if token.text == _CLOSERS[opener.text]:
                break
            if token.text != ")" and (token.kind != "comma" or after_comma):
                yield Value(self._value(token), token.line)
            after_comma = token.kind == "comma"
        self._depth -= 1

    def _value(self, token: _Token) -> object:
        self._count += 1
        if self._count > MAX_VALUES:
            raise InputError(
                f"this holds over {MAX_VALUES:,} values. Give each puzzle a record of its own."
            )
        if token.kind == "open":
            items = [item.value for item in self._items(token)]
            return _as_record(items, token.line) if _COLON in items else items
        if token.kind in ("close", "stray"):
            raise InputError(f"{quoted(token.text)} has no match.", line=token.line)
        return _scalar(token)


_COLON = object()


def _as_record(items: list[object], line: int) -> dict[str, object]:
    keys, colons, values = items[::3], items[1::3], items[2::3]
    if len(items) % 3 or set(map(id, colons)) != {id(_COLON)} or _COLON in values:
        raise InputError("this record is not names and values with colons between.", line=line)
    return _record([(str(key), value) for key, value in zip(keys, values, strict=True)])


def _scalar(token: _Token) -> object:
    if token.kind in ("colon", "comma"):
        return _COLON if token.kind == "colon" else None
    if token.kind == "text":
        try:
            return json.loads(token.text, strict=False) if "\\" in token.text else token.text[1:-1]
        except ValueError:
            return token.text[1:-1]
    if number := _NUMBER.fullmatch(token.text):
        return float(token.text) if number[1] else int(token.text)
    return _CONSTANTS.get(token.text.lower(), token.text) if len(token.text) < 6 else token.text


def _stands_alone(item: object) -> bool:
    """Whether an item of a list is a whole puzzle, and cannot be a row."""
    if isinstance(item, list):
        return bool(item) and isinstance(item[0], list | dict)
    return isinstance(item, dict) or (isinstance(item, str) and item.count("/") > 1)
