"""Signs that are listed below a grid's rows, such as `r1c2=r1c3` or `0 1 x 1 1`."""

import re
from typing import NamedTuple

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.sizes import MIN_SIDE
from binairo_lab.formats.lines import LineKind, Lines, TextLine
from binairo_lab.formats.signs.clue_lists import (
    DATE_OR_TIME,
    LETTERED_SIGN,
    MOST_CLUES,
    ListedClue,
    is_remark,
    is_tying_name,
    names_neighbours,
    parts_of,
    sign_named,
    signs_in,
    without_settings,
)

_MAY_TIE = re.compile(r"[0-9][^0-9].*[0-9]")
_ASSIGNMENT = re.compile(r"^(\s*[a-z_]{2,})\s*=", re.IGNORECASE)
_SIZE_OR_ROW = re.compile(r"^[^,]*[0-9]x[0-9]|[.|_?]")
_HEADING = re.compile(r"(?!.*===)[^0-9]*[a-zA-Z=][^0-9]*")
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
        ties = at > earliest and _ties_cells(line, heading, x_is_empty)
        is_headed = sign_named(heading) or _heads_signs(heading)
        if ties and (listed or is_headed or not _is_title(line, lines[at])):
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


def starts_sign_lines(lines: Lines) -> bool:
    """Whether the next line seems to list a sign."""
    return _ties_cells(lines[0]) and not _is_title(lines[0], lines[1])


def _is_title(line: TextLine, below: TextLine) -> bool:
    """Whether it is one remark alone, such as `Week 1 2 1 3`, and not the start of a list."""
    return is_remark(_words(line)) and not (_is_headed_list(line) or _ties_cells(below))


def _ties_cells(line: TextLine, heading: str = "", x_is_empty: bool = False) -> bool:
    """Whether a line names two cells and a sign, or what may be one."""
    if line.kind is LineKind.COMMENT or not _MAY_TIE.search(line.text):
        return False
    if _LATTICE_ROW.fullmatch(line.text) or line.raw.startswith(("{", "[[")):
        return False
    if line.kind is LineKind.ROW:
        return not x_is_empty and _is_sign_like_a_row(line.text, heading)
    parts = parts_of(_words(line))
    if len(parts.numbers) % 4 == 0 and len(parts.words) <= 1:
        is_sign = len(parts.numbers) == 4 * len(parts.signs) > 0
        is_sign = is_sign and not parts.words and not _SIZE_OR_ROW.search(line.text)
        has_word = sign_named(heading) or (parts.words and not DATE_OR_TIME.search(line.text))
        if is_sign or (parts.has_neighbours() and (parts.signs or has_word)):
            return True
    if LETTERED_SIGN.match(line.text) or _is_stepped(line) or _is_headed_list(line):
        return True
    parts = parts_of(text := without_settings(_words(line)))
    is_pair_and_word = len(parts.numbers) == 2 and sum(len(word) > 1 for word in parts.words) == 1
    if names_neighbours(text) and (parts.signs or is_pair_and_word):
        return True
    return bool(parts.signs) and _heads_signs(heading)


def _heads_signs(heading: str) -> bool:
    """Whether it is one word such as `Signs:`, and no sentence that happens to hold it."""
    return len(heading.split()) == 1 and is_tying_name(heading)


def _is_headed_list(line: TextLine) -> bool:
    """Whether it starts with such a word, and goes on to what may be signs."""
    heading, _, rest = without_settings(_words(line)).partition(":")
    if not _heads_signs(heading):
        return False
    parts = parts_of(rest)
    return (len(parts.numbers) >= 4 and bool(parts.signs)) or names_neighbours(rest)


def _is_sign_like_a_row(text: str, heading: str) -> bool:
    """Whether marks such as `0 1 x 1 1` are two neighbours, with a sign or under its heading."""
    if not re.search(r"[\s,;]", text) or re.search("[._?]", text):
        return False
    parts = parts_of(text)
    is_pair = len(parts.numbers) == 4 and parts.has_neighbours() and not parts.words
    return is_pair and (len(parts.signs) == 1 if parts.signs else bool(sign_named(heading)))


def _is_stepped(line: TextLine) -> bool:
    """Whether it is a cell, a direction and a sign. `Top 6x8` is a title."""
    return any(clue.step for clue in signs_in(without_settings(_words(line))) or ())


def _is_a_slip(line: TextLine) -> bool:
    """Whether a line beside listed signs has a sign and numbers too."""
    parts = parts_of(_words(line))
    is_sign = len(parts.signs) == 1 and len(parts.numbers) > 1 and len(parts.words) < 2
    return is_sign and line.kind is not LineKind.COMMENT and not line.numbers


def _words(line: TextLine) -> str:
    """The line's text, in which the `=` of `opposites = ...` is no sign."""
    return _ASSIGNMENT.sub(r"\1:", line.text)
