"""A puzzle of exactly the label asked for: fill, dig, and start again if it came out too easy."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from binairo_lab.core.errors import InputError, one_of, switch, whole_number
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.rules import too_many_lines
from binairo_lab.core.sizes import Size, SizeLike, as_size
from binairo_lab.generator.chance import fresh_seed, shuffled, stream
from binairo_lab.generator.digging import dig, dig_while
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.prover.proof import prove
from binairo_lab.solver import labels
from binairo_lab.solver.position import Position, shape_of
from binairo_lab.solver.solving import solve
from binairo_lab.solver.waves import by_rules_a_to_c

MAX_GENERATED_SIDE = 30
_CELLS_TRIED = 60_000
"""The fixed number of tries is this over a grid's cells, as small grids have rare labels."""

_LACKING = {
    ((4, 4), True): {"level hard", "level crazy", "book label hard"},
    ((4, 4), False): {"level normal", "level hard", "level crazy", "book label hard"},
    ((6, 6), False): {"level hard"},
}
"""Labels that a size is known to lack, with rule 3 on or off."""


@dataclass(frozen=True)
class Request:
    """What to make: a `level` or a `book` label, at a size that may have it."""

    level: str | None
    book: str | None
    size: Size
    distinct: bool

    @property
    def label(self) -> str:
        return f"level {self.level}" if self.level else f"book label {self.book}"

    @property
    def techniques(self) -> frozenset[str]:
        """What a puzzle of this label may need."""
        if self.level:
            return labels.rungs_to(labels.LEVEL_TOPS[self.level])
        return labels.book_techniques("ABCD" if self.book == "hard" else "ABC")

    def too_easy(self, puzzle: Grid) -> bool:
        """Whether a puzzle that `techniques` finish has a lower label than this."""
        position = Position.of(puzzle)
        if self.book:
            return (by_rules_a_to_c(position)[0] or "hard") != self.book
        if rank := labels.LEVELS.index(str(self.level)):
            solve(position, labels.rungs_to(labels.LEVEL_TOPS[labels.LEVELS[rank - 1]]))
        return not position.empty_count()

    def __str__(self) -> str:
        switch = "" if self.distinct else " with rule 3 off"
        return f"{self.size[0]}x{self.size[1]} puzzle of {self.label}{switch}"


def request(
    level: str | None = None,
    *,
    book: str | None = None,
    size: SizeLike | None = None,
    distinct: bool = True,
) -> Request:
    """Check what a user asks for, and fill in the defaults."""
    if level is not None and book is not None:
        raise InputError("ask for a level or for a book label, not both.")
    if book is None:
        level = one_of("level", "normal" if level is None else level, labels.GAME_LEVELS)
        default = labels.LEVEL_SIZES[level]
    else:
        book, default = one_of("book label", book, labels.BOOK_LABELS[:-1]), labels.BOOK_SIZE
    distinct = switch("distinct", distinct)
    sides = fillable_size(default if size is None else size, distinct)
    wanted = Request(level, book, sides, distinct)
    if wanted.label in _LACKING.get((sides, wanted.distinct), ()):
        raise InputError(f"no {wanted} exists. Choose a larger size.")
    return wanted


def fillable_size(size: SizeLike, distinct: bool) -> Size:
    """A size at which grids can be made."""
    rows, cols = as_size(size)
    if max(rows, cols) > MAX_GENERATED_SIDE:
        raise InputError(
            f"puzzles are made with sides up to {MAX_GENERATED_SIDE}, not {rows}x{cols}."
        )
    if reason := too_many_lines(rows, cols, distinct):
        raise InputError(f"{reason}. Choose a squarer size, or switch rule 3 off.")
    return rows, cols


def settled_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one."""
    return fresh_seed() if seed is None else whole_number("seed", seed, least=None)


def attempts(
    wanted: Request, rng: Random, full_grid: Callable[[], Grid] | None = None
) -> tuple[Grid, int]:
    """A puzzle as requested, not yet proved, and how many were rejected before it."""
    rows, cols = wanted.size
    shape = shape_of(rows, cols, wanted.distinct)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    tries = _CELLS_TRIED // len(cells)
    for rejected in range(tries):
        solution = full_grid() if full_grid else random_full_grid(shape, rng)
        puzzle = _dig_for(wanted, solution, shuffled(cells, rng))
        if not wanted.too_easy(puzzle):
            return puzzle, rejected
    raise InputError(f"a {wanted}: none found in {tries:,} tries. Try a larger or squarer size.")


def make(wanted: Request, seed: int, number: int = 0, *, proof: bool = True) -> Grid:
    """Puzzle `number` of a seed's series. It does not depend on those before it."""
    puzzle, _ = attempts(wanted, stream(seed, wanted.label, number))
    return confirmed(puzzle) if proof else puzzle


def confirmed(puzzle: Grid) -> Grid:
    """A puzzle that the techniques finish, once CP-SAT agrees that it has one solution."""
    if (verdict := prove(puzzle).verdict) != "unique":
        raise RuntimeError(f"The techniques finish {puzzle}, and CP-SAT's verdict is {verdict}.")
    return puzzle


def generate(
    level: str | None = None,
    *,
    book: str | None = None,
    size: SizeLike | None = None,
    seed: int | None = None,
    distinct: bool = True,
    proof: bool = True,
) -> Grid:
    """A fresh puzzle of exactly a `level` (`normal` by default) or `book` label.

    `size` is a side or (rows, columns). CP-SAT proves the puzzle unique unless `proof` is False.
    The same `seed` gives the same puzzle.
    """
    wanted = request(level, book=book, size=size, distinct=distinct)
    return make(wanted, settled_seed(seed), proof=switch("proof", proof))


def _dig_for(wanted: Request, solution: Grid, order: list[Cell]) -> Grid:
    if wanted.book == "easy":  # digging to the end and rejecting would almost never find one
        return dig_while(
            solution, order, lambda dug: by_rules_a_to_c(Position.of(dug))[0] == "easy"
        )
    return dig(solution, order, wanted.techniques)
