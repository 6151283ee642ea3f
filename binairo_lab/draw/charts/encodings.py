"""A comparison of encodings, as a chart."""

import re
from collections.abc import Hashable, Mapping
from typing import Any

from matplotlib.axes import Axes

from binairo_lab.draw.charts.style import footnote, headline, ink, series_look
from binairo_lab.prover.comparison import Comparison
from binairo_lab.prover.contenders import OWN
from binairo_lab.words.phrases import counted, sizes_named

_LONGEST_SAMPLE = 200


def draw_comparison(comparison: Comparison, axes: Axes) -> None:
    """Each encoding's mean work with its interval, the least at the top."""
    rows = comparison.summary.reset_index().to_dict("records")
    names = list(map(_name, rows))
    ours = comparison.measure == "deterministic_time"
    for at, row in enumerate(rows):
        look = series_look(at)
        mean, low, high = (1000 * row[key] for key in (comparison.measure, "low", "high"))
        axes.plot([low, high], [at, at], color=look["color"], linewidth=2.5, solid_capstyle="butt")
        axes.plot(mean, at, **look)
        note = f"{mean:.2f}" + f" or more ({row['unknown']} out of time)" * bool(row["unknown"])
        note += f" ({row['disagrees']} wrong)" * bool(row["disagrees"])
        axes.annotate(note, (max(mean, high), at), (8, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(rows)), names, color=ink(), parse_math=False)
    axes.margins(x=0.12)
    axes.grid(False, axis="y")
    axes.set(xlim=(0, None), ylim=(len(rows) - 0.5, -0.5), ylabel="Lines + rule 3")
    axes.set_xlabel(
        "Deterministic time of a proof, in thousandths of CP-SAT's unit"
        if ours
        else "Processor time to build and prove, in milliseconds"
    )
    footnote(axes, _method(comparison))
    close = sum(row["low"] <= rows[0]["high"] for row in rows[1:])
    doubt = f"{close} other interval{'s overlap' if close > 1 else ' overlaps'} it"
    doubt = doubt if close else "no interval overlaps it"
    doubt = "on these puzzles" if comparison.withheld else doubt
    headline(axes, f"Least {'deterministic ' * ours}time: {names[0]}\n({doubt})")


def _name(row: Mapping[Hashable, Any]) -> str:
    name = row["lines"] if row["twins"] == OWN else f"{row['lines']} + {row['twins']}"
    return f"{name}, {row['solver']}" if "solver" in row else str(name)


def _method(comparison: Comparison) -> str:
    shapes = sorted({(each.rows, each.cols) for each in comparison.puzzles})
    sizes = sizes_named([f"{rows}x{cols}" for rows, cols in shapes])
    sample = comparison.sample[:_LONGEST_SAMPLE]
    puzzles = counted(len(comparison.puzzles), "puzzle")
    if not re.search(rf"\b{sizes}\b", sample.replace("×", "x")):  # the user may have named them
        puzzles += f", {sizes}"
    means = f"Means ({comparison.withheld})" if comparison.withheld else "Means with 95% intervals"
    return (
        f"{means}, presolve {'on' if comparison.presolve else 'off'}.\n"
        f"{puzzles}{sample and f': {sample}'}."
    )
