"""Positions from published tutorials get the step that their authors teach."""

from binairo_lab.core.places import cell_name
from binairo_lab.solver.tracing import trace
from tests.corpus import puzzle_of, records
from tests.solver.puzzles import next_step


def test_each_tutorial_position_gets_a_first_step_that_it_lists():
    positions = records("tutorial")
    assert len(positions) == 13
    for record in positions:
        step = next_step(puzzle_of(record))
        cells = {cell_name(cell): symbol for cell, symbol in step.cells.items()}
        assert step.technique == record["technique"], record["source"]
        assert cells, record["source"]
        assert cells.items() <= record["cells"].items(), record["source"]
        assert trace(puzzle_of(record))[0] == step
