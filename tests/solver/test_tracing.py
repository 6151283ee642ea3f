import random

import pytest

import binairo_lab as bl
from binairo_lab.core.breaks import breaks
from binairo_lab.core.grid import empty_grid
from binairo_lab.prover.model import GridModel
from binairo_lab.prover.running import lean_solver
from binairo_lab.solver.labels import LADDER, ORDERS
from tests import reference
from tests.corpus import puzzle_of, records
from tests.solver import literal
from tests.solver.puzzles import of_every_level


def steps_by(technique):
    steps = [step for each in of_every_level() for step in bl.trace(each)]
    steps = [step for step in steps if step.technique == technique]
    assert steps
    return steps


@pytest.mark.parametrize("order", ORDERS)
def test_every_step_agrees_with_cp_sat(order):
    for puzzle in of_every_level():
        (solution,), position = bl.prove(puzzle).solutions, puzzle
        for step in bl.trace(puzzle, order=order):
            assert step.before == position
            assert step.cells
            assert all(position[at] is None and solution[at] == step.cells[at] for at in step.cells)
            position = step.after
        assert position == solution


@pytest.mark.parametrize("order", ORDERS)
def test_no_step_is_taken_while_a_lower_rung_has_one(order):
    for puzzle in of_every_level():
        for step in bl.trace(puzzle, order=order):
            rank = next(at for at, group in enumerate(ORDERS[order]) if step.technique in group)
            for lower in (each for group in ORDERS[order][:rank] for each in group):
                assert not literal.settled(step.before, lower), (step, lower)


@pytest.mark.parametrize("technique", ["one-left", "whole-line"])
def test_within_a_rung_the_fewest_fillings_come_first(technique):
    for step in steps_by(technique):
        grid = step.before
        rivals = [line for line in grid.lines() if literal.in_line(grid, line, technique)]
        assert step.evidence.count == min(len(literal.fillings(grid, line)) for line in rivals)


def test_then_reading_order():
    for step in steps_by("pair"):
        assert min(step.cells) == min(literal.settled(step.before, "pair"))


def test_a_search_names_lines_that_force_its_cell_and_none_to_spare():
    def solvable(grid, lines):
        model = GridModel(grid, lines)
        model.require_distinct(model.possible_twins())
        return lean_solver().solve(model.model).name == "OPTIMAL"

    for step in steps_by("search"):
        flipped = step.before.with_cells({at: 1 - symbol for at, symbol in step.cells.items()})
        assert not solvable(flipped, step.lines)
        for line in step.lines:
            assert solvable(flipped, [each for each in step.lines if each != line])


def test_the_highest_rung_of_a_trace_is_the_corpus_s_hardest():
    for record in records("graded"):
        trace = bl.trace(puzzle_of(record))
        assert trace.verdict == record["verdict"]
        if trace.verdict == "unique":
            assert max((step.technique for step in trace), key=LADDER.index) == record["hardest"]
            assert trace.end.text == record["solution"]


def test_faulty_puzzles_go_as_far_as_cells_are_forced_or_to_the_clash():
    rng, seen = random.Random(5), set()
    for _ in range(300):
        size, share = rng.choice([(4, 4), (4, 6), (6, 6)]), rng.uniform(0.1, 0.3)
        grid = reference.random_position(rng, *size, share=share, wrong=rng.choice([0, 1, 2]))
        truth, trace = reference.solutions(grid), bl.trace(grid)
        end = trace.end
        assert trace.verdict == ["none", "unique", "multiple"][min(len(truth), 2)]
        if truth:
            assert end == grid.with_cells(literal.shared(grid, [each.filled() for each in truth]))
        elif trace.steps:
            assert breaks(end) or not all(literal.fillings(end, line) for line in end.lines())
        seen.add((trace.verdict, bool(trace.steps)))
    assert {("none", True), ("multiple", True)} <= seen


def test_the_answer_says_when_the_limit_ended_it():
    trace = bl.trace(empty_grid(40, 40), time_limit=1e-4)
    assert trace.timed_out
    assert trace.verdict == "unknown"
    assert "time limit" in trace.ending


@pytest.mark.parametrize("options", [{"order": "books"}, {"symbols": "stars"}, {"order": ["x"]}])
def test_bad_options_are_refused(options):
    with pytest.raises(bl.InputError, match="must be"):
        bl.trace("00../...1/.0../....", **options)
