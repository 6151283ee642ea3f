"""A step's evidence is enough: CP-SAT, given nothing else, cannot fill its cells otherwise.

A sample of the corpus is checked by default. For all of it, with the counts:

    BINAIRO_WHOLE_CORPUS=1 pytest -s tests/solver/test_evidence.py
"""

import os
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import Deadline
from binairo_lab.prover.forcing import any_solution
from binairo_lab.solver.labels import TECHNIQUES
from binairo_lab.solver.steps import MOST_LISTED, Chain, Fillings, Pairs
from binairo_lab.solver.tracing import trace
from binairo_lab.teaching.drills import make_drill
from tests.corpus import puzzle_of, records
from tests.reference import grid_of
from tests.solver.puzzles import next_step

WHOLE_CORPUS = bool(os.environ.get("BINAIRO_WHOLE_CORPUS"))
LONGEST_SIDE = 20


class Checker:
    """Asks CP-SAT about each cell of a step. Equal cases in parallel lines are asked once."""

    def __init__(self):
        self.answers = {}

    def forces(self, step):
        named = set(step.because)
        alone = step.before.without(cell for cell in step.before.filled() if cell not in named)
        return all(self._refutes(alone, step.lines, *each) for each in step.cells.items())

    def _refutes(self, alone, lines, cell, symbol):
        flipped = alone.with_cells({cell: 1 - symbol})
        case = (flipped, lines)
        if len({line.direction for line in lines}) == 1:  # then it is only their text that counts
            case = (flipped.distinct, tuple(map(flipped.line_text, lines)))
        if case not in self.answers:
            self.answers[case] = any_solution(flipped, Deadline(600), lines) is None
        return self.answers[case]


def unique_puzzles(longest):
    found = [each for name in ("graded", "extreme", "published") for each in records(name)]
    sides = (max(grid.rows, grid.cols) for grid in map(puzzle_of, found))
    return [
        each
        for each, side in zip(found, sides, strict=True)
        if side <= longest and each["verdict"] == "unique"
    ]


def sample():
    """A few small puzzles for each hardest technique."""
    by_hardest = {}
    for record in unique_puzzles(12):
        by_hardest.setdefault(record["hardest"], []).append(record)
    chosen = [Random(0).sample(some, min(3, len(some))) for some in by_hardest.values()]
    return [record for some in chosen for record in some]


@pytest.mark.parametrize("order", ["game", "book"])
def test_the_evidence_alone_forces_each_step(order):
    puzzles = unique_puzzles(LONGEST_SIDE) if WHOLE_CORPUS else sample()
    checker, steps_checked = Checker(), Counter()
    for record in puzzles:
        steps = trace(puzzle_of(record), order=order, deadline=Deadline(1200))
        assert steps.end.text == record["solution"], record["puzzle"]
        for step in steps:
            assert all(step.before[cell] is not None for cell in step.because)
            assert checker.forces(step), (str(step.before), step.text)
            steps_checked[step.technique] += 1
    print(f"\n{order}: {len(puzzles)} puzzles, {steps_checked.total()} steps {dict(steps_checked)}")
    print(f"{len(checker.answers)} different cases put to CP-SAT")
    unused = "twin" if order == "game" else "one-left"
    assert set(steps_checked) >= set(TECHNIQUES) - {unused}


def test_the_check_fails_when_evidence_is_left_out():
    for technique in ("pair", "gap", "full-count", "twin", "two-lines"):
        step = make_drill(technique, seed=1).steps[0]
        assert Checker().forces(step)
        assert not Checker().forces(replace(step, because=()))
    assert not Checker().forces(replace(step, lines=step.lines[:-1]))


def completions(step, line):
    """By brute force, the ways to finish a line that break no rule in it and copy no line."""
    text = step.before.line_text(line)
    parallel = [each for each in step.before.lines() if each.direction == line.direction]
    taken = set(map(step.before.line_text, parallel))
    full = map("".join, product(*("01" if mark == "." else mark for mark in text)))
    return [
        each
        for each in full
        if "000" not in each and "111" not in each and 2 * each.count("0") == len(each)
        if each not in taken
    ]


@pytest.mark.parametrize("technique", ["twin", "one-left", "whole-line"])
def test_the_fillings_on_record_are_the_lines_fillings(technique):
    for number in range(15):
        for step in make_drill(technique, seed=0, number=number).steps:
            assert isinstance(step.evidence, Fillings)
            expected = completions(step, step.evidence.line)
            assert step.evidence.count == len(expected)
            assert list(step.evidence.listed) == expected[:MOST_LISTED]
            for text, twin in step.evidence.struck:
                assert step.before.line_text(twin) == text


def test_each_failed_pair_breaks_the_crossing_line_named_for_it():
    for number in range(20):
        for step in make_drill("two-lines", seed=0, number=number).steps:
            assert isinstance(step.evidence, Pairs)
            lines = [each.line for each in step.evidence.fillings]

            def written(texts, step=step, lines=lines):
                pairs = zip(lines, texts, strict=True)
                cells = {line.cell(at): int(m) for line, text in pairs for at, m in enumerate(text)}
                return step.before.with_cells(cells)

            against = [
                texts
                for texts in product(*(completions(step, line) for line in lines))
                if any(written(texts)[cell] != symbol for cell, symbol in step.cells.items())
            ]
            assert step.evidence.failed_count == len(against)
            assert len(step.evidence.failed) == min(len(against), MOST_LISTED)
            for *texts, crossing in step.evidence.failed:
                assert tuple(texts) in against
                shown = {(each.kind, each.lines) for each in breaks(written(texts))}
                assert (crossing.kind, crossing.lines) in shown


def test_a_chain_runs_from_the_supposition_to_its_clash():
    beyond = [each for each in unique_puzzles(8) if each["hardest"] == "what-if"][:8]
    steps = [step for each in beyond for step in trace(puzzle_of(each))]
    chains = [(step, step.evidence) for step in steps if isinstance(step.evidence, Chain)]
    assert chains
    for step, chain in chains:
        position = step.before.with_cells({chain.cell: chain.symbol})
        for link in chain.steps:
            assert link.before == position
            position = link.after
        assert position == chain.clash.position
        assert breaks(position) or not completions(replace(step, before=position), chain.clash.line)


def test_evidence_on_long_lines_is_counted_and_not_listed():
    # The row lacks four 0s, and each of its four runs of three empty cells needs one.
    rows = ["0...0...0...0...0.", *["." * 18] * 3]
    step = next_step(grid_of("/".join(rows), distinct=False))
    assert step.cells == {(0, 17): 1}
    assert step.evidence.count == len(completions(step, step.lines[0])) > MOST_LISTED
    assert len(step.evidence.listed) == MOST_LISTED
