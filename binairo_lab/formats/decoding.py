"""From bytes to lines of text, as they arrive, and never more of them than the limit."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from binairo_lab.core.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAX_BYTES = 100_000_000
_CHUNK = 1 << 16

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"GIF8": "a GIF picture",
    b"<svg": "an SVG picture",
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
    return io.BufferedReader(_Limited(stream, what), buffer_size=_CHUNK)


def decoded_lines(stream: io.BufferedReader) -> Iterator[str]:
    """The lines of a stream, in whichever encoding and with whichever line ends it has."""
    encoding = _encoding(stream.peek()[:1024])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    chunks = codecs.iterdecode(iter(stream.read1, b""), encoding, errors)
    return chain.from_iterable(_batches(chunks, _mended))


def text_lines(text: str) -> Iterator[str]:
    """The lines of a string."""
    if len(text) > MAX_BYTES:
        raise too_large("the text")
    chunks = (text[at : at + _CHUNK] for at in range(0, len(text), _CHUNK))
    return chain.from_iterable(_batches(chunks, str))


def _batches(chunks: Iterable[str], mend: Callable[[str], str]) -> Iterator[list[str]]:
    """The lines that each chunk of text finishes. Plain ones are not looked at one by one."""
    unfinished: list[str] = []
    for chunk in chain(_with_one_line_end(chunks), [None]):
        if chunk is None:
            text = "".join(unfinished)
            if not text:
                return
        else:
            head, end, tail = chunk.rpartition("\n")
            if not end:
                unfinished.append(tail)
                continue
            text, unfinished = "".join([*unfinished, head]), [tail]
        if text.isascii() and "\v" not in text and "\f" not in text:
            yield text.split("\n")
        else:
            yield [part for line in text.split("\n") for part in _parted(mend(line))]


def _with_one_line_end(chunks: Iterable[str]) -> Iterator[str]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(line_ends.decode, chunks)
    yield line_ends.decode("", final=True)


def _mended(line: str) -> str:
    """A line that is not UTF-8, as Windows-1252."""
    if line.isascii() or not _UNDECODED.search(line):
        return line
    return line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")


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
            "Save the puzzle as plain text, CSV, JSON or .xlsx, or a picture of it as PNG."
        )
    return "utf-8"
