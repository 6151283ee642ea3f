"""Find the puzzle for a book's worked example: it uses the rules that the book teaches."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from binairo_lab.core.grid import Grid, grid_from_code
from binairo_lab.core.rules import Rules, too_many_lines
from binairo_lab.core.sizes import Size
from binairo_lab.kernel.sampling import Target, puzzles
from binairo_lab.kernel.solving import propagated
from binairo_lab.kernel.uses import Use
from binairo_lab.prover.proof import prove
from binairo_lab.solver.grading import Grade
from binairo_lab.solver.labels import ORDERS
from binairo_lab.solver.step_order import Walk
from binairo_lab.teaching.book_rules import Rule, techniques_in
from binairo_lab.teaching.repeats import Used

_ENOUGH_CELLS = 5_000
_CELLS_TRIED = 13_000
"""In all the grids tried at a size. After enough, any puzzle that uses all the rules will do."""

_MOST_CELLS = 14 * 14
_SPARE_SIZES = ((8, 8), (10, 10))
"""For a book whose own grids are too large for an example, or too small to need its rules."""

_DEAR = {"what-if", "search"}
"""Puzzles that need these take long to find, so the first will do."""

_SHORT_LIST = range(2, 5)
"""So many ways to finish a line show what writing it out means, and are quick to check."""

_NEED_SEARCH = (
    "bl1-10x10-0a2g3d00jg01qg84460c6j0rc16tx",
    "bl1-10x10-cf01x2g8000021c2004sqg000x50",
    "bl1-10x10t-f604h01j17g4014cr4c3086001f41",
    "bl1-10x10t-m04m00001j8rr31jg001p5441f9h",
)
"""Small puzzles that need `search` are too rare to look for each time. These were dug until
no given can go: with rule 3 on and off, each with and without a use of `two-lines`."""


class _Faults(NamedTuple):
    """What makes an example worse, the gravest first."""

    unused_rules: int
    known_answer: bool
    unused_techniques: int
    long_lists: int
    out_of_order: bool


def example_puzzle(rules: Sequence[Rule], order: str, grades: Sequence[Grade]) -> Grid:
    """A further puzzle like the book's `grades`, whose trace uses these rules and no other.

    It has the least of the book's sizes that shows them all. For an odd set of rules, as nearly
    full grids can need, it may use only some of them.
    """
    used, grids = Used(), [each.puzzle for each in grades]
    for each in grades:
        used.add(each.puzzle, each.solution)
    distinct, signs = any(each.distinct for each in grids), any(each.signs for each in grids)
    if signs:  # no puzzle at hand has signs and needs `search`
        rules = [rule for rule in rules if "search" not in rule.techniques]
    sizes = {(each.rows, each.cols) for each in grids if each.rows * each.cols <= _MOST_CELLS}
    found = []
    for size in [*sorted(sizes, key=lambda size: (math.prod(size), size))[:3], *_SPARE_SIZES]:
        found += _best(rules, order, _candidates(rules, size, distinct, signs), used)
        if found and not found[-1][0].unused_rules:
            break
    return min(found, key=lambda each: each[0].unused_rules)[1]


def _best(
    rules: Sequence[Rule], order: str, candidates: Iterable[tuple[Grid, Grid]], used: Used
) -> list[tuple[_Faults, Grid]]:
    """The best of some puzzles and their solutions, if any is not in the book."""
    techniques = frozenset(techniques_in(rules))
    best: list[tuple[_Faults, Grid]] = []
    for tries, (dug, solution) in enumerate(candidates, 1):
        puzzle, uses = _eased(dug, solution, techniques, order)
        if not used.has_puzzle(puzzle):
            rated = _faults(uses, rules, used.has_answer(solution)), puzzle
            best = [min([*best, rated], key=lambda each: each[0])]
            enough = tries * len(puzzle.cells) >= _ENOUGH_CELLS or techniques & _DEAR
            if not any(faults := best[0][0]) or (enough and not any(faults[:2])):
                break
    return best


def _candidates(
    rules: Sequence[Rule], size: Size, distinct: bool, signs: bool
) -> Iterator[tuple[Grid, Grid]]:
    """Puzzles and their solutions. They depend on no seed: a book needs none for its example."""
    techniques = frozenset(techniques_in(rules))
    if "search" in techniques:
        for puzzle in map(grid_from_code, _NEED_SEARCH):
            if puzzle.distinct == distinct:
                yield puzzle, prove(puzzle).solutions[0]
    if too_many_lines(*size, distinct):
        return
    target = Target(techniques - {"search"}, frozenset(), False, signs, tries=1)
    for number in range(_CELLS_TRIED // math.prod(size)):
        made = next(puzzles(Rules(*size, distinct), target, "example", range(number, number + 1)))
        if made and (solution := propagated(made[0], target.techniques)):
            yield made[0], solution


def _eased(
    puzzle: Grid, solution: Grid, techniques: frozenset[str], order: str
) -> tuple[Grid, list[Use]]:
    """The puzzle with givens wherever its trace took another technique, and its uses then."""
    while True:
        uses = list(Walk(puzzle, ORDERS[order], solution=solution))
        untaught = next((each for each in uses if each.technique not in techniques), None)
        if untaught is None:
            return puzzle, uses
        puzzle = puzzle.with_cells(untaught.cells)


def _faults(uses: Sequence[Use], rules: Sequence[Rule], known_answer: bool) -> _Faults:
    ranks = {technique: rank for rank, rule in enumerate(rules) for technique in rule.techniques}
    firsts: dict[int, Use] = {}
    for use in uses:
        firsts.setdefault(ranks[use.technique], use)
    lists = [each for each in firsts.values() if each.technique in ("one-left", "whole-line")]
    long_lists = sum(each.burden not in _SHORT_LIST for each in lists)
    unused = len(ranks.keys() - {use.technique for use in uses})
    out_of_order = list(firsts) != sorted(firsts)
    return _Faults(len(rules) - len(firsts), known_answer, unused, long_lists, out_of_order)
