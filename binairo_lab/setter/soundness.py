"""Try a user's technique on many positions, and let CP-SAT look for a case against it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from random import Random

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell, cell_name
from binairo_lab.core.rules import Rules
from binairo_lab.core.sizes import Size
from binairo_lab.core.symbols import other, words_for
from binairo_lab.generator.chance import shuffled, stream
from binairo_lab.kernel.solving import propagated, random_grid
from binairo_lab.kernel.table import up_to
from binairo_lab.prover.forcing import solution_against
from binairo_lab.solver.custom import OwnTechnique, name_of, own_findings

_AFTER = (None, "gap", "full-count", "whole-line")
"""Positions are tried as drawn, and after the techniques up to these, as in a trace."""


@dataclass(frozen=True)
class Counterexample:
    """In `position` the technique puts `symbol` in `cell`, and `solution` has the other."""

    position: Grid
    cell: Cell
    symbol: int
    solution: Grid


@dataclass(frozen=True, repr=False)
class Soundness(Drawn):
    """A technique had something to say in `fired` of the `positions` that it was tried on.

    `sound` is False with a `counterexample`, None if it never fired, and else True: evidence,
    and no proof for all positions.
    """

    technique: str
    positions: int
    fired: int
    counterexample: Counterexample | None = None
    timed_out: bool = False
    symbols: str = "suns"

    @property
    def sound(self) -> bool | None:
        return self.counterexample is None if self.fired else None

    def __str__(self) -> str:
        if case := self.counterexample:
            words = words_for(self.symbols)
            return (
                f"{self.technique} is not sound. It puts {words.a(case.symbol)} in "
                f"{cell_name(case.cell)}, and a solution has {words.a(other(case.symbol))} there."
            )
        tried = f"{self.positions:,} positions{' before the time limit' if self.timed_out else ''}"
        if not self.fired:
            return f"{self.technique} found nothing in {tried}, so it has not been tested."
        return (
            f"No counterexample to {self.technique}. It fired in {self.fired:,} of {tried}, "
            "and CP-SAT confirmed every cell."
        )

    def __repr__(self) -> str:
        outcome = {True: "no counterexample", False: "not sound", None: "never fired"}[self.sound]
        return f"<Soundness of {self.technique}: {outcome}>"


def positions(sizes: Sequence[Size], distinct: bool, seed: int) -> Iterator[Grid]:
    """Endless unfinished positions that have a solution, from nearly empty to nearly full."""
    for number, size in enumerate(cycle(sizes)):
        rng = stream(seed, "soundness", number)
        drawn = _thinned(random_grid(Rules(*size, distinct), rng), rng)
        after = shuffled(_AFTER, rng)[0]
        position = propagated(drawn, up_to(after)) if after else drawn
        if position and not position.is_full:
            yield position


def check(
    technique: OwnTechnique, tried: Iterable[Grid], symbols: str, deadline: Deadline
) -> Soundness:
    """Go through the positions as far as the first counterexample."""
    done = fired = 0
    case, timed_out = None, False
    try:
        for position in tried:
            deadline.check()
            claims = _claims(technique, position)
            case = _refute(position, claims, deadline)
            done, fired = done + 1, fired + bool(claims)
            if case:
                case = _stripped(technique, case, deadline)
                break
    except OutOfTime:
        timed_out = True
    return Soundness(name_of(technique), done, fired, case, timed_out, symbols)


def _stripped(technique: OwnTechnique, case: Counterexample, deadline: Deadline) -> Counterexample:
    """The counterexample without the givens that it does not need."""
    with suppress(OutOfTime):
        for cell in case.position.filled():
            smaller = case.position.without([cell])
            case = _refute(smaller, _claims(technique, smaller), deadline) or case
    return case


def _thinned(solution: Grid, rng: Random) -> Grid:
    share = rng.random()
    return solution.without(cell for cell in solution.filled() if rng.random() < share)


def _claims(technique: OwnTechnique, position: Grid) -> list[tuple[Cell, int]]:
    return [claim for found in own_findings(technique, position) for claim in found.cells.items()]


def _refute(
    position: Grid, claims: list[tuple[Cell, int]], deadline: Deadline
) -> Counterexample | None:
    solution = solution_against(position, claims, deadline) if claims else None
    if solution is None:
        return None
    cell, symbol = next((cell, symbol) for cell, symbol in claims if solution[cell] != symbol)
    return Counterexample(position, cell, symbol, solution)
