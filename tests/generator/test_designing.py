import numpy as np
import pytest

import binairo_lab as bl
from binairo_lab.generator import designing
from tests.reference import full_grids

ANSWER = "101010/010011/100101/011010/001101/110100"
MOVES = {
    "half-turn": [lambda given: np.rot90(given, 2)],
    "quarter-turn": [np.rot90],
    "mirror": [np.fliplr],
    "two-mirrors": [np.fliplr, np.flipud],
}


def has_pattern(puzzle, symmetry):
    given = np.array([[mark != "." for mark in row] for row in puzzle.text.split("/")])
    return all((move(given) == given).all() for move in MOVES[symmetry])


@pytest.mark.parametrize("symmetry", MOVES)
@pytest.mark.parametrize("level", ["easy", "normal", "hard", "crazy"])
def test_the_givens_have_the_pattern_and_the_puzzle_the_level(level, symmetry):
    puzzle = bl.design(level, size=8, symmetry=symmetry, seed=1)
    assert has_pattern(puzzle, symmetry)
    assert bl.grade(puzzle).level == level


@pytest.mark.parametrize("book", ["easy", "medium", "hard"])
def test_a_book_label_with_a_pattern_and_a_number_of_givens(book):
    puzzle = bl.design(book=book, size=(6, 10), symmetry="half-turn", givens=22, seed=1)
    assert has_pattern(puzzle, "half-turn")
    assert (puzzle.rows, puzzle.cols, puzzle.givens, bl.grade(puzzle).book) == (6, 10, 22, book)


@pytest.mark.parametrize("givens", [19, 25, 60])
def test_fewer_or_more_givens_than_usual(givens):
    puzzle = bl.design("hard", givens=givens, seed=2)
    assert (puzzle.givens, bl.grade(puzzle).level) == (givens, "hard")


def test_a_chosen_solution_is_the_one_solution():
    puzzle = bl.design("normal", solution=ANSWER, symmetry="mirror", givens=12, seed=1)
    assert [each.text for each in bl.prove(puzzle).solutions] == [ANSWER]
    assert (puzzle.givens, has_pattern(puzzle, "mirror")) == (12, True)


def test_a_solution_with_twins_needs_rule_3_off():
    twins = next(each for each in full_grids(6, 6, False) if len(set(each.text.split("/"))) < 6)
    with pytest.raises(bl.InputError, match="Switch rule 3 off"):
        bl.design(solution=twins.text)
    assert bl.prove(bl.design("easy", solution=twins.text, distinct=False)).solutions == (twins,)


def test_a_seed_repeats():
    made = [bl.design(symmetry="mirror", seed=seed) for seed in (5, 5, 6)]
    assert made[0] == made[1] != made[2]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"symmetry": "spiral"}, "half-turn"),
        ({"symmetry": "quarter-turn", "size": (6, 8)}, "needs a square"),
        ({"symmetry": "mirror", "givens": 21}, "Ask for 20 or 22"),
        ({"size": 6, "givens": 4}, "fewer than 5"),
        ({"size": 6, "givens": 36}, "36 cells"),
        ({"givens": 20.5}, "whole number"),
        ({"solution": ANSWER, "size": 8}, "Leave the size out"),
        ({"solution": "." + ANSWER[1:]}, "empty cells"),
        ({"solution": "0" + ANSWER[1:]}, "breaks a rule"),
        ({"level": "hard", "size": 4}, "exists"),
    ],
)
def test_an_order_that_cannot_be_met_is_refused_with_the_reason(order, reason):
    with pytest.raises(bl.InputError, match=reason):
        bl.design(**order)


def test_a_search_that_fails_says_how_near_it_came(monkeypatch):
    monkeypatch.setattr(designing, "_CELLS_TRIED", 3000)
    with pytest.raises(bl.InputError, match=r"none found\. The nearest had \d+ givens"):
        bl.design("easy", size=8, givens=3, seed=1)
