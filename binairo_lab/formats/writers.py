"""Puzzles as text, in forms that the reader takes back unchanged."""

import json
from collections.abc import Callable

from binairo_lab.core.errors import one_of
from binairo_lab.core.grid import TWINS_SUFFIX, Grid
from binairo_lab.formats.flat import FLAT_WIDTHS
from binairo_lab.formats.unruly import to_unruly

_ONE_LINE_FORMS: dict[str, Callable[[Grid], str]] = {
    "text": str,
    "code": lambda grid: grid.code,
    "unruly": to_unruly,
    "json": lambda grid: json.dumps({"puzzle": grid.text, "distinct": grid.distinct}),
    "csv": lambda grid: f"{grid.text},{grid.distinct}",
}
TEXT_FORMS = ("text", "grid", "code", "unruly", "json", "csv")


class Writer:
    """Writes puzzles one after another in one form, so that a long batch need not be held."""

    def __init__(self, form: str) -> None:
        self._form = one_of("form", form, TEXT_FORMS)
        self._last: Grid | None = None

    def write(self, grid: Grid) -> str:
        """The lines for the next puzzle, without the last line end."""
        last, self._last = self._last, grid
        if self._form == "grid":
            return _as_rows(grid, last)
        header = "puzzle,distinct\n" if self._form == "csv" and last is None else ""
        return header + _ONE_LINE_FORMS[self._form](grid)


def _as_rows(grid: Grid, last: Grid | None) -> str:
    """One row a line, under a size header only where the rows alone have two readings."""
    lines = grid.text.split("/")
    may_join_last = last is not None and last.rows < last.cols == grid.cols
    if grid.cols in FLAT_WIDTHS or may_join_last:
        lines.insert(0, f"{grid.rows}x{grid.cols}")
    if last is not None:
        lines.insert(0, "")
    if not grid.distinct:
        lines.append(TWINS_SUFFIX)
    return "\n".join(lines)
