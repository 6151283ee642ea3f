"""Clauses, and gates and sums made of clauses. Literals are numbered as in DIMACS."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from binairo_lab.core.errors import InputError

Term = tuple[int, int]
"""A weight above zero, and the literal that adds it to a sum."""

_MOST_COUNTER_NODES = 500_000


class Cnf:
    """A formula that grows. A gate's variable is fixed by its inputs, so it adds no solutions."""

    def __init__(self, reserved: int) -> None:
        self.variables = reserved
        self.true = self.new()
        self.clauses = [[self.true]]

    def new(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, literals: Iterable[int]) -> None:
        """Demand that one of the literals holds."""
        clause = [literal for literal in literals if literal != -self.true]
        if self.true not in clause:
            self.clauses.append(clause or [-self.true])

    def any_of(self, literals: Sequence[int]) -> int:
        if len(literals) == 1:
            return literals[0]
        gate = self.new()
        self.add([-gate, *literals])
        for literal in literals:
            self.add([gate, -literal])
        return gate

    def all_of(self, literals: Sequence[int]) -> int:
        return -self.any_of([-literal for literal in literals])

    def odd(self, literals: Iterable[int]) -> int:
        """A literal that holds when an odd number of these do."""
        so_far = -self.true
        for literal in literals:
            gate = self.new()
            for a in (1, -1):
                for b in (1, -1):
                    self.add([a * so_far, b * literal, -a * b * gate])
            so_far = gate
        return so_far

    def sum_within(self, terms: Iterable[Term], ranges: Sequence[tuple[int, int]]) -> int:
        """A literal that holds when the sum lies in one of the ranges, ends included."""
        bounds = {bound for least, most in ranges for bound in (least, most + 1)}
        reaches = self._counter(sorted(terms, key=lambda term: -term[0]), bounds)
        return self.any_of([self.all_of([reaches[a], -reaches[b + 1]]) for a, b in ranges])

    def _counter(self, terms: Sequence[Term], bounds: set[int]) -> dict[int, int]:
        """For each bound, a literal for "the sum is at least this": a sequential counter."""
        rests = list(accumulate([weight for weight, _ in reversed(terms)], initial=0))[::-1]
        # Forwards: the amounts that may still be needed from each term on, and are in doubt.
        needs, nodes = [bounds], 0
        for (weight, _), rest in zip(terms, rests, strict=False):
            open_needs = [need for need in needs[-1] if 0 < need <= rest]
            needs.append({*open_needs, *[need - weight for need in open_needs]})
            nodes += len(open_needs)
            if nodes > _MOST_COUNTER_NODES:
                raise InputError("a sum in the model is too large to write as clauses.")
        # Backwards: a need is met without this term, or with it and the remainder.
        later: dict[int, int] = {}
        for at in reversed(range(len(needs))):
            here = {need: self.true if need <= 0 else -self.true for need in needs[at]}
            for need in sorted(need for need in needs[at] if 0 < need <= rests[at]):
                weight, literal = terms[at]
                without, remainder = later[need], later[need - weight]
                here[need] = gate = self.new()
                self.add([gate, -without])
                self.add([gate, -literal, -remainder])
                self.add([-gate, remainder])
                self.add([-gate, literal, without])
            later = here
        return later
