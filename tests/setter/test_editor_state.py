import threading
from random import Random

import pytest

import binairo_lab as bl
from binairo_lab.core.grid import empty_grid
from binairo_lab.setter import editor_state
from binairo_lab.setter.draft import Draft
from binairo_lab.setter.editor_state import EditorState
from tests.reference import grid_of
from tests.setter import brute

SOUND = grid_of("1..0../..00.1/.00..1/....../00.1../.1..00")


@pytest.fixture
def open_state():
    """`open_state(puzzle)` gives a state, and a list of each (puzzle, review) that it announces."""
    states = []

    def opened(puzzle):
        shown = []
        state = EditorState(
            Draft(puzzle),
            3600,
            threading.RLock(),
            lambda: shown.append((state.draft.puzzle, state.review)),
        )
        states.append(state)
        state.open()
        return state, shown

    yield opened
    for state in states:
        state.close()
    for thread in threading.enumerate():
        if thread.name == "binairo-editor":
            thread.join(60)
            assert not thread.is_alive()


def test_no_answer_is_ever_about_an_earlier_draft(open_state):
    state, shown = open_state(SOUND)
    rng = Random(1)
    for _ in range(80):
        cell = rng.randrange(6), rng.randrange(6)
        rng.choice([state.undo, state.undo, state.redo, lambda cell=cell: state.cycle(cell)])()
        state.wait(seconds=rng.choice([0, 0.001, 0.005, 0.02]))
    assert state.wait().diagnosis.puzzle == state.draft.puzzle
    for puzzle, review in shown:
        answers = filter(None, [review.proof, review.grade, review.diagnosis])
        assert all(answer.puzzle == puzzle for answer in answers)
        if review.proof:
            assert len(review.proof.solutions) == min(2, brute.count(puzzle, puzzle.filled()))


def test_a_change_ends_a_search_that_would_take_an_hour(open_state):
    state, _ = open_state(empty_grid(12, 12))
    first_look = state.wait(until=lambda review: review.diagnosis)
    assert not first_look.ended
    state.take(Draft(SOUND))
    assert state.wait().grade.level == "easy"


def test_a_change_wins_over_a_search_for_givens(open_state):
    puzzle = bl.generate("crazy", size=16, seed=1, proof=False)
    state, _ = open_state(puzzle)
    state.wait(until=lambda review: review.grade)
    state.ease("easy")
    state.take(Draft(SOUND))
    assert state.wait().proof.puzzle == state.draft.puzzle == SOUND


def test_undo_and_redo_pass_through_every_draft(open_state):
    state, _ = open_state(SOUND)
    state.cycle((0, 1))
    state.put((0, 1), 0)  # no change, and so no step
    state.switch_rule_3()
    seen = []
    for move in [state.undo] * 3 + [state.redo] * 3:
        move()
        seen.append(str(state.draft.puzzle))
    sound, changed = str(SOUND), "10" + str(SOUND)[2:]
    assert seen == [changed, sound, sound, changed, changed + "+twins", changed + "+twins"]


def test_a_failure_in_the_background_is_reported(open_state, monkeypatch):
    monkeypatch.setattr(editor_state, "diagnose", lambda *_: 1 / 0)
    state, _ = open_state(SOUND)
    assert isinstance(state.wait().failure, ZeroDivisionError)
