"""The title of each chart of a study: what its numbers show."""

import numpy as np
import pandas as pd

from binairo_lab.solver.labels import EASY
from binairo_lab.studies.chart_tables import ChartTable
from binairo_lab.studies.frames import SIZE
from binairo_lab.studies.ranking import spearman

_ENOUGH = 20
"""Puzzles that a group needs before a title speaks of it, where any group has so many."""


def of_givens(table: ChartTable) -> str:
    solid = _solid(table.numbers)
    means = solid.groupby(SIZE, observed=True)["estimate"]
    if means.size().max() < 2:
        least, most = solid["estimate"].min(), solid["estimate"].max()
        return f"These puzzles have {_span(least, most, '.1f')} givens on average"
    widest = (means.max() - means.min()).max()
    levels = "common levels" if len(solid) < len(table.numbers) else "levels"
    return f"Within a size, {levels} differ by at most {widest:.1f} givens"


def of_levels(numbers: pd.DataFrame) -> str:
    largest = numbers[numbers[SIZE] == (size := numbers[SIZE].max())]
    level = largest["level"][largest["estimate"] > 0].max()
    hardest = _solid(largest[largest["level"] == level])
    ends = [
        f"{row['estimate']:.0%} at {row['givens']:.0f} givens"
        for row in hardest.iloc[[0, -1]].to_dict("records")
    ]
    return f"Level {level} on the {size}: {', '.join(dict.fromkeys(ends))}"


def of_effort(table: ChartTable) -> str:
    groups = [group for _, group in table.rows.groupby(SIZE, observed=True) if len(group) > 2]
    found = [spearman(group, "givens", "effort").estimate for group in groups]
    if not (found := [each for each in found if not np.isnan(each)]):
        efforts = table.rows["effort"]
        return f"Effort is {_span(efforts.min(), efforts.max(), ',')}"
    span = _span(min(found), max(found), "+.2f").replace("-", "−")
    return f"Givens and effort correlate at ρ = {span} within a size"


def of_techniques(table: ChartTable) -> str:
    simple = table.numbers[table.numbers["technique"].isin(EASY)]
    found = simple.groupby("level", observed=True)["estimate"].sum()
    if found.empty:
        return "No step is by an easy technique"
    return f"The easy techniques make {_span(found.min(), found.max(), '.0%')} of the steps"


def of_scales(table: ChartTable) -> str:
    same = table.rows["level"].astype(str) == table.rows["book"].astype(str)
    return f"The two scales use the same word for {same.mean():.0%} of these puzzles"


def _solid(numbers: pd.DataFrame) -> pd.DataFrame:
    solid = numbers[numbers["n"] >= _ENOUGH]
    return solid if len(solid) > 1 else numbers


def _span(least: float, most: float, form: str) -> str:
    return " to ".join(dict.fromkeys([format(least, form), format(most, form)]))
