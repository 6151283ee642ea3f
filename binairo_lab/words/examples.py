"""A worked example in words. `rules` names those that some steps use, such as `rules A and B`."""

from binairo_lab.core.grid import Grid
from binairo_lab.words.book import clues_named, special_rules
from binairo_lab.words.phrases import counted


def say_opening(puzzle: Grid, steps: int, rules: str) -> str:
    first = f"This {puzzle.rows}×{puzzle.cols} puzzle has {clues_named(puzzle)}."
    last = (
        f"It takes {counted(steps, 'step')}, by {rules}." if steps else "No cell is left to fill."
    )
    return " ".join(filter(None, [first, special_rules(puzzle), last]))


def say_passing(steps: int, rules: str, last: bool) -> str:
    """The steps that pass before the next new rule, or after the `last`."""
    if not steps:
        return "That fills the grid." if last else "The very next step needs a new rule."
    verb = ("fill" if last else "follow") + "s" * (steps == 1)
    return f"{counted(steps, 'more step')} {verb}{' the grid' * last}, by {rules}."
