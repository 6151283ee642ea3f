"""One line by itself, as text: what a technique settles in it, and its fillings."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from binairo_lab.core.rules import LineRule
from binairo_lab.kernel import fillings
from binairo_lab.kernel.board import CLASH, both, empty_places, swapped
from binairo_lab.kernel.memory import Ints
from binairo_lab.kernel.packing import line_text, pack_line, places, symbols_in
from binairo_lab.kernel.table import BITS, find


def settled(
    technique: str, rule: LineRule, text: str, twins: Iterable[str] = ()
) -> dict[int, int] | None:
    """The symbol at each place that a technique settles. None if it sees that there is no filling.

    `twins` are finished lines that this one may not copy.
    """
    found = find(BITS[technique], *_packed(rule, text, twins))
    return None if found == CLASH else symbols_in(rule.length, found)


def demanded(technique: str, rule: LineRule, text: str) -> list[tuple[int, int]]:
    """Each place and symbol that an easy technique asks for. In `00.11` it asks for both."""
    found = find(BITS[technique], *_packed(rule, text, ()))
    return sorted((bit % rule.length, bit // rule.length) for bit in places(found))


def grounds(
    technique: str, rule: LineRule, text: str, wanted: Mapping[int, int]
) -> tuple[dict[int, int], list[int], list[int]]:
    """What an easy technique cannot do without to settle the `wanted` symbol at some places.

    Returns all that it then settles, and the places of the symbols and of the signs that it needs.
    """
    length, line, signs, _ = _packed(rule, text, ())
    goal = sum([1 << at + symbol * length for at, symbol in wanted.items()])
    near = both(length, (8 << max(wanted)) - (1 << max(min(wanted) - 2, 0)) & (1 << length) - 1)
    if find(BITS[technique], length, line & near, signs, []) & goal == goal:
        line &= near  # most uses need only these cells, and so come again and again
    return _grounds(BITS[technique], length, line, signs, goal)


def count_fillings(rule: LineRule, text: str, twins: Iterable[str] = ()) -> int:
    return fillings.count_fillings(*_packed(rule, text, twins))


def each_filling(rule: LineRule, text: str, twins: Iterable[str] = ()) -> Iterator[str]:
    """The fillings, in the order of their text."""
    length, line, signs, banned = _packed(rule, text, twins)
    untried = [line]
    while untried:
        line = untried.pop()
        if not (possible := fillings.supports(length, line, signs)):
            continue
        line = possible & ~swapped(length, possible)
        if empty := empty_places(length, line):
            untried += [line | (empty & -empty) << length, line | empty & -empty]
        elif line not in banned:
            yield line_text(length, line)


@lru_cache(maxsize=1 << 13)
def _grounds(
    technique: int, length: int, line: int, signs: int, goal: int
) -> tuple[dict[int, int], list[int], list[int]]:
    """Take away each symbol that can be spared, the farthest from the goal first, and each sign."""
    wanted = list(symbols_in(length, goal))
    middle, filled = wanted[0] + wanted[-1], symbols_in(length, line)
    for at in sorted(filled, key=lambda at: (-abs(2 * at - middle), -at)):
        if (
            find(technique, length, fewer := line & ~both(length, 1 << at), signs, []) & goal
            == goal
        ):
            line = fewer
    for bit in places(signs):
        if find(technique, length, line, signs ^ 1 << bit, []) & goal == goal:
            signs ^= 1 << bit
    found = symbols_in(length, find(technique, length, line, signs, []))
    return found, list(symbols_in(length, line)), list(symbols_in(length, signs))


def _packed(rule: LineRule, text: str, twins: Iterable[str]) -> tuple[int, int, int, Ints]:
    line, signs = _pack_line(text), 0
    if rule.same or rule.differ:
        signs = sum(1 << at for at in rule.same) | sum(1 << rule.length + at for at in rule.differ)
    within_reach = [twin for twin in map(_pack_line, dict.fromkeys(twins)) if twin & line == line]
    return rule.length, line, signs, within_reach


_pack_line = lru_cache(maxsize=1 << 10)(pack_line)
