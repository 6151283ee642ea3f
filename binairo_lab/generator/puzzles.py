"""A puzzle of exactly the label asked for: fill, dig, and start again if it came out too easy."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from binairo_lab.core.clues import true_of, with_clues
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError, one_of, optional_switch, switch, whole_number
from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import Rules, too_many_lines
from binairo_lab.core.sizes import Size, SizeLike, as_size, with_article
from binairo_lab.generator.chance import fresh_seed
from binairo_lab.generator.digging import dig_while
from binairo_lab.kernel.engine import Pace, Slices
from binairo_lab.kernel.labelling import book_label
from binairo_lab.kernel.position import NO_DEADLINE
from binairo_lab.kernel.sampling import DrawnGrid, Target, puzzles
from binairo_lab.kernel.table import up_to
from binairo_lab.prover.proof import prove
from binairo_lab.solver import labels

MAX_GENERATED_SIDE = 30
_CELLS_TRIED = 60_000
"""The fixed number of tries is this over a grid's cells, as small grids have rare labels."""

_LACKING = {
    ((4, 4), True): {"level hard", "level crazy", "book label hard"},
    ((4, 4), False): {"level normal", "level hard", "level crazy", "book label hard"},
    ((6, 6), False): {"level hard"},
}
"""Labels that a size is known to lack without signs, with rule 3 on or off."""

_MOST_AT_ONCE = 256

_SERIES_NAMES = {"8x8 puzzle of level normal": "level normal/8"}
"""A series is drawn from its seed and its label, but this one from another name than its label.

Notebook 4 of version 0.1.0, of which users have copies, flips the given at r7c4 of
`generate("normal", seed=4)`, and fails if that cell is empty. Under this name it is a given.
"""


@dataclass(frozen=True)
class Request:
    """What to make: a `level` or a `book` label, at a size that may have it."""

    level: str | None
    book: str | None
    size: Size
    distinct: bool
    signs: bool = False

    @property
    def label(self) -> str:
        return f"level {self.level}" if self.level else f"book label {self.book}"

    @cached_property
    def rules(self) -> Rules:
        return Rules(*self.size, self.distinct)

    @cached_property
    def target(self) -> Target:
        if self.level:
            sets = [frozenset[str](), *map(up_to, labels.LEVEL_TOPS.values())]
            easier, allowed = sets[labels.LEVELS.index(self.level) :][:2]
        else:
            rules = ("ABC", "ABCD") if self.book == "hard" else ("", "ABC")
            easier, allowed = map(labels.book_techniques, rules)
        tries = _CELLS_TRIED // (self.size[0] * self.size[1])
        return Target(allowed, easier, self.book == "medium", self.signs, tries)

    @property
    def techniques(self) -> frozenset[str]:
        """What a puzzle of this label may need."""
        return self.target.techniques

    def too_easy(self, puzzle: Grid) -> bool:
        """Whether a puzzle that `techniques` finish has another label than this."""
        if self.book == "easy":
            return not is_easy_for_the_book(puzzle)
        return self.target.too_easy(puzzle)

    def has_enough_signs(self, puzzle: Grid) -> bool:
        return not self.signs or is_a_quarter_signs(puzzle)

    def __str__(self) -> str:
        rules = ["signs"] * self.signs + ["rule 3 off"] * (not self.distinct)
        having = f" with {' and '.join(rules)}" if rules else ""
        return f"{self.size[0]}x{self.size[1]} puzzle of {self.label}{having}"


def request(
    level: str | None = None,
    *,
    book: str | None = None,
    size: SizeLike | None = None,
    distinct: bool | None = None,
    signs: bool = False,
) -> Request:
    """Check what a user asks for, and fill in the defaults."""
    if level is not None and book is not None:
        raise InputError("ask for a level or for a book label, not both.")
    if book is None:
        level = one_of("level", "normal" if level is None else level, labels.GAME_LEVELS)
        default = labels.LEVEL_SIZES[level]
    else:
        book, default = one_of("book label", book, labels.BOOK_LABELS[:-1]), labels.BOOK_SIZE
    signs = switch("signs", signs)
    distinct = settled_rule_3(distinct, signs)
    sides = fillable_size(default if size is None else size, distinct)
    wanted = Request(level, book, sides, distinct, signs)
    if not signs and wanted.label in _LACKING.get((sides, distinct), ()):
        raise InputError(f"no {wanted} exists. Choose a larger size.")
    return wanted


