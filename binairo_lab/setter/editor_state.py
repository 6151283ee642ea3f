"""The editor's state: a draft, and a review of it that is worked out in the background.

A change never waits for a search. It empties the review and drops the job that was filling it
in, so whatever the review holds is about the draft in hand.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from binairo_lab.core.clues import SIGN_AFTER_A_TAP, SYMBOL_AFTER_A_TAP
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError, one_of
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.signs import Edge
from binairo_lab.prover.proof import Proof, prove
from binairo_lab.setter import edits
from binairo_lab.setter.diagnosing import diagnose
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.setter.draft import Draft, Drafts
from binairo_lab.setter.jobs import Job
from binairo_lab.solver.grading import Grade, grade
from binairo_lab.solver.labels import GAME_LEVELS

_SECONDS_FOR_A_FIRST_LOOK = 0.6


@dataclass(frozen=True)
class Review:
    """What is known of the draft so far, in the order in which it comes."""

    proof: Proof | None = None
    grade: Grade | None = None
    diagnosis: Diagnosis | None = None
    ended: bool = False
    searching: bool = False
    """Whether a search for the next draft is under way."""
    failure: Exception | None = None


class EditorState:
    """Calls `changed` after every change to `drafts` or `review`, from any thread, under `lock`."""

    def __init__(
        self, draft: Draft, time_limit: float, lock: threading.RLock, changed: Callable[[], None]
    ) -> None:
        self.drafts, self.review = Drafts(draft), Review()
        self.revision = 0
        """Goes up with each change of draft."""
        self._time_limit, self._changed = time_limit, changed
        self._news = threading.Condition(lock)
        self._job: Job | None = None

    @property
    def draft(self) -> Draft:
        return self.drafts.now

    def open(self) -> None:
        """Review the draft in hand from the start."""
        with self._news:
            self.revision += 1
            draft = self.draft
            self._start(lambda job: self._review_draft(draft, job), Review())

    def close(self) -> None:
        """Drop the work under way."""
        with self._news:
            if self._job:
                self._job.drop()
            self._job, self.review = None, replace(self.review, ended=True, searching=False)
            self._news.notify_all()

    def wait(
        self, until: Callable[[Review], object] = lambda _: False, seconds: float | None = None
    ) -> Review:
        """The review once it has ended, or passes a test, or after some seconds."""
        with self._news:  # the lock is let go while it waits
            self._news.wait_for(lambda: self.review.ended or until(self.review), seconds)
            return self.review

    # Changes that take no search

    def take(self, draft: Draft) -> None:
        with self._news:
            self.drafts.add(draft)
            self.open()

    def put(self, cell: Cell, symbol: int | None) -> None:
        self.take(Draft(self.draft.puzzle.with_cells({cell: symbol}), self.draft.printed))

    def cycle(self, cell: Cell) -> None:
        self.put(cell, SYMBOL_AFTER_A_TAP[self.draft.puzzle[cell]])

    def cycle_sign(self, edge: Edge) -> None:
        puzzle = self.draft.puzzle
        sign = SIGN_AFTER_A_TAP[puzzle.signs.get(edge)]
        self.take(Draft(puzzle.with_signs({edge: sign}), self.draft.printed))

    def switch_rule_3(self) -> None:
        puzzle = self.draft.puzzle
        self.take(Draft(replace(puzzle, distinct=not puzzle.distinct), self.draft.printed))

    def undo(self) -> None:
        with self._news:
            self.drafts.undo()
            self.open()

    def redo(self) -> None:
        with self._news:
            self.drafts.redo()
            self.open()

    # Changes that search

    def strip(self, *, keep_level: bool) -> None:
        draft, (solution, level) = self.draft, self._graded()
        level = level if keep_level else "beyond"
        self._edit(lambda deadline: edits.stripped(draft, solution, level, deadline))

    def ease(self, level: str) -> None:
        draft, level = self.draft, one_of("level", level, GAME_LEVELS)
        solution, _ = self._graded()
        self._edit(lambda deadline: edits.eased(draft, solution, level, deadline))

    def _graded(self) -> tuple[Grid, str]:
        """The draft's one solution, and its level."""
        graded = self.review.grade
        if not (graded and graded.solution and graded.level):
            raise InputError("this takes a graded puzzle with one solution. Repair it first.")
        return graded.solution, graded.level

    def _edit(self, search: Callable[[Deadline], Draft]) -> None:
        def work(job: Job) -> None:
            draft = search(job.within(self._time_limit))
            with self._news:
                job.check()
                self.take(draft)

        with self._news:
            self._start(work, replace(self.review, ended=False, searching=True))

    # The background

    def _start(self, work: Callable[[Job], None], review: Review) -> None:
        if self._job:
            self._job.drop()
        self._job, self.review = Job(work, self._fail), review
        self._news.notify_all()
        try:
            self._changed()
        finally:
            self._job.start()

    def _review_draft(self, draft: Draft, job: Job) -> None:
        puzzle, limit = draft.puzzle, self._time_limit
        proof = prove(puzzle, job.within(limit))
        self._report(job, proof=proof)
        if proof.verdict == "unique":
            graded = grade(puzzle, job.within(limit), solution=proof.solutions[0])
            self._report(job, grade=graded if graded.level else None)
        for seconds in sorted({min(_SECONDS_FOR_A_FIRST_LOOK, limit), limit}):
            found = diagnose(puzzle, draft.printed, job.within(seconds), proof)
            self._report(job, diagnosis=found, ended=found.proved or seconds == limit)
            if found.proved:
                return

    def _fail(self, job: Job, error: Exception) -> None:
        self._report(job, failure=error, ended=True, searching=False)

    def _report(self, job: Job, **news: Any) -> None:
        with self._news:
            job.check()
            self.review = replace(self.review, **news)
            self._news.notify_all()
            self._changed()
