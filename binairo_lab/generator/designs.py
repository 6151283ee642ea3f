"""What a setter orders: a label, and perhaps a pattern, a number of givens and a solution."""

from dataclasses import dataclass, replace

from binairo_lab.core.breaks import breaks
from binairo_lab.core.errors import InputError, switch, whole_number
from binairo_lab.core.grid import Grid
from binairo_lab.core.sizes import SizeLike, a_size, as_size
from binairo_lab.generator.patterns import cell_orbits
from binairo_lab.generator.puzzles import Request, request, settled_rule_3
from binairo_lab.words.breaks import say_break

_FEWEST_GIVENS = {(4, 4): 4, (6, 6): 5}
"""With rule 3 on and no signs, as the search over all grids finds."""


@dataclass(frozen=True)
class Design:
    """A request for a label, with what else the puzzle must have."""

    wanted: Request
    symmetry: str | None
    givens: int | None
    solution: Grid | None

    def __str__(self) -> str:
        parts = [
            self.givens and f"{self.givens} givens",
            self.symmetry and f"{self.symmetry} symmetry",
            self.solution and "the chosen solution",
        ]
        return ", ".join([str(self.wanted), *(f"with {part}" for part in parts if part)])


def checked_design(
    level: str | None = None,
    *,
    book: str | None = None,
    size: SizeLike | None = None,
    distinct: bool | None = None,
    signs: bool = False,
    symmetry: str | None = None,
    givens: int | None = None,
    solution: Grid | None = None,
) -> Design:
    """Check an order, and refuse one that plainly cannot be met."""
    if solution:
        # Signs that come with the solution stay, and it then keeps its own setting of rule 3.
        distinct = settled_rule_3(distinct, switch("signs", signs) and not solution.signs)
        solution = replace(solution, distinct=distinct and solution.distinct)
        signs = signs or bool(solution.signs)
        _check_solution(solution, size)
        size, distinct = (solution.rows, solution.cols), solution.distinct
    wanted = request(level, book=book, size=size, distinct=distinct, signs=signs)
    group = len(cell_orbits(wanted.size, symmetry)[0])
    if givens is not None:
        givens = whole_number("number of givens", givens, least=1)
        _check_givens(givens, wanted, group)
    return Design(wanted, symmetry, givens, solution)


def _check_solution(solution: Grid, size: SizeLike | None) -> None:
    if size is not None and (sides := as_size(size)) != (solution.rows, solution.cols):
        raise InputError(
            f"the solution is {solution.rows}x{solution.cols}, and the size asked for is "
            f"{sides[0]}x{sides[1]}. Leave the size out."
        )
    if not solution.is_full:
        raise InputError("the solution has empty cells. Give a full grid.")
    if broken := breaks(solution):
        way_out = " Switch rule 3 off to allow that." * (broken[0].kind == "twins")
        raise InputError(f"the solution breaks a rule: {say_break(broken[0], 'digits')}.{way_out}")


def _check_givens(givens: int, wanted: Request, group: int) -> None:
    rows, cols = wanted.size
    if givens >= rows * cols:
        raise InputError(
            f"{a_size(rows, cols)} grid has {rows * cols} cells. Ask for fewer givens."
        )
    if (
        wanted.distinct
        and not wanted.signs
        and givens < (fewest := _FEWEST_GIVENS.get(wanted.size, 0))
    ):
        raise InputError(f"no {rows}x{cols} puzzle has fewer than {fewest} givens.")
    if spare := givens % group:
        below = f"{givens - spare} or " * (givens > group)
        raise InputError(
            f"this symmetry places givens {group} at a time, so it cannot make {givens}. "
            f"Ask for {below}{givens - spare + group}."
        )
