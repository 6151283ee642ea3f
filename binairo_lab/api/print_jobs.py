"""From a user's options to a PDF: the one path that `book` takes, in Python and as a command."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import (
    InputError,
    listed,
    one_of,
    optional_switch,
    seconds,
    some_of,
    switch,
    whole_number,
)
from binairo_lab.core.grid import Grid
from binairo_lab.core.sizes import SizeLike
from binairo_lab.core.symbols import SYMBOL_SETS
from binairo_lab.core.verdicts import VERDICT_WORDS
from binairo_lab.core.writing import write_whole
from binairo_lab.draw.printing.book_pages import book_data
from binairo_lab.draw.printing.layout import PAPERS, Paper
from binairo_lab.draw.printing.parts import Data, example_data
from binairo_lab.draw.printing.printed import Book, pdf_file
from binairo_lab.draw.printing.titles import Title, checked_title
from binairo_lab.draw.printing.typesetting import typeset
from binairo_lab.draw.printing.worksheet_pages import worksheet_data
from binairo_lab.formats.entry import Outcome
from binairo_lab.generator.chance import short_seed
from binairo_lab.generator.puzzles import Request, request
from binairo_lab.solver.grading import Grade
from binairo_lab.solver.labels import BOOK_LABELS, GAME_LEVELS
from binairo_lab.solver.tracing import trace
from binairo_lab.teaching.book_contents import Contents, contents_of, fresh_contents
from binairo_lab.teaching.book_drills import worksheet
from binairo_lab.teaching.book_puzzles import NotUnique, own_puzzles
from binairo_lab.teaching.book_rules import techniques_in
from binairo_lab.teaching.drills import DRILL_SIZES
from binairo_lab.teaching.example import WorkedExample, example_of

PUZZLES_A_LABEL = 12
DRILLS_A_TECHNIQUE = 6

_TITLES = {"book": "Binairo", "worksheet": "Binairo drills", "examples": "A worked example"}


@dataclass(frozen=True)
class Wish:
    """What a user asks a book to hold, not yet checked."""

    book: str | Iterable[str] | None
    level: str | Iterable[str] | None
    drills: str | Iterable[str] | None
    size: SizeLike | None
    count: int | None
    seed: int | None
    distinct: bool
    solutions: bool

    def __post_init__(self) -> None:
        rule_3 = optional_switch("distinct", self.distinct) is not False
        object.__setattr__(self, "distinct", rule_3)
        object.__setattr__(self, "solutions", switch("solutions", self.solutions))

    def check(self, own: bool) -> None:
        """Refuse options that do not go together. `own` says that puzzles were given."""
        kinds = {"book labels": self.book, "levels": self.level, "drills": self.drills}
        chosen = ["puzzles of your own"] * own + [name for name in kinds if kinds[name] is not None]
        if len(chosen) > 1:
            raise InputError(f"choose one of {listed(chosen)}: they do not go together.")
        if own and self.count is not None:
            raise InputError("a count is for fresh puzzles. Of your own, all are printed.")
        if self.drills is not None and not self.distinct:
            raise InputError("drills are made with rule 3 on.")

    def requests(self) -> list[Request]:
        """A request for each label, easiest first."""
        size, distinct = self.size, self.distinct
        if self.level is not None:
            levels = sorted(some_of("level", self.level, GAME_LEVELS), key=GAME_LEVELS.index)
            return [request(level, size=size, distinct=distinct) for level in levels]
        made = BOOK_LABELS[:-1]
        labels = some_of("book label", made if self.book is None else self.book, made)
        return [request(book=each, size=size, distinct=distinct) for each in made if each in labels]

    def count_or(self, default: int) -> int:
        return default if self.count is None else whole_number("count", self.count, least=1)

    def settled_seed(self) -> int:
        if self.seed is None:
            return short_seed()
        return whole_number("seed", self.seed, least=None)


@dataclass(frozen=True)
class Job:
    """Where and how to print. `tell` takes messages that do not stop the work."""

    out: Path | None
    title: Title | None
    paper: Paper
    symbols: str
    time_limit: float
    tell: Callable[[str], None]

    @classmethod
    def checked(
        cls,
        out: object,
        title: object,
        paper: object,
        symbols: object,
        time_limit: object,
        tell: Callable[[str], None],
    ) -> "Job":
        """Check a user's options, before any long work."""
        return cls(
            None if out is None else pdf_file(out),
            None if title is None else checked_title(title),
            PAPERS[one_of("paper", paper, PAPERS)],
            one_of("symbols", symbols, SYMBOL_SETS),
            seconds(time_limit),
            tell,
        )

    def book(self, wish: Wish, own: Iterable[Outcome] | None) -> Book:
        """Print a book of fresh puzzles or the user's `own`, or a worksheet."""
        wish.check(own is not None)
        if wish.drills is not None:
            return self._worksheet(wish, some_of("technique of a drill", wish.drills, DRILL_SIZES))
        if own is not None:
            contents = contents_of(self.graded(own), "book", self.symbols, self.time_limit)
        else:
            count, seed = wish.count_or(PUZZLES_A_LABEL), wish.settled_seed()
            contents = fresh_contents(wish.requests(), count, seed, self.symbols)
        return self._book(contents, wish.solutions)

    def graded(self, own: Iterable[Outcome]) -> list[Grade]:
        """The user's puzzles without repeats, if each has exactly one solution."""
        return own_puzzles(own, self.time_limit, self.tell)

    def examples(self, examples: Sequence[WorkedExample]) -> None:
        """Print worked examples by themselves."""
        data = {"examples": [example_data(example, self.paper) for example in examples]}
        self._print("examples", data)

    def _book(self, contents: Contents, solutions: bool) -> Book:
        title, pdf = self._print("book", book_data(contents, self.paper, solutions))
        puzzles = tuple(each.puzzle for each in contents.grades)
        taught = techniques_in(contents.rules)
        return Book(title, puzzles, taught, contents.example, contents.seed, pdf)

    def _worksheet(self, wish: Wish, techniques: Sequence[str]) -> Book:
        count, seed = wish.count_or(DRILLS_A_TECHNIQUE), wish.settled_seed()
        sheet = worksheet(techniques, wish.size, count, seed, self.symbols)
        title, pdf = self._print("worksheet", worksheet_data(sheet, self.paper, wish.solutions))
        positions = tuple(drill.position for drill in sheet.drills)
        return Book(title, positions, tuple(techniques), None, seed, pdf)

    def _print(self, template: str, data: Data) -> tuple[str, bytes]:
        title = self.title or checked_title(_TITLES[template])
        pdf = typeset(template, title, self.paper, data)
        if self.out:
            write_whole(self.out, pdf)
        if complaint := title.complaint():
            self.tell(complaint)
        return title.text, pdf


def finished_example(puzzle: Grid, order: str, job: Job) -> WorkedExample:
    """The worked example of a puzzle, if its trace reaches its one solution in time."""
    steps = trace(puzzle, order=order, symbols=job.symbols, deadline=Deadline(job.time_limit))
    if steps.timed_out:
        raise NotUnique("the time limit ended the worked example. Allow a longer one.")
    if steps.verdict != "unique":
        raise NotUnique(
            f"a worked example needs exactly one solution, and this puzzle has "
            f"{VERDICT_WORDS[steps.verdict]}. The stepper shows how far it goes."
        )
    return example_of(steps)
