"""Any table of estimates, as points with their intervals."""

import textwrap
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from binairo_lab.draw.palettes import LIGHT
from binairo_lab.draw.style import COLOURS, LEVEL_COLOURS, footnote, headline, side_legend

_MARKERS = "os^DXvP*"
_NAME_WIDTH = 28


def draw_estimates(axes: Axes, table: pd.DataFrame, title: str) -> None:
    """The columns before `n` are keys. Of two or more, the last one sets the colour."""
    keys = list(table.columns[: list(table.columns).index("n")])
    outer, inner = (keys[:-1], keys[-1:]) if len(keys) > 1 else (keys, [])
    groups, names = pd.factorize(_names(table, outer))
    series, labels = pd.factorize(_names(table, inner))
    places = groups + (series - (len(labels) - 1) / 2) * min(0.16, 0.8 / len(labels))
    for at, (label, colour, marker) in enumerate(zip(labels, cycle(COLOURS), cycle(_MARKERS))):
        part, y = table[series == at], places[series == at]
        colour = LEVEL_COLOURS.get(label, colour) if inner == ["level"] else colour
        axes.hlines(y, part["low"], part["high"], colour, linewidth=2)
        axes.plot(part["estimate"], y, marker, color=colour, markersize=5.5, label=label)
    axes.set_yticks(range(len(names)), list(names), parse_math=False, color=LIGHT.text)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.set_ylabel(", ".join(map(str, outer)).capitalize(), parse_math=False)
    axes.set_xlabel(table.attrs.get("measure", "Estimate"), parse_math=False)
    axes.grid(False, axis="y")
    if (neutral := table.attrs.get("neutral")) is not None:
        axes.axvline(neutral, color=LIGHT.muted, linewidth=1)
    if table.attrs.get("percent"):
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    if inner:
        side_legend(axes, str(inner[0]).capitalize())
    headline(axes, title)
    footnote(axes, f"{table.attrs.get('sample', '')} Lines are 95% intervals.".strip())


def _names(table: pd.DataFrame, keys: list[str]) -> "np.ndarray":
    rows = table[keys].astype(str).to_numpy().tolist()
    return np.array(
        [textwrap.fill(", ".join(row), _NAME_WIDTH) or "all" for row in rows], dtype=object
    )
