"""Prove the same puzzles with several encodings and solvers, and compare their work."""

import math
import os
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from binairo_lab.core.confidence import mean_interval
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.progress import progress
from binairo_lab.prover.contenders import Contender
from binairo_lab.prover.encodings import ALL_RULES, allowed_lines
from binairo_lab.prover.other_solvers import CP_SAT
from binairo_lab.prover.proof import Proof, prove
from binairo_lab.prover.work import Work

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Drawn):
    """`runs` has a row for each puzzle and encoding, and `summary` one for each encoding.

    The summary is sorted by the mean of `measure`, whose 95% interval is `low` to `high`. If
    those are NaN, `withheld` says why. `disagrees` counts answers other than those of `prove`.
    """

    runs: "pd.DataFrame"
    summary: "pd.DataFrame"
    puzzles: tuple[Grid, ...]
    presolve: bool
    sample: str
    withheld: str = ""
    measure: str = "deterministic_time"

    def __repr__(self) -> str:
        note = f"; {self.withheld}" if self.withheld else ""
        return f"<Comparison: {len(self.summary)} encodings on {len(self.puzzles):,} puzzles{note}>"


def compare(
    puzzles: Sequence[Grid],
    contenders: Sequence[Contender],
    presolve: bool,
    sample: str,
    time_limit: float,
) -> Comparison:
    """Each proof has the time limit to itself."""
    import pandas as pd

    if any(each.lines == "table" for each in contenders):  # refuse a long table before any work
        allowed_lines(max(max(each.rows, each.cols) for each in puzzles), ALL_RULES)
    trials = list(product(puzzles, contenders))
    known = {
        puzzle: prove(puzzle, Deadline(time_limit)) for puzzle in progress(puzzles, len(puzzles))
    }
    shown = progress(trials, len(trials), unit="proofs")
    runs = pd.DataFrame([_run(known[puzzle], each, presolve, time_limit) for puzzle, each in shown])
    all_ours = all(each.solver == CP_SAT for each in contenders)
    keys = ["lines", "twins"] if all_ours else ["lines", "twins", "solver"]
    measure = "deterministic_time" if all_ours else "cpu_seconds"
    summary = pd.DataFrame(
        [_summary(rows, keys, measure) for _, rows in runs.groupby(keys, sort=False)]
    )
    summary = summary.sort_values(measure, kind="stable").set_index(keys)
    withheld = "; ".join(filter(None, summary.pop("withheld").unique()))
    summary.attrs["withheld"] = withheld
    return Comparison(runs, summary, tuple(puzzles), presolve, sample, withheld, measure)


def _run(known: Proof, contender: Contender, presolve: bool, time_limit: float) -> dict[str, Any]:
    puzzle, start = known.puzzle, _processor_time()
    proof = contender.prove(puzzle, presolve, time_limit)
    work = Work(proof.conflicts, proof.branches, proof.deterministic_time)
    return {
        "puzzle": puzzle.text,
        "distinct": puzzle.distinct,
        "lines": contender.lines,
        "twins": contender.twins,
        "verdict": proof.verdict,
        **(asdict(work) if contender.solver == CP_SAT else dict.fromkeys(asdict(work), math.nan)),
        "cpu_seconds": _processor_time() - start,
        "solver": contender.solver,
        "disagrees": _disagree(proof, known),
    }


def _processor_time() -> float:
    """Some solvers, such as MiniZinc's, run as programs of their own."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _disagree(proof: Proof, known: Proof) -> bool:
    if "unknown" in (proof.verdict, known.verdict):
        return False
    other_answer = known.verdict == "unique" and proof.solutions != known.solutions
    return proof.verdict != known.verdict or other_answer


def _summary(runs: "pd.DataFrame", keys: Sequence[str], measure: str) -> dict[str, Any]:
    """A puzzle that is listed twice counts once towards the interval."""
    mean = mean_interval(runs[measure].to_numpy(), runs["puzzle"].factorize()[0])
    return {
        **{key: runs[key].iloc[0] for key in keys},
        "deterministic_time": runs["deterministic_time"].mean(),
        "low": mean.low,
        "high": mean.high,
        "withheld": mean.withheld,
        "conflicts": runs["conflicts"].mean(),
        "cpu_seconds": runs["cpu_seconds"].mean(),
        "unknown": (runs["verdict"] == "unknown").sum(),
        "disagrees": runs["disagrees"].sum(),
    }
