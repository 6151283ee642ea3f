"""Where a study's puzzles come from: a sampler, or the user."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import IO, Protocol

from binairo_lab.core.grid import Grid, grid_from_code
from binairo_lab.core.sizes import Size
from binairo_lab.solver.custom import Rung
from binairo_lab.solver.labels import LEVEL_SIZES
from binairo_lab.studies.columns import (
    CONSTANT,
    DRAWN,
    OWN,
    Columns,
    Kind,
    as_text,
    kept_names,
    kind_of,
)
from binairo_lab.studies.measuring import Gauge, Measures, signature
from binairo_lab.studies.samplers import Draw, Sample, grid_method

Task = Callable[[], list[Measures]]
"""Makes the rows of one draw, or of one puzzle of the user's, in whichever process."""


class Source(Protocol):
    """A numbered series of tasks, each of which makes `rows_each` rows."""

    @property
    def gauge(self) -> Gauge: ...
    @property
    def task_count(self) -> int: ...
    @property
    def rows_each(self) -> int: ...
    @property
    def columns(self) -> Columns: ...
    @property
    def parameters(self) -> dict[str, object]: ...
    def tasks(self, start: int) -> Iterator[Task]: ...


@dataclass(frozen=True)
class Sampling:
    """`count` draws at each size. Of `techniques`, `givens` and `levels`, one at most is used."""

    gauge: Gauge
    sampler: str
    sizes: tuple[Size, ...]
    count: int
    seed: int
    distinct: bool
    grids: str | None
    techniques: tuple[tuple[Rung, ...], ...] = ()
    givens: tuple[int, ...] = ()
    levels: tuple[str, ...] = ()

    @property
    def task_count(self) -> int:
        return len(self.sizes) * self.count

    @property
    def rows_each(self) -> int:
        return len(self.techniques or self.givens or self.levels) or 1

    @property
    def columns(self) -> Columns:
        return self.gauge.columns | DRAWN

    @property
    def parameters(self) -> dict[str, object]:
        values = {
            "techniques": [signature(rungs) for rungs in self.techniques],
            "givens": list(self.givens),
            "level": list(self.levels),
        }
        return {
            "sampler": self.sampler,
            "size": [f"{rows}x{cols}" for rows, cols in self.sizes],
            "count": self.count,
            "seed": self.seed,
            "distinct": self.distinct,
            "grids": [self.draw(size, 0).method for size in self.sizes],
            **{name: each for name, each in values.items() if each},
        }

    def tasks(self, start: int) -> Iterator[Task]:
        for at in range(start, self.task_count):
            yield partial(self._rows, self.draw(self.sizes[at // self.count], at % self.count))

    def draw(self, size: Size, number: int) -> Draw:
        method = self.grids or ("backtracking" if self.sampler == "game" else None)
        return Draw(size, self.distinct, grid_method(method, size), self.seed, number)

    def levels_at(self, size: Size) -> tuple[str, ...]:
        """The levels asked for, or else the one that the game plays nearest to this size."""
        nearest = min(LEVEL_SIZES, key=lambda level: abs(LEVEL_SIZES[level] - min(size)))
        return self.levels or (nearest,)

    def _rows(self, draw: Draw) -> list[Measures]:
        return [
            self.gauge.measure(sample.puzzle, sample.solution)
            | {"sampler": self.sampler, "seed": self.seed, "grid_id": sample.grid_id}
            | {"rejected": sample.rejected, "grids": draw.method, "number": draw.number}
            | {"techniques": sample.techniques}
            for sample in self._samples(draw)
        ]

    def _samples(self, draw: Draw) -> Iterable[Sample]:
        match self.sampler:
            case "techniques":
                return draw.techniques(self.techniques)
            case "givens":
                return draw.givens(self.givens)
            case "game":
                return map(draw.game, self.levels_at(draw.size))
        return [draw.minimal()]


class OwnPuzzles:
    """The user's puzzles with their other fields, read once and kept in `spool`, a scratch file."""

    rows_each = 1

    def __init__(
        self, gauge: Gauge, puzzles: Iterable[tuple[Grid, Mapping[str, object]]], spool: IO[bytes]
    ) -> None:
        self.gauge, self._spool = gauge, spool
        self.task_count = 0
        kinds: dict[str, Kind | None] = {}
        digest = sha256()
        for grid, fields in puzzles:
            texts = {as_text(name): as_text(value) for name, value in fields.items()}
            for name, text in texts.items():
                kinds[name] = kind_of(text, kinds.get(name))
            line = json.dumps([grid.code, texts]).encode() + b"\n"
            spool.write(line)
            digest.update(line)
            self.task_count += 1
        self.names = kept_names(kinds, gauge.columns | CONSTANT)
        self.columns = gauge.columns | {self.names[name]: kinds[name] or "text" for name in kinds}
        self.parameters: dict[str, object] = {
            "sampler": OWN,
            "count": self.task_count,
            "puzzles": f"sha256:{digest.hexdigest()[:16]}",
        }

    def tasks(self, start: int) -> Iterator[Task]:
        self._spool.seek(0)
        for code, texts in map(json.loads, islice(self._spool, start, None)):
            others = {self.names[name]: text for name, text in texts.items()}
            yield partial(_own_row, self.gauge, grid_from_code(code), others)


def _own_row(gauge: Gauge, puzzle: Grid, others: Measures) -> list[Measures]:
    found = gauge.measure(puzzle)
    # Puzzles with one solution between them were dug from one grid.
    grid = str(found.get("solution", puzzle))
    grid_id = f"{OWN}-{sha256(grid.encode()).hexdigest()[:12]}"
    return [found | {"sampler": OWN, "grid_id": grid_id} | others]
