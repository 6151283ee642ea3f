"""Other ways to say the same rules to CP-SAT. They differ in size and speed, never in answers."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from binairo_lab.core.errors import InputError
from binairo_lab.core.rules import quota
from binairo_lab.prover.model import half_and_half, no_three_alike

MOST_TABLE_ROWS = 10_000
"""Enough for the 8,196 valid lines of 20 cells."""

TWIN_ENCODINGS = ("pairs", "all-different", "lazy")


class RulesOn(NamedTuple):
    """Which of rules 1 and 2 are on."""

    no_three: bool = True
    balance: bool = True


ALL_RULES = RulesOn()


class Automaton(NamedTuple):
    """Reads a line cell by cell from state 0. A move is a state, a symbol and the next state."""

    moves: list[tuple[int, int, int]]
    finals: list[int]


def by_clauses(model: CpModel, line: Sequence[IntVar], rules: RulesOn) -> None:
    """Two clauses for each three neighbours, and one sum."""
    if rules.no_three:
        no_three_alike(model, line)
    if rules.balance:
        half_and_half(model, line)


def by_table(model: CpModel, line: Sequence[IntVar], rules: RulesOn) -> None:
    """The line is one of a list of all the lines that keep the rules."""
    model.add_allowed_assignments(line, allowed_lines(len(line), rules))


def by_automaton(model: CpModel, line: Sequence[IntVar], rules: RulesOn) -> None:
    """A machine reads the line, and has no move that would break a rule."""
    moves, finals = line_automaton(len(line), rules)
    model.add_automaton(line, 0, finals, moves)


LINE_ENCODINGS: dict[str, Callable[[CpModel, Sequence[IntVar], RulesOn], None]] = {
    "clauses": by_clauses,
    "table": by_table,
    "automaton": by_automaton,
}


def all_different(model: CpModel, lines: Sequence[Sequence[IntVar]]) -> None:
    """Rule 3: each line, read as a binary number, has a value of its own."""
    values = []
    for line in lines:
        values.append(model.new_int_var(0, 2 ** len(line) - 1, ""))
        model.add(values[-1] == LinearExpr.weighted_sum(line, [2**at for at in range(len(line))]))
    model.add_all_different(values)


def differ_anywhere(model: CpModel, first: Sequence[IntVar], second: Sequence[IntVar]) -> None:
    """Rule 3 for two lines when rule 2 is off, so that one may hold all the other's ones."""
    places = [model.new_bool_var("") for _ in first]
    for a, b, here in zip(first, second, places, strict=True):
        model.add_bool_xor(a, b, ~here)
    model.add_bool_or(places)


@cache
def line_automaton(length: int, rules: RulesOn) -> Automaton:
    """A state is the run that the line ends on, and how many more ones than zeros it holds."""
    states = [("", 0)]
    moves = []
    for number, (run, lead) in enumerate(states):  # the list grows as states are met
        for symbol, mark in enumerate("01"):
            next_run = (run + mark if mark in run else mark) if rules.no_three else ""
            next_lead = lead + (1 if symbol else -1) if rules.balance else 0
            if len(next_run) < 3 and abs(next_lead) <= quota(length):
                if (next_run, next_lead) not in states:
                    states.append((next_run, next_lead))
                moves.append((number, symbol, states.index((next_run, next_lead))))
    return Automaton(moves, [number for number, (_, lead) in enumerate(states) if lead == 0])


@cache
def allowed_lines(length: int, rules: RulesOn) -> list[tuple[int, ...]]:
    """Every line that the automaton accepts. Too many for a table are refused."""
    moves, finals = line_automaton(length, rules)
    can_end = [set(finals)]  # the states that are 0, 1, 2... moves from a final one
    for _ in range(length):
        can_end.append({state for state, _, to in moves if to in can_end[-1]})
    lines: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for left in reversed(range(length)):
        onward = [move for move in moves if move[2] in can_end[left]]
        longer = (
            ((*start, symbol), to)
            for start, reached in lines
            for state, symbol, to in onward
            if state == reached
        )
        lines = list(islice(longer, MOST_TABLE_ROWS + 1))
        if len(lines) > MOST_TABLE_ROWS:
            raise InputError(
                f"a table for lines of {length} cells would have more than {MOST_TABLE_ROWS:,} "
                'rows. Choose lines="clauses" or lines="automaton".'
            )
    return [line for line, _ in lines]
