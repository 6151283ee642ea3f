"""From marks to a Grid: which mark is 0, which is 1 and which is the empty cell."""

from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import EMPTY, grid_under
from binairo_lab.core.places import cell_name
from binairo_lab.core.rules import Rules
from binairo_lab.core.sizes import Size, check_size
from binairo_lab.formats.ambiguity import Interpretation, choose
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.marks import COLOURS, EMPTY_MARKS, MARKS
from binairo_lab.formats.options import Options


class Alphabet(NamedTuple):
    """The marks of 0 and 1, and a mark for the empty cell besides those that always mean it."""

    zero: str
    one: str
    empty: str = EMPTY

    def spell(self, marks: Sequence[str]) -> str:
        symbols = {self.zero: "0", self.one: "1"}
        return "".join([symbols.get(mark, EMPTY) for mark in marks])

    def __str__(self) -> str:
        empty = "" if self.empty == EMPTY else f" and {self.empty} as the empty cell"
        return f"with {self.zero} and {self.one} as the symbols{empty}"


_PAIRS = [Alphabet(*pair) for pair in ("01", "ox", "wb", "sm", "o●", "12", "0x")]
_WITH_OWN_EMPTY = [Alphabet(*"01x"), Alphabet(*"012"), Alphabet(*"120")]
_COLOUR_PAIRS = [Alphabet(light, dark) for light in "wry🟥🟨⬜" for dark in "b🟦⬛"] + [
    Alphabet(*pair) for pair in ("🟨m", "🟥●", "🟨●", "o🟦", "s🟦")
]
"""Red, yellow and white come before blue and black. Yellow may also stand for the sun."""


def alphabets_for(marks: Set[str], empty: str | None) -> list[Alphabet]:
    """The alphabets that hold all of some marks: none, one, or two that read them differently."""
    used = marks - EMPTY_MARKS
    if used <= {"0", "1"} and (empty != "0" or EMPTY in marks):
        return _PAIRS[:1]
    if empty is not None:
        pairs = [pair for pair in _PAIRS if empty not in pair[:2] and used <= {*pair, empty}]
        return pairs[:1] or ([_PAIRS[0]] if used <= {empty} else [])
    found = [pair for pair in _PAIRS if used <= {*pair}][:1]
    if used == marks:
        found += [each for each in _WITH_OWN_EMPTY if used <= {*each}]
    elif used & {"0", "1"} and used <= {*"01x"}:
        found.append(_WITH_OWN_EMPTY[0])
    return found[:2]


def alphabet_by_counts(counts: Counter[str], empty: str | None) -> Alphabet | None:
    """Two symbols of a known order, where the commonest mark may be the empty cell."""
    used = Counter({mark: n for mark, n in counts.items() if mark not in {*EMPTY_MARKS, empty}})
    if len(used) < len(counts) or empty is not None:
        pair = _pair_of(set(used) - {empty})
        return pair and pair._replace(empty=empty or EMPTY)
    if not 2 <= len(used) <= 3:
        return None
    (commonest, most), *symbols = used.most_common()
    is_sparse = most >= counts.total() * (0.6 if len(symbols) == 2 else 0.75)
    if len(symbols) == 1 and not is_sparse:
        return _pair_of(set(used))
    # A full grid with one slip has three marks too: its two symbols, and a rare one.
    is_slip = _pair_of({commonest, symbols[0][0]}) and 4 * symbols[-1][1] < symbols[0][1]
    if commonest == "1" or len(commonest) > 2 or (is_slip and not is_sparse):
        return None
    pair = _pair_of({mark for mark, _ in symbols})
    return pair._replace(empty=commonest) if pair and commonest not in pair[:2] else None


def _pair_of(marks: Set[str]) -> Alphabet | None:
    if marks in ({"0", "x"}, {"r"}, {"y"}):
        return None  # more likely a slip than symbols
    return next((pair for pair in _PAIRS + _COLOUR_PAIRS if marks <= {*pair[:2]}), None)


def entry_of(
    marks: Sequence[str], size: Size, options: Options, lines: Sequence[int | None] = ()
) -> Entry:
    """The puzzle that some marks spell, in reading order. `lines` says where each row stood."""
    alphabets = alphabets_for(set(marks), options.empty)
    if not alphabets and (counted := alphabet_by_counts(Counter(marks), options.empty)):
        alphabets = [counted]
    if not alphabets:
        raise _stray_mark(marks, size[1], options, lines)
    check_size(*size)
    options.check(*size)
    rules = Rules(*size, options.distinct, options.signs)
    grids = [grid_under(rules, each.spell(marks)) for each in alphabets]
    if len(grids) == 1:
        return Entry(grids[0], marks=alphabets[0][:2])
    readings = [
        Interpretation([grid], str(alphabet), f"--empty {alphabet.empty}")
        for grid, alphabet in zip(grids, alphabets, strict=True)
    ]
    reading, note = choose(*readings)
    return Entry(reading.grids[0], note=note, marks=alphabets[readings.index(reading)][:2])


def _stray_mark(
    marks: Sequence[str], cols: int, options: Options, lines: Sequence[int | None]
) -> InputError:
    """The error for the first mark outside the alphabet that holds the most of them."""
    counts = Counter(marks)
    usual = Counter(dict(counts.most_common(3)))
    counted = None if alphabets_for(set(usual), None) else alphabet_by_counts(usual, options.empty)
    empties = EMPTY_MARKS | {options.empty, counted and counted.empty}
    usable = _PAIRS + (_WITH_OWN_EMPTY[:1] if empties & counts.keys() else _WITH_OWN_EMPTY)
    usable = [each for each in usable if options.empty is None or each in _PAIRS]
    best = counted or max(usable, key=lambda each: sum(counts[mark] for mark in {*each} - empties))
    strays = (at for at, mark in enumerate(marks) if mark not in empties and mark not in best)
    at = next(strays, 0)
    row, col = divmod(at, cols)
    if marks[at] in MARKS or (counted and marks[at] in COLOURS):
        fault = f"which does not go with {best.zero} and {best.one}, the symbols of this grid."
    elif len(others := counts.keys() - empties) == 2 and min(map(counts.__getitem__, others)) > 1:
        fault = "which is no symbol of a known order. Write 0 and 1, or say what --empty is."
    else:
        fault = "which is no symbol. If it marks an empty cell, say so with --empty."
    reason = f"{cell_name((row, col))} holds {quoted(marks[at])}, {fault}"
    return InputError(reason, line=lines[row] if lines else None)
