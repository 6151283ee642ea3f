"""Where a study's puzzles come from: a sampler, or the user."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from hashlib import sha256
from itertools import chain, islice
from typing import IO, Any, Protocol

from binairo_lab.core.deadline import Deadline, OutOfTime
from binairo_lab.core.grid import Grid, grid_from_code
from binairo_lab.core.rules import Rules
from binairo_lab.core.sizes import Size
from binairo_lab.kernel.engine import Pace
from binairo_lab.solver.custom import AnyTechnique, name_of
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
from binairo_lab.studies.measuring import Measurer, Measures, paced, signature
from binairo_lab.studies.samplers import Draw, Sample, grid_method

RowMaker = Callable[[Any], list[Row]]
"""Makes the rows of one task, in whichever process: of one draw, or of one puzzle of the user's."""


class TaskSource(Protocol):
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
    def own_techniques(self) -> list[AnyTechnique]: ...
    def tasks(self, start: int) -> Iterator[object]: ...
    def work(self, task_count: int) -> RowMaker: ...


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
    techniques: tuple[tuple[AnyTechnique, ...], ...] = ()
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
            "techniques": [signature(allowed) for allowed in self.techniques],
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

    @cached_property
    def own_techniques(self) -> list[AnyTechnique]:
        return list(filter(callable, chain(*self.techniques, self.measurer.techniques)))

    def tasks(self, start: int) -> Iterator[int]:
        return iter(range(start, self.task_count))

    def work(self, task_count: int) -> RowMaker:
        return partial(self._rows, list(self.columns), Pace(task_count))

    def draw(self, size: Size, number: int) -> Draw:
        method = self.grids or ("backtracking" if self.sampler in ("game", "random") else None)
        rules = Rules(*size, self.distinct)
        return Draw(rules, grid_method(method, size), self.seed, number, self.measurer.signs)

    def levels_at(self, size: Size) -> tuple[str, ...]:
        """The levels asked for, or else the one that the game plays nearest to this size."""
        nearest = min(LEVEL_SIZES, key=lambda level: abs(LEVEL_SIZES[level] - min(size)))
        return self.levels or (nearest,)

    def _rows(self, names: list[str], pace: Pace, task: int) -> list[Row]:
        size, rows = self.sizes[task // self.count], []
        draw = self.draw(size, task % self.count)
        origin: Measures = {"sampler": self.sampler, "seed": self.seed, "number": draw.number}
        origin["grids"] = None if self.sampler == "random" else draw.method
        for sample_for, columns in self._samplers(draw, size):
            deadline = Deadline(self.measurer.time_limit)
            try:
                with paced(pace, draw.rules, deadline) as compiled:
                    draw.compiled = compiled
                    sample = sample_for(deadline)
            except OutOfTime:  # a half-dug puzzle is not of this sampler, so the row has none
                found: Measures = {"rows": size[0], "cols": size[1], "distinct": self.distinct}
                found |= {"verdict": "unknown", "grid_id": draw.name()}
            else:
                found = self.measurer.measure(sample.puzzle, sample.solution, deadline, pace)
                found |= {"grid_id": sample.grid_id, "rejected": sample.rejected}
            rows.append(_row(names, found | origin | columns))
        pace.done += 1
        return rows

    def _samplers(
        self, draw: Draw, size: Size
    ) -> list[tuple[Callable[[Deadline], Sample], Measures]]:
        """For each row of a draw, what makes its puzzle, and the columns that say how."""
        match self.sampler:
            case "techniques":
                return [
                    (
                        partial(draw.techniques, allowed),
                        {"techniques": ",".join(map(name_of, allowed))},
                    )
                    for allowed in self.techniques
                ]
            case "givens":
                return [(partial(draw.givens, each, self.givens), {}) for each in self.givens]
            case "game":
                return [(partial(draw.game, level), {}) for level in self.levels_at(size)]
            case "planted":
                return [(partial(draw.planted, each), {}) for each in self.givens]
            case "random":
                return [(partial(draw.random, each), {}) for each in self.givens]
        return [(partial(draw.techniques, ["search"]), {})]


class OwnPuzzles:
    """The user's puzzles with their other fields, read once and kept in `spool`, a scratch file."""

    rows_each = 1

    def __init__(
        self,
        measurer: Measurer,
        puzzles: Iterable[tuple[Grid, Mapping[str, object]]],
        spool: IO[bytes],
    ) -> None:
        self._spool, self.task_count = spool, 0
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
            if grid.signs and not measurer.signs:
                measurer = replace(measurer, signs=True)
        spool.flush()
        self.measurer = measurer
        self.own_techniques: list[AnyTechnique] = list(filter(callable, measurer.techniques))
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

    def work(self, task_count: int) -> RowMaker:
        return partial(_own_row, self.measurer, list(self.columns), Pace(task_count))


def _own_row(
    measurer: Measurer, names: list[str], pace: Pace, task: tuple[str, Measures]
) -> list[Row]:
    puzzle = grid_from_code(task[0])
    found = measurer.measure(puzzle, None, Deadline(measurer.time_limit), pace)
    pace.done += 1
    # Puzzles with one solution between them were dug from one grid.
    grid = str(found.get("solution", puzzle))
    grid_id = f"{OWN}-{sha256(grid.encode()).hexdigest()[:12]}"
    return [_row(names, found | {"sampler": OWN, "grid_id": grid_id} | task[1])]


def _row(names: list[str], found: Measures) -> Row:
    return [as_text(found.get(name)) for name in names]
