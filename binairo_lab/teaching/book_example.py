"""Find the puzzle for a book's worked example: it uses the rules that the book teaches."""

from collections.abc import Container, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from binairo_lab.core.grid import Grid, grid_from_code
from binairo_lab.core.symmetry import least_form
from binairo_lab.generator.chance import shuffled, stream
from binairo_lab.generator.digging import dig
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.prover.proof import prove
from binairo_lab.solver.labels import BOOK_SIZE, ORDERS
from binairo_lab.solver.position import shape_of
from binairo_lab.solver.uses import Use
from binairo_lab.solver.walking import Walk
from binairo_lab.teaching.book_rules import Rule, techniques_in

_ENOUGH_TRIES = 80
_MOST_TRIES = 200
"""After enough tries any puzzle that uses all the rules will do, and after the most, the best."""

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
"""Small puzzles that need rung 8 are too rare to look for each time. These come from digging until
no given can go: with rule 3 on and off, each with and without a use of rung 6."""


class _Faults(NamedTuple):
    """What makes an example worse, the gravest first."""

    unused_rules: int
    long_lists: int
    out_of_order: bool


def example_puzzle(
    rules: Sequence[Rule], order: str, distinct: bool, taken: Container[Grid]
) -> Grid:
    """A puzzle whose trace uses these rules and no other, and whose least form is not `taken`.

    For an odd set of rules, as nearly full grids can need, it may use only some of them.
    """
    techniques = frozenset(techniques_in(rules))
    rated: list[tuple[_Faults, int, Grid]] = []
    for puzzle, solution in islice(_candidates(techniques, distinct), _MOST_TRIES):
        puzzle, uses = _eased(puzzle, solution, techniques, order)
        if least_form(puzzle) not in taken:
            rated.append((_faults(uses, rules), len(rated), puzzle))
            best, _, _ = min(rated)
            good_enough = len(rated) >= _ENOUGH_TRIES or techniques & _DEAR
            if not any(best) or (good_enough and not best.unused_rules):
                break
    return min(rated)[-1]


def _candidates(techniques: frozenset[str], distinct: bool) -> Iterator[tuple[Grid, Grid]]:
    """Puzzles and their solutions. They depend on no seed: a book needs none for its example."""
    for puzzle in map(grid_from_code, _NEED_SEARCH if "search" in techniques else ()):
        if puzzle.distinct == distinct:
            yield puzzle, prove(puzzle).solutions[0]
    # Rule 3 is what makes lines hard on a small grid.
    side = BOOK_SIZE if distinct or techniques <= {"pair", "gap", "full-count"} else BOOK_SIZE + 2
    for number in count():
        rng = stream("worked example", number)
        solution = random_full_grid(shape_of(side, side, distinct), rng)
        yield dig(solution, shuffled(solution.filled(), rng), techniques - {"search"}), solution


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


def _faults(uses: Sequence[Use], rules: Sequence[Rule]) -> _Faults:
    ranks = {technique: rank for rank, rule in enumerate(rules) for technique in rule.techniques}
    firsts: dict[int, Use] = {}
    for use in uses:
        firsts.setdefault(ranks[use.technique], use)
    lists = [each for each in firsts.values() if each.technique in ("one-left", "whole-line")]
    long_lists = sum(each.burden not in _SHORT_LIST for each in lists)
    return _Faults(len(rules) - len(firsts), long_lists, list(firsts) != sorted(firsts))
