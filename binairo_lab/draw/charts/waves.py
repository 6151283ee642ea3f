"""The width of each wave through one solve."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from binairo_lab.core.grid import Grid
from binairo_lab.draw.charts.style import footnote, headline, paper, side_legend, technique_looks
from binairo_lab.kernel.labelling import PAIR_OR_GAP, WEIGHTS
from binairo_lab.solver.labels import EASY
from binairo_lab.words.phrases import counted

_HATCHES = (None, None, "..", "//", "\\\\", "xx")


def draw_waves(axes: Axes, puzzle: Grid, waves: pd.DataFrame) -> None:
    used = [name for name in WEIGHTS if name in set(waves["technique"])]
    for at, (name, look) in enumerate(technique_looks(used).items()):
        part = waves[waves["technique"] == name]
        look["hatch"] = look["hatch"] or _HATCHES[at % len(_HATCHES)]  # for print in grey
        axes.bar(part["wave"], part["width"], 0.9, label=name, lw=0, ec=paper(), **look)
    axes.set(xlabel="Wave", ylabel="Cells settled")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(False, axis="x")
    if len(waves):
        side_legend(axes, "Technique")
    hard = (~waves["technique"].isin([PAIR_OR_GAP, *EASY])).sum()
    headline(axes, f"{hard} of {len(waves)} waves need more than the easy techniques")
    clues = counted(puzzle.givens, "given")
    clues += f", {counted(len(puzzle.signs), 'sign')}" * bool(puzzle.signs)
    footnote(
        axes,
        f"One {puzzle.rows}x{puzzle.cols} puzzle with {clues} and an effort of "
        f"{waves['cost'].sum():,}. A wave fills every cell that the easiest technique settles.",
    )
