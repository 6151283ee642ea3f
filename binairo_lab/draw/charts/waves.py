"""The width of each wave through one solve."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from binairo_lab.core.grid import Grid
from binairo_lab.draw.style import footnote, headline, side_legend, technique_colours
from binairo_lab.kernel.labelling import PAIR_OR_GAP, WEIGHTS

_HATCHES = {"twin": "..", "one-left": "//", "whole-line": "\\\\", "two-lines": "xx"}


def draw_waves(axes: Axes, puzzle: Grid, waves: pd.DataFrame) -> None:
    for name, colour in technique_colours(WEIGHTS).items():
        if len(part := waves[waves["technique"] == name]):
            look = {"color": colour, "hatch": _HATCHES.get(name), "edgecolor": "white"}
            axes.bar(part["wave"], part["width"], 0.9, label=name, linewidth=0, **look)  # type: ignore[arg-type]
    axes.set(xlabel="Wave", ylabel="Cells settled")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(False, axis="x")
    if len(waves):
        side_legend(axes, "Technique")
    hard = (~waves["technique"].isin([PAIR_OR_GAP, "full-count"])).sum()
    headline(axes, f"{hard} of {len(waves)} waves need more than a pair, a gap or a full count")
    footnote(
        axes,
        f"One {puzzle.rows}x{puzzle.cols} puzzle with {puzzle.givens} givens and an effort of "
        f"{waves['cost'].sum():,}. A wave fills every cell that the easiest technique settles.",
    )