def settled_rule_3(distinct: bool | None, signs: bool) -> bool:
    """The user's switch. Without one, rule 3 is on unless there are signs."""
    distinct = optional_switch("distinct", distinct)
    return not signs if distinct is None else distinct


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
    wanted: Request,
    seed: int,
    numbers: range,
    *,
    method: str = "backtracking",
    compiled: bool = False,
    deadline: Deadline = NO_DEADLINE,
) -> Iterator[tuple[Grid, int]]:
    """Some puzzles of a seed's series, not yet proved, each with the number rejected before it.

    None depends on those before it. `method` says how the full grids are drawn.
    """
    key, target = f"{seed}/{_SERIES_NAMES.get(str(wanted), wanted.label)}", wanted.target
    made: Iterator[tuple[Grid, int] | None]
    if wanted.book == "easy":
        made = (_easy_for_the_book(wanted, f"{key}/{number}", method) for number in numbers)
    else:
        made = puzzles(
            wanted.rules, target, key, numbers, method=method, compiled=compiled, deadline=deadline
        )
    for each in made:
        if each is None:
            raise InputError(
                f"{with_article(wanted)}: none found in {target.tries:,} tries. "
                "Try a larger or squarer size."
            )
        yield each


def make(wanted: Request, seed: int, number: int = 0, *, proof: bool = True) -> Grid:
    """Puzzle `number` of a seed's series."""
    puzzle, _ = next(attempts(wanted, seed, range(number, number + 1)))
    return confirmed(puzzle) if proof else puzzle


def series(wanted: Request, seed: int, count: int) -> Iterator[Grid]:
    """The first puzzles of a seed's series, not yet proved. A long series goes on compiled."""
    pace, slices = Pace(count), Slices(1, _MOST_AT_ONCE)
    while pace.done < count:
        numbers = range(pace.done, min(count, pace.done + slices.size))
        with slices, pace as compiled:
            made = attempts(wanted, seed, numbers, compiled=compiled)
            first = next(made)  # the kernel has now made them all
        for puzzle, _ in chain([first], made):
            yield puzzle
        pace.done = numbers.stop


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
    distinct: bool | None = None,
    proof: bool = True,
    signs: bool = False,
) -> Grid:
    """A fresh puzzle of exactly a `level` (`normal` by default) or `book` label.

    `size` is a side or (rows, columns). CP-SAT proves the puzzle unique unless `proof` is False.
    The same `seed` gives the same puzzle. `signs` puts = and x between cells, and rule 3 is then
    off unless `distinct` is True.
    """
    wanted = request(level, book=book, size=size, distinct=distinct, signs=signs)
    return make(wanted, settled_seed(seed), proof=switch("proof", proof))


def is_a_quarter_signs(puzzle: Grid) -> bool:
    """Where signs are wanted, they must be at least a quarter of the clues."""
    return 3 * len(puzzle.signs) >= puzzle.givens


def is_easy_for_the_book(puzzle: Grid) -> bool:
    return book_label(puzzle) == "easy"


def _easy_for_the_book(wanted: Request, key: str, method: str) -> tuple[Grid, int] | None:
    """Digging to the end and rejecting would almost never find one, so each step is tested."""
    for rejected in range(wanted.target.tries):
        drawn = DrawnGrid(wanted.rules, f"{key}/{rejected}", method=method, signs=wanted.signs)
        order = drawn.order()
        puzzle, before = with_clues(drawn.solution, true_of(drawn.solution, order)), None
        while puzzle != before:  # a wave can grow wider as clues go, so one that stayed may go now
            before = puzzle
            puzzle = dig_while(puzzle, zip(order), is_easy_for_the_book)
        if wanted.has_enough_signs(puzzle):
            return puzzle, rejected
    return None
