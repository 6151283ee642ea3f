"""`binairo-lab study`: many puzzles, measured, into one file."""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path

from binairo_lab.api.studies import with_fields
from binairo_lab.cli import options
from binairo_lab.cli.inputs import announced, puzzle_entries
from binairo_lab.cli.output import BAD_INPUT, NOT_UNIQUE, OK, tell
from binairo_lab.core.errors import InputError, listed
from binairo_lab.core.grid import Grid
from binairo_lab.solver.labels import ORDERS
from binairo_lab.studies import requests
from binairo_lab.studies.files import study_path
from binairo_lab.studies.running import Run, disk_errors, quiet_interrupt
from binairo_lab.studies.samplers import AT_RANDOM, GRID_METHODS, SAMPLERS
from binairo_lab.studies.sources import OwnPuzzles, TaskSource
from binairo_lab.studies.workers import Workers
from binairo_lab.words.phrases import counted

_MEASURING = ("order", "cp_sat", "time_limit", "steps", "search", "signs")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzles", nargs="*", metavar="PUZZLE", help="your own puzzles, in place of drawn ones")
    add(
        "--out",
        required=True,
        metavar="FILE",
        help="a .csv, .csv.gz or .parquet file. The same command goes on from where it stopped",
    )
    add("--size", help="sizes to draw, such as 6,8,10 or 8x12; with PUZZLE, the size to read")
    add("--count", type=int, metavar="N", help="for each size and value (default: 100)")
    add("--seed", type=int, help="the same seed gives the same rows (default: 0)")
    add("--sampler", choices=SAMPLERS, help="how puzzles are made (default: minimal)")
    add(
        "--techniques",
        action="append",
        metavar="LIST",
        help="dig as far as these allow: pair,gap,full-count or the book's ABC. "
        "Repeat it to dig the same grids with several sets",
    )
    add("--givens", metavar="LIST", help="numbers of givens: 30, 30,40 or 20:60:5")
    add("--level", metavar="LIST", help="the game sampler's levels (default: the size's own)")
    add(
        "--grids",
        choices=list(GRID_METHODS),
        help="how full grids are drawn (default: uniform up to 12x12, then chain; "
        "backtracking for the game)",
    )
    add("--order", choices=list(ORDERS), help="of the trace whose steps count (default: game)")
    add("--no-steps", dest="steps", action="store_false", help="leave out the counts of steps")
    add(
        "--search",
        metavar="LIST",
        help="add the nodes of a search at these strengths: constraints,lines",
    )
    add("--cp-sat", action="store_true", help="add CP-SAT's conflicts, branches and time")
    add("--jobs", type=int, metavar="J", help="worker processes (default: all cores)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--empty", metavar="MARK", help="with PUZZLE, the mark of an empty cell")
    options.add_distinct(parser)
    options.add_signs(parser)
    options.add_time_limit(parser)


def run(args: Namespace) -> int:
    try:
        with quiet_interrupt():
            return _run(args)
    except KeyboardInterrupt as stop:
        tell(str(stop))
        raise


def _run(args: Namespace) -> int:
    workers, out = Workers(args.jobs, args.scheduler), study_path(args.out)
    sets = requests.technique_sets(
        args.techniques and [each.replace(" ", "").split(",") for each in args.techniques]
    )
    measurer = requests.measurer(**{name: getattr(args, name) for name in _MEASURING})
    drawing = {name: getattr(args, name) for name in requests.DRAWING}
    if not args.puzzles:
        if args.size is None:
            raise InputError("a study needs --size, such as --size 6,8,10, or files of puzzles.")
        plan = requests.sampling(
            measurer, size=args.size, sets=sets, distinct=args.distinct, **drawing
        )
        return _write(plan, workers, out)
    requests.refuse_drawing(**drawing, techniques=args.techniques)
    unreadable: list[InputError] = []
    with disk_errors(), tempfile.TemporaryFile() as spool:
        own = OwnPuzzles(measurer, _readable(args, unreadable), spool)
        status = _write(own, workers, out) if own.task_count else BAD_INPUT
    return BAD_INPUT if unreadable else status


def _readable(
    args: Namespace, unreadable: list[InputError]
) -> Iterator[tuple[Grid, Mapping[str, object]]]:
    """The puzzles, each with its file's name if there are several. The rest are reported."""
    for outcome in announced(puzzle_entries(args)):
        if isinstance(outcome, InputError):
            tell(str(outcome))
            unreadable[:] = [outcome]
            continue
        grid, fields = with_fields(outcome)
        yield grid, {"file": outcome.file, **fields} if len(args.puzzles) > 1 else fields


def _write(source: TaskSource, workers: Workers, out: Path) -> int:
    tally, earlier = Run(source, workers).write(out)
    if notice := tally.notice():
        tell(f"{out}: {notice}")
    rows = tally.verdicts.total()
    doubtful = rows - tally.verdicts["unique"]
    words = f"{out}: {counted(rows, 'row')}"
    if earlier:
        words += f", {'all' if earlier >= rows else f'{earlier:,}'} from an earlier run"
    if source.parameters["sampler"] in AT_RANDOM:  # any verdict is as good as another
        counts = [f"{count:,} {verdict}" for verdict, count in tally.verdicts.most_common()]
        tell(f"{words}; verdicts: {listed(counts)}.")
        return NOT_UNIQUE if tally.verdicts["unknown"] else OK
    tell(f"{words}; {doubtful:,} not proved unique." if doubtful else f"{words}.")
    return NOT_UNIQUE if doubtful else OK
