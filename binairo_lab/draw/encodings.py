"""A comparison of encodings, as a chart."""

from base64 import b64encode
from typing import TYPE_CHECKING

from binairo_lab.core.errors import listed
from binairo_lab.draw.palettes import LIGHT
from binairo_lab.draw.results import Bundle, bundle
from binairo_lab.draw.style import CHART_WIDTH, COLOURS, footnote, headline, off_screen
from binairo_lab.prover.comparison import Comparison
from binairo_lab.prover.encodings import LINE_ENCODINGS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LOOKS = dict(zip(LINE_ENCODINGS, zip(COLOURS, "osD", strict=False), strict=True))
_MOST_SIZES_NAMED = 3
_LONGEST_SAMPLE = 200


@bundle.register
def _(comparison: Comparison) -> Bundle:
    png = off_screen(lambda axes: _draw_intervals(comparison, axes))[1]
    data = {"text/plain": repr(comparison), "image/png": b64encode(png).decode()}
    return data, {"image/png": {"width": CHART_WIDTH}}


def _draw_intervals(comparison: Comparison, axes: "Axes") -> None:
    """Each encoding's mean work with its interval, the least at the top."""
    rows = comparison.summary.reset_index().to_dict("records")
    names = [f"{row['lines']} + {row['twins']}" for row in rows]
    for at, row in enumerate(rows):
        colour, marker = _LOOKS[row["lines"]]
        mean, low, high = (1000 * row[key] for key in ("deterministic_time", "low", "high"))
        axes.plot([low, high], [at, at], color=colour, linewidth=2.5, solid_capstyle="butt")
        axes.plot(mean, at, color=colour, marker=marker, markersize=6)
        note = f"{mean:.2f}" + f" or more ({row['unknown']} out of time)" * bool(row["unknown"])
        axes.annotate(note, (max(mean, high), at), (8, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(rows)), names, color=LIGHT.text)
    axes.margins(x=0.12)
    axes.grid(False, axis="y")
    axes.set(xlim=(0, None), ylim=(len(rows) - 0.5, -0.5), ylabel="Lines + rule 3")
    axes.set_xlabel("Deterministic time of a proof, in thousandths of CP-SAT's unit")
    footnote(axes, _method(comparison))
    close = sum(row["low"] <= rows[0]["high"] for row in rows[1:])
    doubt = f"{close} other interval{'s overlap' if close > 1 else ' overlaps'} it"
    doubt = doubt if close else "no interval overlaps it"
    doubt = "on these puzzles" if comparison.withheld else doubt
    headline(axes, f"Least search: {names[0]}\n({doubt})")


def _method(comparison: Comparison) -> str:
    shapes = sorted({(each.rows, each.cols) for each in comparison.puzzles})
    sizes = [f"{rows}x{cols}" for rows, cols in shapes]
    named = listed(sizes) if len(sizes) <= _MOST_SIZES_NAMED else f"{sizes[0]} to {sizes[-1]}"
    sample = f": {comparison.sample[:_LONGEST_SAMPLE]}" if comparison.sample else ""
    means = f"Means ({comparison.withheld})" if comparison.withheld else "Means with 95% intervals"
    return (
        f"{means}, presolve {'on' if comparison.presolve else 'off'}.\n"
        f"{len(comparison.puzzles):,} puzzles, {named}{sample}."
    )
