"""What a search by CP-SAT found, and the work that it took."""

from dataclasses import dataclass, field
from typing import Any, Self

from binairo_lab.core.grid import Grid
from binairo_lab.core.verdicts import Verdict


@dataclass(frozen=True, slots=True)
class Work:
    """CP-SAT's own counters. Unlike seconds, they are the same in every run."""

    conflicts: int = 0
    branches: int = 0
    deterministic_time: float = 0.0

    @classmethod
    def of(cls, solver: Any) -> Self:
        return cls(solver.num_conflicts, solver.num_branches, solver.deterministic_time)

    def __add__(self, other: "Work") -> "Work":
        return Work(
            self.conflicts + other.conflicts,
            self.branches + other.branches,
            self.deterministic_time + other.deterministic_time,
        )


@dataclass(frozen=True, slots=True)
class PartOfWork:
    """The counters of part of a search. CP-SAT reports its deterministic time only at the end."""

    conflicts: int = 0
    branches: int = 0


@dataclass
class Enumeration:
    """The solutions kept, whether no more exist, all the work, and that up to the first one."""

    solutions: list[Grid] = field(default_factory=list)
    exhausted: bool = False
    work: Work = field(default_factory=Work)
    to_first: PartOfWork | None = None

    def verdict(self) -> Verdict:
        if len(self.solutions) > 1:
            return "multiple"
        if not self.exhausted:
            return "unknown"
        return "unique" if self.solutions else "none"
