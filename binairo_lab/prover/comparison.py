"""Prove the same puzzles under several encodings, and compare the solver's work."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from binairo_lab.core.confidence import mean_interval
from binairo_lab.core.drawn import Drawn
from binairo_lab.core.grid import Grid
from binairo_lab.core.progress import progress
from binairo_lab.prover.encodings import RulesOn, allowed_lines
from binairo_lab.prover.open_model import OpenModel

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Drawn):
    """`runs` has a row for each puzzle and encoding, and `summary` one for each encoding.

    The summary is sorted by mean `deterministic_time`, whose 95% interval is `low` to `high`.
    If those are NaN, `withheld` says why.
    """

    runs: "pd.DataFrame"
    summary: "pd.DataFrame"
    puzzles: tuple[Grid, ...]
    presolve: bool
    sample: str
    withheld: str = ""

    def __repr__(self) -> str:
        note = f"; {self.withheld}" if self.withheld else ""
        return f"<Comparison: {len(self.summary)} encodings on {len(self.puzzles):,} puzzles{note}>"


def compare(
    puzzles: Sequence[Grid],
    lines: Sequence[str],
    twins: Sequence[str],
    presolve: bool,
    sample: str,
    time_limit: float,
) -> Comparison:
    """Each proof has the time limit to itself."""
    import pandas as pd

    if "table" in lines:  # refuse a table that is too long before any work is done
        allowed_lines(max(max(each.rows, each.cols) for each in puzzles), RulesOn())
    trials = list(product(puzzles, lines, twins))
    shown = progress(trials, len(trials), unit="proofs")
    runs = pd.DataFrame([_run(*trial, presolve, time_limit) for trial in shown])
    groups = runs.groupby(["lines", "twins"], sort=False)
    summary = pd.DataFrame([_summary(group) for _, group in groups])
    summary = summary.sort_values("deterministic_time", kind="stable").set_index(["lines", "twins"])
    withheld = "; ".join(filter(None, summary.pop("withheld").unique()))
    summary.attrs["withheld"] = withheld
    return Comparison(runs, summary, tuple(puzzles), presolve, sample, withheld)


def _run(puzzle: Grid, lines: str, twins: str, presolve: bool, time_limit: float) -> dict[str, Any]:
    start = time.process_time()
    model = OpenModel(puzzle, RulesOn(), lines, twins)
    proof = model.prove(presolve=presolve, time_limit=time_limit)
    return {
        "puzzle": puzzle.text,
        "distinct": puzzle.distinct,
        "lines": lines,
        "twins": twins,
        "verdict": proof.verdict,
        "conflicts": proof.conflicts,
        "branches": proof.branches,
        "deterministic_time": proof.deterministic_time,
        "cpu_seconds": time.process_time() - start,
    }


def _summary(runs: "pd.DataFrame") -> dict[str, Any]:
    """A puzzle that is listed twice counts once towards the interval."""
    mean = mean_interval(runs["deterministic_time"].to_numpy(), runs["puzzle"].factorize()[0])
    return {
        "lines": runs["lines"].iloc[0],
        "twins": runs["twins"].iloc[0],
        "deterministic_time": mean.estimate,
        "low": mean.low,
        "high": mean.high,
        "withheld": mean.withheld,
        "conflicts": runs["conflicts"].mean(),
        "cpu_seconds": runs["cpu_seconds"].mean(),
        "unknown": (runs["verdict"] == "unknown").sum(),
    }
