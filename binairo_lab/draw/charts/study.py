"""The charts of a study. Each draws a table, and returns the spots that stand for puzzles."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter

from binairo_lab.draw.charts import findings
from binairo_lab.draw.palettes import LIGHT
from binairo_lab.draw.style import (
    LEVEL_COLOURS,
    LEVEL_MARKERS,
    footnote,
    headline,
    side_legend,
    technique_colours,
    text_colour_on,
)
from binairo_lab.studies.chart_tables import ChartTable
from binairo_lab.studies.frames import SIZE, sample_words

Spots = pd.DataFrame
"""Rows of the study, each with the place `x`, `y` that stands for it on the chart."""

_LEVEL = "Game level"
_FEWEST_FOR_A_LINE = 5
_FEWEST_FOR_A_BAND = 30
_NARROWEST_LABELLED = 0.045


def draw_givens(axes: Axes, table: ChartTable) -> Spots:
    numbers, rows = table
    levels = list(numbers["level"].cat.remove_unused_categories().cat.categories)
    names = rows[SIZE].cat.categories
    offsets = numbers["level"].astype(str).map(levels.index) - (len(levels) - 1) / 2
    marks = numbers.assign(x=numbers[SIZE].cat.codes + 0.15 * offsets, y=numbers["estimate"])
    for level, part in marks.groupby("level", observed=True):
        colour, marker = LEVEL_COLOURS[str(level)], LEVEL_MARKERS[str(level)]
        axes.vlines(part["x"], part["p05"], part["p95"], colour, linewidth=7, alpha=0.25)
        sure = part[part["n"] >= _FEWEST_FOR_A_LINE]
        axes.vlines(sure["x"], sure["low"], sure["high"], colour, linewidth=1.5)
        axes.plot(part["x"], part["y"], marker, color=colour, markersize=5.5, label=level)
    axes.set_xticks(range(len(names)), list(names))
    axes.set(xlabel="Size", ylabel="Givens", xlim=(-0.5, len(names) - 0.5), ylim=(0, None))
    axes.grid(False, axis="x")
    side_legend(axes, _LEVEL)
    method = "Means with 95% intervals (from 5 puzzles up). A pale bar holds nine puzzles in ten."
    _finish(axes, findings.of_givens(table), method, rows)
    return _typical(rows, marks, [SIZE, "level"])


def draw_levels(axes: Axes, table: ChartTable) -> Spots:
    numbers, rows = table
    enough = numbers[numbers["n"] >= min(_FEWEST_FOR_A_BAND, numbers["n"].median())]
    marks = enough.assign(x=enough["givens"], y=enough["estimate"])
    for at, (size, of_size) in enumerate(marks.groupby(SIZE, observed=True)):
        for level, part in of_size.groupby("level", observed=True):
            colour, marker = LEVEL_COLOURS[str(level)], LEVEL_MARKERS[str(level)]
            axes.fill_between(part["x"], part["low"], part["high"], color=colour, alpha=0.18, lw=0)
            label = None if at else level
            axes.plot(part["x"], part["y"], color=colour, marker=marker, markersize=4, label=label)
        if marks[SIZE].nunique() > 1:
            top = of_size["high"].max()
            axes.text(of_size["x"].mean(), min(0.96, top + 0.02), str(size), ha="center")
    axes.set(xlabel="Givens", ylabel="Share of puzzles", ylim=(-0.02, 1.02))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    side_legend(axes, _LEVEL)
    method = "Bands are 95% intervals."
    if len(enough) < len(numbers):
        method += f" Points with under {enough['n'].min()} puzzles are left out."
    _finish(axes, findings.of_levels(enough), method, rows)
    return _typical(rows, marks, [SIZE, "givens", "level"])


def draw_effort(axes: Axes, table: ChartTable) -> Spots:
    numbers, rows = table
    nudge = (np.arange(len(rows)) * 0.618034 % 1 - 0.5) * 0.6 * (len(rows) > 50)
    spots = rows.assign(x=rows["givens"] + nudge, y=rows["effort"].astype(float).clip(lower=1))
    area, alpha = (5, 0.55) if len(rows) > 1000 else (22, 0.8)
    for level, part in spots.groupby("level", observed=True):
        look = {"color": LEVEL_COLOURS[str(level)], "marker": LEVEL_MARKERS[str(level)]}
        axes.scatter(part["x"], part["y"], area, alpha=alpha, lw=0, label=level, **look)  # type: ignore[arg-type]
    least = max(_FEWEST_FOR_A_LINE, min(_FEWEST_FOR_A_BAND, numbers["n"].median()))
    for _, part in numbers[numbers["n"] >= least].groupby(SIZE, observed=True):
        axes.plot(part["givens"], part["estimate"], color=LIGHT.paper, linewidth=4)
        axes.plot(part["givens"], part["estimate"], color=LIGHT.relied, linewidth=1.6)
        axes.vlines(part["givens"], part["low"].clip(lower=1), part["high"], LIGHT.relied, zorder=3)
    axes.set(xlabel="Givens", ylabel="Effort (log scale)", yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 1.5, 2, 3, 5, 7)))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_minor_formatter(NullFormatter())
    side_legend(axes, _LEVEL, markerscale=(36 / area) ** 0.5)
    method = "A point is a puzzle, nudged sideways. A line is one size's mean, with 95% intervals."
    _finish(axes, findings.of_effort(table), method, rows)
    return spots


def draw_techniques(axes: Axes, table: ChartTable) -> Spots:
    numbers, rows = table
    levels = list(numbers["level"].unique())
    ends = numbers.groupby("level", observed=True)["estimate"].cumsum()
    places = numbers["level"].astype(str).map(levels.index)
    marks = numbers.assign(x=ends - numbers["estimate"] / 2, y=places)[numbers["estimate"] > 0]
    for name, colour in technique_colours(numbers["technique"]).items():
        part = marks[marks["technique"] == name]
        if len(part):
            widths, lefts = part["estimate"], part["x"] - part["estimate"] / 2
            bars = axes.barh(part["y"], widths, 0.7, lefts, color=colour, label=name, ec="white")
            texts = [f"{each:.0%}" * (each >= _NARROWEST_LABELLED) for each in widths]
            axes.bar_label(bars, texts, label_type="center", color=text_colour_on(colour), size=9)
    _level_ticks(axes, numbers)
    axes.set(xlabel="Mean share of a puzzle's steps", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    side_legend(axes, "Technique")
    reach = (numbers["high"] - numbers["estimate"]).max()
    method = f"Each 95% interval is within {100 * reach:.1f} points." * bool(reach > 0)
    _finish(axes, findings.of_techniques(table), method, rows)
    return _typical(rows, marks, ["level"])


def draw_scales(axes: Axes, table: ChartTable) -> Spots:
    numbers, rows = table
    levels, books = list(numbers["level"].unique()), list(numbers["book"].unique())
    marks = numbers.assign(
        x=numbers["book"].astype(str).map(books.index),
        y=numbers["level"].astype(str).map(levels.index),
    )
    found = numbers["estimate"].to_numpy().reshape(len(levels), len(books))
    axes.imshow(found, cmap="Blues", vmin=0, vmax=1.15, aspect="auto")
    for mark in marks[marks["estimate"] > 0].to_dict("records"):
        text = f"{mark['estimate']:.1%}\n{100 * mark['low']:.1f} to {100 * mark['high']:.1f}"
        colour = LIGHT.paper if mark["estimate"] > 0.6 else LIGHT.text
        axes.text(mark["x"], mark["y"], text, color=colour, ha="center", va="center", size=9)
    axes.set_xticks(range(len(books)), books)
    axes.set_xlabel("Book label")
    _level_ticks(axes, numbers)
    method = "The share of each level's puzzles, with its 95% interval. A blank cell has none."
    _finish(axes, findings.of_scales(table), method, rows)
    return _typical(rows, marks, ["level", "book"])


DRAWINGS: dict[str, Callable[[Axes, ChartTable], Spots]] = {
    "givens": draw_givens,
    "levels": draw_levels,
    "effort": draw_effort,
    "techniques": draw_techniques,
    "scales": draw_scales,
}


def _level_ticks(axes: Axes, numbers: pd.DataFrame) -> None:
    levels = numbers.drop_duplicates("level")
    names = [f"{level}\n({n:,})" for level, n in zip(levels["level"], levels["n"], strict=True)]
    axes.set_yticks(range(len(names)), names)
    axes.set(ylabel=f"{_LEVEL} (puzzles)", ylim=(len(names) - 0.5, -0.5))
    axes.grid(False)


def _finish(axes: Axes, finding: str, method: str, rows: pd.DataFrame) -> None:
    headline(axes, finding)
    footnote(axes, f"{sample_words(rows)} {method}")


def _typical(rows: pd.DataFrame, marks: pd.DataFrame, keys: Sequence[str]) -> Spots:
    """For each mark that stands for a group, the group's puzzle of median effort."""
    ranked = rows.sort_values("effort", kind="stable") if "effort" in rows else rows
    groups = ranked.groupby(list(keys), observed=True)
    middle = ranked[groups.cumcount() == groups["rows"].transform("size") // 2]
    return middle.drop(columns=["x", "y"], errors="ignore").merge(marks[[*keys, "x", "y"]])
