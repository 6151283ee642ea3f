"""JSON, and nested lists as Python, NumPy and Essence write them, with their line numbers.

One forgiving parser reads them all: either kind of quote, any kind of bracket, comments, and commas
that are missing or left over. It hands on the puzzles of a long list one at a time.
"""

import json
import re
from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.sizes import MAX_SIDE, MIN_SIDE
from binairo_lab.formats.decoding import TooLarge
from binairo_lab.formats.lines import Lines, TextLine, literal_start
from binairo_lab.formats.marks import mark_of

MAX_DEPTH = 32
MAX_VALUES = 2_000_000
"""In one record or grid. A list of them may be as long as the file."""

_TOO_MANY = f"this holds over {MAX_VALUES:,} values. Give each puzzle a record of its own."
_QUOTED = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_TOKEN = re.compile(
    r"""(?P<skip>\s{9,}+|//.*|[#$].*|;\s{0,9}int\s?\([^)]{0,40}\)|[a-zA-Z][\w.]{0,40}\((?=\s*\[))
      | (?P<row>\[(?:(?:[0-2]|None|null),\ ?){3,39}(?:[0-2]|None|null)\])
      | (?P<open>[\[({]) | (?P<close>[\])}]) | (?P<comma>[,;]) | (?P<colon>:)
      | (?P<text>"[^"\\]*+(?:\\.[^"\\]*+)*+"|'[^']*+')
      | (?P<word>[^\s\[\](){},;:"']++) | (?P<stray>["'])""",
    re.VERBOSE,
)
_COLON = object()  # stands for a colon among the items of a record
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "nan": None}
_JSON_SPELLINGS = {"None": "null", "True": "true", "False": "false", "(": "[", ")": "]"}
_LAST_COMMA = re.compile(r"(?<=[\w\]}\0]), ?(?=[\]}])")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]+(?:[eE][-+]?[0-9]+)?)?")


class Value(NamedTuple):
    """A record, a list or a text that should hold puzzles, and the line where it starts."""

    value: object
    line: int


class _Token(NamedTuple):
    kind: str
    text: str
    line: int
    value: object = None  # of a record or a row that was read whole, for speed


def read_literal(lines: Lines) -> Iterator[Value | InputError]:
    """The values of the literal that starts on the next line, moving past it."""
    first = lines[0]
    text = _as_json(first.raw[literal_start(first.raw) or 0 :])
    quick = not _is_over_limit(text) and _strict_json(text)
    if quick and not text[quick[1] :].strip():
        lines.skip()
        yield Value(quick[0], first.number)
    elif first.raw.rfind("{") == 0 and _is_over_limit(first.raw):
        lines.skip()
        yield InputError(_TOO_MANY, line=first.number)
    else:
        yield from _Parser(lines).values()


def _as_json(text: str) -> str:
    """A Python literal in JSON's spelling, unless it has double quotes or escapes."""
    if '"' in text or "\\" in text or "\0" in text:
        return text
    parts = text.split("'")
    unquoted = "\0".join(parts[::2])
    for python, spelling in _JSON_SPELLINGS.items():
        unquoted = unquoted.replace(python, spelling)
    parts[::2] = _LAST_COMMA.sub("", unquoted).split("\0")
    return '"'.join(parts)


def _strict_json(text: str) -> tuple[object, int] | None:
    """The value that some text starts with, and its end, if it is strict JSON within the limit.

    This is many times as fast as the forgiving parser, which reads the rest or says what is wrong.
    """
    try:
        return _DECODER.raw_decode(text)
    except (ValueError, RecursionError):
        return None


def _is_over_limit(text: str) -> bool:
    return text.count(",") >= MAX_VALUES and _QUOTED.sub("", text).count(",") >= MAX_VALUES


def _record(pairs: list[tuple[str, object]]) -> dict[str, object]:
    record = dict(pairs)
    if len(record) < len(pairs) and [key for key, _ in pairs].count("puzzle") > 1:
        raise InputError("this record has two puzzle fields.")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_record)


class _Parser:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._start = lines[0].number
        self._depth = 0
        self._count = 0
        self._tokens = self._tokenize()

    def values(self) -> Iterator[Value | InputError]:
        try:
            yield from _rows_together(self._all_outermost())
        except InputError as error:
            if isinstance(error, TooLarge):
                raise
            yield InputError(error.reason, line=error.line or self._start)
            self._skip_the_rest()

    def _all_outermost(self) -> Iterator[Value]:
        for token in self._tokens:
            if token.kind == "whole":
                self._count = 0
                yield Value(token.value, token.line)
            elif token.kind == "open":
                yield from self._outermost(token)
            elif token.kind == "stray":
                break  # the rest of the line is words

    def _tokenize(self) -> Iterator[_Token]:
        """Tokens up to the end of the line that closes the last bracket."""
        line = self._lines[0]
        at = literal_start(line.raw) or 0
        opening = re.match(r"\{|\[[\[{]+", line.raw[:MAX_DEPTH])
        while True:
            self._lines.skip()
            for token in _TOKEN.finditer(line.raw, at):
                opens_record = token[0] == "{" and self._depth < 2
                if opens_record and (record := self._pretty(line, token.end())):
                    yield record
                elif token.lastgroup == "row":
                    row = json.loads(token[0].replace("None", "null"))
                    self._count += len(row)
                    yield _Token("whole", "", line.number, row)
                elif token.lastgroup != "skip":
                    yield _Token(token.lastgroup or "", token[0], line.number)
            if not self._depth:
                return
            line, at = self._lines[0], 0
            # In JSON Lines, a record that was cut short must not swallow the next one.
            if line.is_end or (opening and line.raw.startswith(opening[0])):
                raise InputError("a bracket that opens here is never closed.", line=self._start)

    def _pretty(self, line: TextLine, at: int) -> _Token | None:
        """The record whose `{` ends a line, if the indented lines below it are strict JSON."""
        if at < len(line.raw):
            return None
        margin = line.raw[: len(line.raw) - len(line.raw.lstrip())]
        *inner, last = self._lines.texts_up_to(margin + " ", margin + "\t", most=MAX_VALUES)
        text = "\n".join(["{", *inner, "}"])
        quick = last.strip() in ("}", "},") and not _is_over_limit(text) and _strict_json(text)
        if not quick or quick[1] < len(text):
            return None
        self._lines.skip(len(inner) + 1)
        return _Token("whole", "", line.number, quick[0])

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
            raise InputError(_TOO_MANY)
        if token.kind == "whole":
            return token.value
        if token.kind == "open":
            items = [item.value for item in self._items(token)]
            return _as_record(items, token.line) if _COLON in items else items
        if token.kind in ("close", "stray"):
            raise InputError(f"{quoted(token.text)} has no match.", line=token.line)
        return _scalar(token)


def _rows_together(values: Iterator[Value]) -> Iterator[Value]:
    """Lists of cells side by side are the rows of a grid that lacks its outer brackets."""
    for are_rows, group in groupby(values, key=lambda each: _is_row(each.value)):
        rows = list(islice(group, MAX_SIDE + 1)) if are_rows else []
        if MIN_SIDE <= len(rows) <= MAX_SIDE:
            yield Value([row.value for row in rows], rows[0].line)
        else:
            yield from chain(rows, group)  # noqa: B031 (it goes on where the rows ended)


def _is_row(value: object) -> bool:
    cells = value if isinstance(value, list) else []
    return 0 < len(cells) <= MAX_SIDE and all(len(mark_of(cell)) < 3 for cell in cells)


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
