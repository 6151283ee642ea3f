"""Signs that are listed below a grid's rows, such as `r1c2=r1c3` or `0 1 x 1 1`."""

import re
from typing import NamedTuple

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.sizes import MIN_SIDE
from binairo_lab.formats.clue_lists import MOST_CLUES, ListedClue, parts_of, sign_named, signs_in
from binairo_lab.formats.lines import LineKind, Lines, TextLine

_MAY_TIE = re.compile(r"[0-9][^0-9].*[0-9]")
_LETTERED = re.compile(r"\s*[a-z][0-9]{1,2}\s*(?:[=x≠]|!=)\s*[a-z][0-9]{1,2}\b", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"^(\s*[a-z_]{2,})\s*=", re.IGNORECASE)
_TITLE = re.compile("[0-9][:./][0-9]")  # a time or a date
_SIZE_OR_ROW = re.compile(r"^[^,]*[0-9]x[0-9]|[.|_?]")
_HEADING = re.compile(r"[^0-9]*[a-zA-Z=][^0-9]*")
_LATTICE_ROW = re.compile(r"(?=.*[=x])\s*[^=x\s](?:[ =x|][^=x\s])+\s*")
_NO_LIST = (LineKind.END, LineKind.PUZZLE, LineKind.TOO_LONG)
_LONGEST_GAP = 3


class SignLines(NamedTuple):
    """Where a list starts and ends among the lines to come, and each line with its heading."""

    start: int
    end: int
    listed: list[tuple[TextLine, str]]

    def clues(self) -> list[ListedClue]:
        clues = []
        for line, heading in self.listed:
            found = signs_in(_words(line), sign_named(heading))
            if not found or any(len(clue.numbers) < 4 and not clue.step for clue in found):
                raise InputError(
                    f"{quoted(line.text.strip())} seems to tie cells together, and is not "
                    "understood. A sign looks like r1c2=r1c3 or r1c2xr2c2.",
                    line=line.number,
                )
            clues += found
        return clues


def find_sign_lines(lines: Lines, run_end: int) -> SignLines | None:
    """The list at the end of a run of rows, or just below it."""
    above = lines.first(run_end)
    marks = "".join([line.text for line in above[:MIN_SIDE]]).lower()
    x_is_empty = "x" in marks and "o" not in marks
    earliest = 1 if re.fullmatch(r"[^\s,;|]{16,}", lines[0].text) else MIN_SIDE
    listed: list[tuple[TextLine, str]] = []
    passed: list[TextLine] = []
    start = end = 0
    at, heading = min(earliest, run_end), ""
    while len(passed) <= _LONGEST_GAP and at < MOST_CLUES and lines[at].kind not in _NO_LIST:
        line, at = lines[at], at + 1
        if at > earliest and ties_cells(line, heading, x_is_empty):
            listed += [(each, heading) for each in [*filter(_is_a_slip, passed), line]]
            start, end, passed = start or at - 1, at, []
        elif at > run_end or listed:
            if listed and not passed and _is_a_slip(line):
                listed.append((line, heading))
                end = at
            elif line.kind is LineKind.LITERAL or (line.kind is LineKind.ROW and not line.numbers):
                break
            else:
                passed.append(line)
                heading = line.text if _HEADING.fullmatch(line.text) else heading
    return SignLines(start, end, listed) if listed else None


def ties_cells(line: TextLine, heading: str = "", x_is_empty: bool = False) -> bool:
    """Whether a line names two cells and a sign, or what may be one."""
    if line.kind is LineKind.COMMENT or not _MAY_TIE.search(line.text):
        return False
    if _LATTICE_ROW.fullmatch(line.text) or line.raw.startswith(("{", "[[")):
        return False
    if line.kind is LineKind.ROW and (x_is_empty or not re.search(r"[\s,;]", line.text)):
        return False
    parts = parts_of(_words(line))
    if line.kind is LineKind.ROW:
        is_pair = len(parts.numbers) == 4 and parts.has_neighbours() and not parts.words
        return is_pair and len(parts.signs or [*filter(None, [sign_named(heading)])]) == 1
    if len(parts.numbers) % 4 == 0 and len(parts.words) <= 1:
        is_sign = len(parts.numbers) == 4 * len(parts.signs) > 0
        is_sign = is_sign and not parts.words and not _SIZE_OR_ROW.search(line.text)
        has_word = sign_named(heading) or (parts.words and not _TITLE.search(line.text))
        if is_sign or (parts.has_neighbours() and (parts.signs or has_word)):
            return True
    return bool(_LETTERED.match(line.text)) or ("=" in parts.signs and _is_stepped(line))


def _is_stepped(line: TextLine) -> bool:
    return any(clue.step for clue in signs_in(_words(line)) or ())


def _is_a_slip(line: TextLine) -> bool:
    """Whether a line beside listed signs has a sign and numbers too."""
    parts = parts_of(_words(line))
    is_sign = len(parts.signs) == 1 and len(parts.numbers) > 1 and len(parts.words) < 2
    return is_sign and line.kind is not LineKind.COMMENT and not line.numbers


def _words(line: TextLine) -> str:
    """The line's text, in which the `=` of `opposites = ...` is no sign."""
    return _ASSIGNMENT.sub(r"\1:", line.text)
