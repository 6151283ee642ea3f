"""Run a study: to rows in memory, or to a file by way of its journal."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import binairo_lab
from binairo_lab.core.errors import InputError
from binairo_lab.core.progress import progress
from binairo_lab.studies.columns import CONSTANT, FORMAT, Columns, Row, as_text
from binairo_lab.studies.files import check_same_study, read_rows, write_rows
from binairo_lab.studies.journal import journal_for
from binairo_lab.studies.sources import Source
from binairo_lab.studies.workers import Workers


@dataclass(frozen=True)
class Report:
    """The `verdicts` of a file's rows, and how many of the rows an earlier run had made."""

    verdicts: Counter[str]
    earlier: int


def columns_of(source: Source) -> Columns:
    return source.columns | CONSTANT


def all_rows(source: Source, workers: Workers) -> list[Row]:
    stamp = _stamp(source)
    return [row + stamp for rows in _made(source, workers, 0) for row in rows]


def write_study(source: Source, workers: Workers, out: Path) -> Report:
    """Go on from wherever this study stopped. A file that holds anything else is refused."""
    stamp, total = _stamp(source), source.task_count * source.rows_each
    try:
        if (verdicts := _verdicts_in(out, stamp)).total() >= total:
            return Report(verdicts, total)
        with journal_for(out, stamp) as journal:
            earlier = journal.done * source.rows_each
            for rows in _made(source, workers, journal.done):
                journal.add(rows)
            _verdicts_in(out, stamp)  # another file may have taken the name meanwhile
            write_rows(out, columns_of(source), (row + stamp for row in journal.rows()))
    except OSError as error:
        raise InputError(
            f"the study cannot be written: {error.strerror or error}. Mend that and run it again: "
            "it goes on from where it stopped.",
            str(out),
        ) from error
    return Report(_verdicts_in(out, stamp), earlier)


def _stamp(source: Source) -> Row:
    """The values of the constant columns."""
    parameters = json.dumps(source.parameters | source.gauge.parameters, separators=(",", ":"))
    return [str(FORMAT), binairo_lab.__version__, parameters]


def _verdicts_in(out: Path, stamp: Row) -> Counter[str]:
    """The verdicts of the whole rows in a file that is there, which must be from this study."""
    verdicts: Counter[str] = Counter()
    if not out.exists() or (out.is_file() and not out.stat().st_size):
        return verdicts
    if not out.is_file():
        raise InputError("this is no plain file. Choose another name.", str(out))
    rows = read_rows(out)
    names = next(rows, [])
    for row in rows:
        found = dict(zip(names, row, strict=False))
        if [found.get(name) for name in CONSTANT] == stamp:
            verdicts[found.get("verdict", "")] += 1
            continue
        cut_short = len(row) < len(names) or stamp[-1].startswith(row[-1])
        if not (verdicts and cut_short and next(rows, None) is None):
            check_same_study(found, stamp, str(out))
    if not verdicts:
        check_same_study({}, stamp, str(out))
    return verdicts


def _made(source: Source, workers: Workers, start: int) -> Iterator[list[Row]]:
    """The rows of each task from `start` on, with a bar on a terminal or in a notebook."""
    names, unit = list(source.columns), "puzzles" if source.rows_each == 1 else "grids"
    with closing(workers.results(source.tasks(start))) as results:
        for made in progress(results, source.task_count, unit=unit, done=start):
            yield [[as_text(found.get(name)) for name in names] for found in made]
