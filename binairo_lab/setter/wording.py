"""A diagnosis in sentences."""

from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from binairo_lab.core.breaks import breaks
from binairo_lab.core.errors import listed
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.rules import number_word, too_many_lines
from binairo_lab.core.symbols import other, words_for
from binairo_lab.core.verdicts import VERDICT_WORDS
from binairo_lab.prover.proof import Proof
from binairo_lab.setter.answers import fault_of, same_size
from binairo_lab.setter.found import contradicted
from binairo_lab.solver.labels import LEVELS
from binairo_lab.words.breaks import say_break

if TYPE_CHECKING:
    from binairo_lab.setter.diagnosis import Diagnosis

HEADLINES: dict[str, str] = {
    "none": "No solution",
    "unique": "One solution",
    "multiple": "More than one solution",
    "unknown": "No verdict in time",
}

_MOST_NAMED = 12
_UNPROVED = {
    "clash": "the clash may hold a given that can be spared",
    "flip": "there may be other flips",
    "remove": "the set to remove is not proved smallest",
    "count": "the count is not finished",
    "open": "more cells may be open",
    "add": "the set to add is not proved smallest",
    "redundant": "more givens may be redundant",
}


def sentences(found: "Diagnosis", symbols: str = "suns", *, ended: bool = True) -> list[str]:
    """The verdict, its cause, the printed answer, the cure, and what is not proved."""
    words_for(symbols)  # refuses an unknown set
    say = {"none": _none, "multiple": _multiple, "unique": _unique, "unknown": _unknown}
    said = [*say[found.verdict](found, symbols), *_answer(found, symbols)]
    if doubts := [_UNPROVED[name] for name in found.unproved if name in _UNPROVED]:
        state = "was ended early, so" if ended else "goes on:"
        said.append(f"The search {state} {listed(doubts)}.")
    return said


def counted(number: int, noun: str) -> str:
    """`one given`, `12 givens`."""
    return f"{number_word(number)} {noun}{'s' * (number != 1)}"


def named(cells: Collection[Cell], last: str = "and") -> str:
    """`r1c1, r1c2 and r1c3`, with a long list cut short."""
    names = [cell_name(cell) for cell in sorted(cells)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 2 :] = [f"{len(names) - _MOST_NAMED + 2} more"]
    return listed(names, last)


def changes(old: Grid, new: Grid, symbols: str = "suns") -> str:
    """How one puzzle becomes another, as an order: `remove r1c1 and add a sun at r2c2`."""
    before, after, words = old.filled(), new.filled(), words_for(symbols)
    parts = []
    if flipped := contradicted(old, new):
        cell, symbol = next(iter(flipped.items()))
        single = f"{cell_name(cell)} to {words.a(other(symbol))}"
        parts.append(f"flip {single if len(flipped) == 1 else named(flipped)}")
    if removed := before.keys() - after.keys():
        parts.append(f"remove {named(removed)}")
    if added := {cell: after[cell] for cell in after.keys() - before.keys()}:
        parts.append(f"add {_placed(added, symbols)}")
    return ", then ".join(parts)


def _placed(givens: Mapping[Cell, int], symbols: str) -> str:
    if len(givens) > _MOST_NAMED:
        return counted(len(givens), "given")
    words, parts = words_for(symbols), []
    for symbol in (0, 1):
        if cells := [cell for cell in givens if givens[cell] == symbol]:
            what = words.a(symbol) if len(cells) == 1 else words.plural[symbol]
            parts.append(f"{what} at {named(cells)}")
    return (" and " if len(givens) == 2 else ", and ").join(parts)


def _none(found: "Diagnosis", symbols: str) -> Iterator[str]:
    puzzle, twins = found.puzzle, found.without_rule_3
    if twins in ("unique", "multiple"):
        yield (
            f"With rule 3 off (lines may repeat) the puzzle has {VERDICT_WORDS[twins]}, "
            "and some publishers leave that rule out. With it on, there is no solution."
        )
    else:
        yield "The puzzle has no solution."
    if not found.clash:
        reason = too_many_lines(puzzle.rows, puzzle.cols, puzzle.distinct)
        yield f"No given is to blame: {reason or 'no grid of this size keeps the rules'}."
        return
    if broken := breaks(puzzle.without(puzzle.filled().keys() - found.clash.keys())):
        yield f"The givens clash: {say_break(broken[0], symbols)}."
    else:
        yield f"The givens at {named(found.clash)} cannot all be right."
    if found.flip:
        yield f"Flipping {named(found.flip, 'or')} makes it unique: perhaps a misprint."
    elif "flip" not in found.unproved:
        yield "No single flip makes it unique."
    if found.answer and found.answer.valid:
        return
    if found.remove:
        yield f"Removing {named(found.remove)} leaves a solution."
    if found.repaired and not found.flip:
        yield f"To make it unique, {changes(puzzle, found.repaired, symbols)}."


def _multiple(found: "Diagnosis", symbols: str) -> Iterator[str]:
    assert found.open and found.add
    bound = "" if found.count_complete else "at least " if "count" in found.unproved else "over "
    cells = "at least " * ("open" in found.unproved) + counted(len(found.open), "cell")
    where = f": {named(found.open)}" if len(found.open) <= _MOST_NAMED else ""
    yield f"The puzzle has {bound}{found.count:,} solutions, which differ in {cells}{where}."
    answer = found.answer
    if answer and answer.valid and not answer.fits:
        return
    aim = "leave only the printed answer" if answer and answer.valid else "make it unique"
    least = " No fewer givens will do." if len(found.add) > 1 and found.proved else ""
    yield f"To {aim}, add {_placed(found.add, symbols)}.{least}"


def _unique(found: "Diagnosis", symbols: str) -> Iterator[str]:
    level = f", and its game level is {found.level}" if found.level else ""
    yield f"The puzzle has exactly one solution{level}."
    if not found.redundant:
        yield from ["Every given is needed."] * found.proved
        return
    alone = ", each by itself" * (len(found.redundant) > 1)
    spare = number_word(len(found.redundant))
    yield f"Of its {found.puzzle.givens} givens, {spare} could go{alone}."
    for level in LEVELS:
        if cells := [cell for cell, then in found.redundant.items() if then == level]:
            verb = "stays" if level == found.level else "becomes"
            yield f"Without {named(cells, 'or')} the level {verb} {level}."


def _unknown(found: "Diagnosis", symbols: str) -> Iterator[str]:
    yield Proof(found.puzzle, "unknown", found.solutions).say(symbols=symbols)
    if found.repaired:
        yield f"To be sure of one solution, {changes(found.puzzle, found.repaired, symbols)}."


def _answer(found: "Diagnosis", symbols: str) -> Iterator[str]:
    puzzle, answer = found.puzzle, found.answer
    if answer is None:
        return
    if answer.valid and answer.fits:
        yield "The printed answer is valid and fits the givens."
        return
    fault = fault_of(puzzle, answer.grid, symbols)
    yield f"The printed answer is not valid: {fault}." if fault else "The printed answer is valid."
    if answer.contradicts:
        several = len(answer.contradicts) > 1
        yield (
            f"The given{'s' * several} at {named(answer.contradicts)} "
            f"contradict{'s' * (not several)} it."
        )
    if answer.valid and found.repaired and found.verdict != "unknown":
        yield f"To make it the one solution, {changes(puzzle, found.repaired, symbols)}."
    comparable = fault and found.verdict == "unique" and same_size(puzzle, answer.grid)
    if comparable and (wrong := contradicted(answer.grid, found.solutions[0])):
        yield f"It differs from the puzzle's solution at {named(wrong)}."
