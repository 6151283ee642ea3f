"""One line by itself, as text: what a technique settles in it, and its fillings."""

from collections.abc import Iterable, Iterator

from binairo_lab.core.rules import LineRule
from binairo_lab.kernel import fillings
from binairo_lab.kernel.board import CLASH, empty_places
from binairo_lab.kernel.memory import Ints
from binairo_lab.kernel.packing import line_text, pack_line, places, symbols_in
from binairo_lab.kernel.table import as_bits, find


def settled(
    technique: str, rule: LineRule, text: str, twins: Iterable[str] = ()
) -> dict[int, int] | None:
    """The symbol at each place that a technique settles. None if it sees that there is no filling.

    `twins` are finished lines that this one may not copy.
    """
    found = find(as_bits([technique]), *_packed(rule, text, twins))
    return None if found == CLASH else symbols_in(rule.length, found)


def demanded(technique: str, rule: LineRule, text: str) -> list[tuple[int, int]]:
    """Each place and symbol that an easy technique asks for. In `00.11` it asks for both."""
    found = find(as_bits([technique]), *_packed(rule, text, ()))
    return sorted((bit % rule.length, bit // rule.length) for bit in places(found))


def count_fillings(rule: LineRule, text: str, twins: Iterable[str] = ()) -> int:
    return fillings.count_fillings(*_packed(rule, text, twins))


def each_filling(rule: LineRule, text: str, twins: Iterable[str] = ()) -> Iterator[str]:
    """The fillings, in the order of their text."""
    length, line, signs, banned = _packed(rule, text, twins)
    untried = [line]
    while untried:
        line = untried.pop()
        if not fillings.supports(length, line, signs):
            continue
        if empty := empty_places(length, line):
            untried += [line | (empty & -empty) << length, line | empty & -empty]
        elif line not in banned:
            yield line_text(length, line)


def _packed(rule: LineRule, text: str, twins: Iterable[str]) -> tuple[int, int, int, Ints]:
    line = pack_line(text)
    signs = sum(1 << at for at in rule.same) | sum(1 << rule.length + at for at in rule.differ)
    within_reach = [twin for twin in map(pack_line, dict.fromkeys(twins)) if twin & line == line]
    return rule.length, line, signs, within_reach
