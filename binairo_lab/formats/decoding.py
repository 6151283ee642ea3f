"""From bytes to lines of text, as they arrive, and never more of them than the limit."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from binairo_lab.core.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAX_BYTES = 100_000_000

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"<svg": "a picture",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an old or locked Office file",
}
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_RARE_LINE_END = re.compile("[\v\f\x85\u2028\u2029]")


class TooLarge(InputError):
    """Input past the limit, which ends the reading of it."""


def too_large(what: str = "the file") -> TooLarge:
    return TooLarge(f"{what} is over the limit of {MAX_BYTES // 10**6} MB. Split it in parts.")


class _Limited(io.RawIOBase):
    """Hands on a stream's bytes as soon as there are any, and refuses to pass the limit."""

    def __init__(self, stream: io.BufferedIOBase, what: str) -> None:
        self._stream = stream
        self._what = what
        self._count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._stream.read1(len(view))
        while not self._count and 0 < len(data) < 4 and (more := self._stream.read1(4)):
            data += more  # the first bytes tell the format, however slowly a pipe brings them
        self._count += len(data)
        if self._count > MAX_BYTES:
            raise too_large(self._what)
        view[: len(data)] = data
        return len(data)


def limited(stream: io.BufferedIOBase, what: str = "the input") -> io.BufferedReader:
    """A stream that can be peeked into, and that raises InputError past the limit."""
    return io.BufferedReader(_Limited(stream, what), buffer_size=1 << 16)


def decoded_lines(stream: io.BufferedReader) -> Iterator[str]:
    """The lines of a stream, in whichever encoding and with whichever line ends it has."""
    encoding = _encoding(stream.peek()[:1024])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    with io.TextIOWrapper(stream, encoding, errors) as text:
        for line in text:
            if not line.isascii() and _UNDECODED.search(line):
                line = line.encode("utf-8", errors).decode("cp1252", "replace")
            yield from _parted(line.removesuffix("\n"))


def text_lines(text: str) -> Iterator[str]:
    """The lines of a string."""
    if len(text) > MAX_BYTES:
        raise too_large("the text")
    for line in re.finditer(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)", text):
        yield from _parted(line[1])


def _parted(line: str) -> list[str]:
    """A line, parted at the rarer line ends unless they may stand inside a field."""
    line = line.removeprefix("\ufeff")
    if line.isprintable() or '"' in line or "," in line:
        return [line]
    return _RARE_LINE_END.split(line, maxsplit=10_000)


def _encoding(head: bytes) -> str:
    for start, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(start):
            return encoding
    for encoding, text, padding in ("utf-16-le", 0, 1), ("utf-16-be", 1, 0):
        if len(head) > 8 and all(head[text::2]) and not any(head[padding::2]):
            return encoding
    kind = next((kind for start, kind in _NOT_TEXT.items() if head.startswith(start)), None)
    if kind or len(_CONTROL_BYTE.findall(head)) > 2 + len(head) // 25:
        raise InputError(
            f"this is {kind or 'binary data'}, which cannot be read. "
            "Save the puzzle as plain text, CSV, JSON or .xlsx."
        )
    return "utf-8"
