"""Read a journal that any version wrote, and bring an earlier version's up to date.

Format 1, which version 0.1.0 wrote, has no names of columns, check values or versions.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

from binairo_lab.core.errors import InputError
from binairo_lab.core.writing import replacing
from binairo_lab.studies import columns as known
from binairo_lab.studies.columns import Columns, Row
from binairo_lab.studies.journal_lines import (
    JOURNAL_FORMAT,
    checked,
    content_of,
    first_line,
    heading_line,
    holds_rows,
    json_line,
    parse_heading,
    sound_lines,
)
from binairo_lab.studies.stamps import LEFT_ALONE, Stamp, check_same_study, is_earlier, stamped


def read_journal(path: Path) -> list[Row]:
    """The names of the columns, and then each row, as a finished study's file would hold them."""
    with _reading(path), path.open("rb") as file:
        heading = parse_heading(first_line(file))
        rows = list(chain.from_iterable(_tasks(file, heading)))
        names = heading.get("columns") or _names_in_format_1(heading, rows)
        return [[*names, *known.CONSTANT], *[stamped(row, heading) for row in rows]]


def migrate(path: Path, stamp: Stamp, columns: Columns) -> None:
    """Rewrite an earlier version's journal of this study. A column that it lacks is left empty."""
    with path.open("rb") as old:
        heading = parse_heading(first_line(old))
    if not is_earlier(heading.get("version")):
        return
    check_same_study(heading, stamp, str(path), or_earlier=True)
    with _reading(path), replacing(path) as new, path.open("rb") as old:
        names = [*(heading.get("columns") or known.in_first_release(columns)), "version"]
        old.readline()
        new.write(heading_line(stamp, columns))
        for done, rows in enumerate(_tasks(old, heading)):
            by_name = [dict(zip(names, row, strict=True)) for row in rows]
            fitted = [[each.get(name, "") for name in [*columns, "version"]] for each in by_name]
            new.write(checked(json_line(fitted), done))


def _tasks(file: IO[bytes], heading: dict[str, Any]) -> Iterator[list[Row]]:
    """The rows of each task in the lines after a heading, of either format."""
    if heading.get("journal") == JOURNAL_FORMAT:
        yield from (content_of(line) for line in sound_lines(file) if holds_rows(line))
    elif heading.keys() == known.CONSTANT.keys():
        for rows in (json.loads(line) for line in file if line.endswith(b"\n")):
            yield [[*map(known.as_text, row), heading["version"]] for row in rows]
    else:
        raise ValueError


def _names_in_format_1(stamp: Stamp, rows: list[Row]) -> list[str]:
    """The parameters tell our columns. Those of the user's can only be numbered."""
    asked = json.loads(stamp["parameters"])
    techniques = [each.partition("#")[0] for each in asked["order"].split(",")]
    names = [
        *known.measured(signs=False),
        *[known.count_column(known.STEPS, each) for each in techniques],
        *known.in_first_release(known.SOLVER_WORK if asked["cp_sat"] else {}),
        *known.ORIGIN,
        *(known.DRAWN if asked["sampler"] != known.OWN else ()),
    ]
    others = len(rows[0]) - 1 - len(names) if rows else 0
    return names + [f"{known.INPUT}{at + 1}" for at in range(others)]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        reason = f"this is no unfinished study, or it is damaged, or newer. {LEFT_ALONE}"
        raise InputError(reason, str(path)) from error
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror or error}.", str(path)) from error
