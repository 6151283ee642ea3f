"""Where a study's puzzles come from: a sampler, or the user."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import IO, Any, Protocol

from binairo_lab.core.grid import Grid, grid_from_code
from binairo_lab.core.sizes import Size
from binairo_lab.solver.custom import Rung
from binairo_lab.solver.labels import LEVEL_SIZES
from binairo_lab.studies.columns import (
    CONSTANT,
    DRAWN,
    OWN,
    Columns,
    Row,
    as_text,
    kept_names,
    kind_of,
    spelling,
)
from binairo_lab.studies.measuring import Measurer, Measures, signature
from binairo_lab.studies.samplers import Draw, Sample, grid_method

Work = Callable[[Any], list[Row]]
"""Makes the rows of one task, in whichever process: of one draw, or of one puzzle of the user's."""


class Source(Protocol):
    """A numbered series of tasks, each of which makes `rows_each` rows."""

    @property
    def measurer(self) -> Measurer: ...
    @property
    def task_count(self) -> int: ...
    @property
    def rows_each(self) -> int: ...
    @property
    def columns(self) -> Columns: ...
    @property
    def parameters(self) -> dict[str, object]: ...
    @property
    def own_techniques(self) -> list[Rung]: ...
    def tasks(self, start: int) -> Iterator[object]: ...
    def work(self, task_count: int) -> Work: ...


@dataclass(frozen=True)
class Sampling:
    """`count` draws at each size. Of `techniques`, `givens` and `levels`, one at most is used."""

    measurer: Measurer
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
        return self.measurer.columns | DRAWN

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

    @property
    def own_techniques(self) -> list[Rung]:
        return [
            rung
            for rungs in (*self.techniques, self.measurer.rungs)
            for rung in rungs
            if callable(rung)
        ]

    def tasks(self, start: int) -> Iterator[int]:
        return iter(range(start, self.task_count))

    def work(self, task_count: int) -> Work:
        return partial(self._rows, list(self.columns))

    def draw(self, size: Size, number: int) -> Draw:
        method = self.grids or ("backtracking" if self.sampler == "game" else None)
        return Draw(size, self.distinct, grid_method(method, size), self.seed, number)

    def levels_at(self, size: Size) -> tuple[str, ...]:
        """The levels asked for, or else the one that the game plays nearest to this size."""
        nearest = min(LEVEL_SIZES, key=lambda level: abs(LEVEL_SIZES[level] - min(size)))
        return self.levels or (nearest,)

    def _rows(self, names: list[str], task: int) -> list[Row]:
        draw = self.draw(self.sizes[task // self.count], task % self.count)
        return [
            _row(
                names,
                self.measurer.measure(sample.puzzle, sample.solution)
                | {"sampler": self.sampler, "seed": self.seed, "grid_id": sample.grid_id}
                | {"rejected": sample.rejected, "grids": draw.method, "number": draw.number}
                | {"techniques": sample.techniques},
            )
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
        self,
        measurer: Measurer,
        puzzles: Iterable[tuple[Grid, Mapping[str, object]]],
        spool: IO[bytes],
    ) -> None:
        self.measurer, self._spool = measurer, spool
        self.task_count = 0
        spellings: dict[str, set[str]] = {}
        digest = sha256()
        for grid, fields in puzzles:
            texts = {as_text(name): as_text(value) for name, value in fields.items()}
            for name, text in texts.items():
                spellings.setdefault(name, set()).add(spelling(text))
            line = json.dumps([grid.code, texts]).encode() + b"\n"
            spool.write(line)
            digest.update(line)
            self.task_count += 1
        spool.flush()
        self.own_techniques: list[Rung] = list(filter(callable, measurer.rungs))
        self.names = kept_names(spellings, measurer.columns | CONSTANT)
        self.columns = measurer.columns | {
            self.names[name]: kind_of(each) for name, each in spellings.items()
        }
        self.parameters: dict[str, object] = {
            "sampler": OWN,
            "count": self.task_count,
            "puzzles": f"sha256:{digest.hexdigest()[:16]}",
        }

    def tasks(self, start: int) -> Iterator[tuple[str, Measures]]:
        self._spool.seek(0)
        for code, texts in map(json.loads, islice(self._spool, start, None)):
            yield code, {self.names[name]: text for name, text in texts.items()}

    def work(self, task_count: int) -> Work:
        return partial(_own_row, self.measurer, list(self.columns))


def _own_row(measurer: Measurer, names: list[str], task: tuple[str, Measures]) -> list[Row]:
    puzzle = grid_from_code(task[0])
    found = measurer.measure(puzzle)
    # Puzzles with one solution between them were dug from one grid.
    grid = str(found.get("solution", puzzle))
    grid_id = f"{OWN}-{sha256(grid.encode()).hexdigest()[:12]}"
    return [_row(names, found | {"sampler": OWN, "grid_id": grid_id} | task[1])]


def _row(names: list[str], found: Measures) -> Row:
    return [as_text(found.get(name)) for name in names]
