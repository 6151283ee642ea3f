"""A comparison of encodings, as a chart."""

import io
from base64 import b64encode
from collections import Counter
from typing import TYPE_CHECKING

from binairo_lab.core.errors import listed
from binairo_lab.draw.palettes import LIGHT
from binairo_lab.draw.results import Bundle, bundle
from binairo_lab.draw.style import COLOURS, chart
from binairo_lab.prover.comparison import Comparison
from binairo_lab.prover.encodings import LINE_ENCODINGS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LOOKS = dict(zip(LINE_ENCODINGS, zip(COLOURS, "osD", strict=False), strict=True))
_MOST_SIZES_NAMED = 3
_DOTS_PER_INCH = 100


@bundle.register
def _(comparison: Comparison) -> Bundle:
    import matplotlib.pyplot as plt

    with chart() as axes:
        figure, png = plt.gcf(), io.BytesIO()
        try:
            draw_intervals(comparison, axes)
            figure.savefig(png, format="png", dpi=1.5 * _DOTS_PER_INCH)
        finally:
            plt.close(figure)
    data = {"text/plain": repr(comparison), "image/png": b64encode(png.getvalue()).decode()}
    return data, {"image/png": {"width": round(figure.get_figwidth() * _DOTS_PER_INCH)}}


def draw_intervals(comparison: Comparison, axes: "Axes") -> None:
    """Each encoding's mean work with its interval, the least at the top."""
    rows = comparison.summary.reset_index().to_dict("records")
    names = [f"{row['lines']} + {row['twins']}" for row in rows]
    for at, row in enumerate(rows):
        colour, marker = _LOOKS[row["lines"]]
        mean, low, high = (1000 * row[key] for key in ("deterministic_time", "low", "high"))
        axes.plot([low, high], [at, at], color=colour, linewidth=2.5)
        axes.plot(mean, at, color=colour, marker=marker, markersize=8)
        note = f"{mean:.2f}" + f" or more ({row['unknown']} out of time)" * bool(row["unknown"])
        axes.annotate(note, (high, at), (8, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(rows)), names, color=LIGHT.text)
    axes.margins(x=0.1)
    axes.set(xlim=(0, None), ylim=(len(rows) - 0.5, -0.5), ylabel="Lines + rule 3")
    axes.set_xlabel(f"Deterministic time of a proof, in thousandths\n{_sample(comparison)}")
    close = sum(row["low"] <= rows[0]["high"] for row in rows[1:])
    doubt = f"{close} other interval{'s overlap' if close > 1 else ' overlaps'} it"
    axes.set_title(f"Least search: {names[0]}\n({doubt if close else 'no interval overlaps it'})")


def _sample(comparison: Comparison) -> str:
    counts = Counter((each.rows, each.cols) for each in comparison.puzzles)
    sizes = [f"{rows}x{cols}" for rows, cols in sorted(counts)]
    named = listed(sizes) if len(sizes) <= _MOST_SIZES_NAMED else f"{sizes[0]} to {sizes[-1]}"
    return (
        f"Mean and 95% bootstrap interval of {len(comparison.puzzles):,} puzzles, {named}; "
        f"presolve {'on' if comparison.presolve else 'off'}"
    )
