"""Put listed clues on a grid, when the list does not say whether it counts from 0 or from 1."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import EMPTY, Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.signs import Signs
from binairo_lab.core.sizes import Size
from binairo_lab.formats.alphabets import entry_of
from binairo_lab.formats.ambiguity import Ambiguous, joined_notes
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.options import Options
from binairo_lab.formats.signs.clue_lists import ListedClue

_SECONDS_TO_DECIDE = 5

_Way = tuple[int, bool]
"""What the numbers count from, and whether rows and columns change places."""


def with_signs(entry: Entry, signs: Sequence[ListedClue]) -> Entry:
    """A puzzle with some listed signs too."""
    grid = entry.grid

    def read(way: _Way) -> Entry:
        listed = _placed_signs(signs, (grid.rows, grid.cols), way)
        both = Signs([*grid.signs.items(), *listed.items()])
        return replace(entry, grid=replace(grid, signs=both))

    return _chosen(read, _ways(signs, may_turn=any(sign.turnable for sign in signs)))


def from_clues(
    givens: Sequence[ListedClue], signs: Sequence[ListedClue], size: Size, options: Options
) -> Entry:
    """The puzzle that has just these clues."""
    options = options.for_signs() if signs else options

    def read(way: _Way) -> Entry:
        told = replace(options, signs=_placed_signs(signs, size, way))
        return entry_of(_placed_marks(givens, size, way), size, told)

    return _chosen(read, _ways([*givens, *signs], may_turn=False))


def _ways(clues: Sequence[ListedClue], may_turn: bool) -> list[_Way]:
    has_zero = any(0 in clue.numbers and clue.first is None for clue in clues)
    firsts = (0,) if has_zero else (1, 0)
    return [(first, turned) for turned in (False, True)[: 1 + may_turn] for first in firsts]


def _placed_signs(signs: Sequence[ListedClue], size: Size, way: _Way) -> Signs:
    edges = []
    for sign in signs:
        first, turned = way[0] if sign.first is None else sign.first, way[1] and sign.turnable
        numbers = [number - first for number in sign.numbers]
        if sign.step:
            down, across = sign.step[::-1] if turned else sign.step
            numbers += [numbers[0] + down, numbers[1] + across]
        elif len(numbers) == 2:
            numbers = [*divmod(numbers[0], size[1]), *divmod(numbers[1], size[1])]
        elif turned:
            numbers.reverse()
        edges.append(((_inside(numbers[:2], size), _inside(numbers[2:], size)), sign.mark))
    return Signs(edges)


def _placed_marks(givens: Sequence[ListedClue], size: Size, way: _Way) -> list[str]:
    marks: dict[Cell, str] = {}
    for given in givens:
        first = way[0] if given.first is None else given.first
        cell = _inside([number - first for number in given.numbers], size)
        if marks.setdefault(cell, given.mark) != given.mark:
            raise InputError(f"{cell_name(cell)} is listed twice, with different symbols.")
    return [marks.get((row, col), EMPTY) for row in range(size[0]) for col in range(size[1])]


def _inside(numbers: Sequence[int], size: Size) -> Cell:
    row, col = numbers
    if not (0 <= row < size[0] and 0 <= col < size[1]):
        raise InputError(
            f"a listed cell lies outside the {size[0]}x{size[1]} grid, "
            "whether its rows and columns count from 0 or from 1."
        )
    return row, col


def _chosen(read: Callable[[_Way], Entry], ways: list[_Way]) -> Entry:
    """The only reading that fits the grid, or else the only one with one solution."""
    found: dict[Grid, tuple[_Way, Entry]] = {}
    errors = []
    for way in ways:
        try:
            entry = read(way)
            found.setdefault(entry.grid, (way, entry))
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    if len(found) == 1:
        return next(iter(found.values()))[1]
    verdicts = _verdicts(list(found))
    if verdicts.count("unique") != 1 or "unknown" in verdicts:
        raise Ambiguous(
            "the listed cells fit the grid in more than one way, such as counted from 0 or from 1, "
            "and no one way alone gives one solution. Name each cell as r1c2, counted from 1."
        )
    (first, turned), entry = list(found.values())[verdicts.index("unique")]
    how = f"counted from {first}" + ", and rows and columns the other way round" * turned
    note = f"read with the listed cells {how}, since only then it has one solution."
    return replace(entry, note=joined_notes(entry.note, note))


def _verdicts(grids: list[Grid]) -> list[str]:
    from binairo_lab.prover.proof import prove  # few files need it, and it is slow to load

    deadline = Deadline(_SECONDS_TO_DECIDE)
    return [prove(grid, deadline).verdict for grid in grids]
