import threading
from random import Random

import pytest

import binairo_lab as bl
from binairo_lab.core.grid import empty_grid
from binairo_lab.setter import desk as desk_module
from binairo_lab.setter.desk import Desk
from binairo_lab.setter.draft import Draft
from tests.reference import grid_of
from tests.setter import brute

SOUND = grid_of("1..0../..00.1/.00..1/....../00.1../.1..00")


@pytest.fixture
def open_desk():
    """`open_desk(puzzle)` gives a desk, and a list of each (puzzle, review) that it announces."""
    desks = []

    def opened(puzzle):
        shown = []
        desk = Desk(
            Draft(puzzle),
            3600,
            threading.RLock(),
            lambda: shown.append((desk.draft.puzzle, desk.review)),
        )
        desks.append(desk)
        desk.open()
        return desk, shown

    yield opened
    for desk in desks:
        desk.close()
    for thread in threading.enumerate():
        if thread.name == "binairo-editor":
            thread.join(60)
            assert not thread.is_alive()


def test_no_answer_is_ever_about_an_earlier_draft(open_desk):
    desk, shown = open_desk(SOUND)
    rng = Random(1)
    for _ in range(80):
        cell = rng.randrange(6), rng.randrange(6)
        rng.choice([desk.undo, desk.undo, desk.redo, lambda cell=cell: desk.cycle(cell)])()
        desk.wait(seconds=rng.choice([0, 0.001, 0.005, 0.02]))
    assert desk.wait().diagnosis.puzzle == desk.draft.puzzle
    for puzzle, review in shown:
        answers = filter(None, [review.proof, review.grade, review.diagnosis])
        assert all(answer.puzzle == puzzle for answer in answers)
        if review.proof:
            assert len(review.proof.solutions) == min(2, brute.count(puzzle, puzzle.filled()))


def test_a_change_ends_a_search_that_would_take_an_hour(open_desk):
    desk, _ = open_desk(empty_grid(12, 12))
    first_look = desk.wait(until=lambda review: review.diagnosis)
    assert not first_look.ended
    desk.take(Draft(SOUND))
    assert desk.wait().grade.level == "easy"


def test_a_change_wins_over_a_search_for_givens(open_desk):
    puzzle = bl.generate("crazy", size=16, seed=1, proof=False)
    desk, _ = open_desk(puzzle)
    desk.wait(until=lambda review: review.grade)
    desk.ease("easy")
    desk.take(Draft(SOUND))
    assert desk.wait().proof.puzzle == desk.draft.puzzle == SOUND


def test_undo_and_redo_pass_through_every_draft(open_desk):
    desk, _ = open_desk(SOUND)
    desk.cycle((0, 1))
    desk.put((0, 1), 0)  # no change, and so no step
    desk.switch_rule_3()
    seen = []
    for move in [desk.undo] * 3 + [desk.redo] * 3:
        move()
        seen.append(str(desk.draft.puzzle))
    sound, changed = str(SOUND), "10" + str(SOUND)[2:]
    assert seen == [changed, sound, sound, changed, changed + "+twins", changed + "+twins"]


def test_a_failure_in_the_background_is_reported(open_desk, monkeypatch):
    monkeypatch.setattr(desk_module, "diagnose", lambda *_: 1 / 0)
    desk, _ = open_desk(SOUND)
    assert isinstance(desk.wait().failure, ZeroDivisionError)
