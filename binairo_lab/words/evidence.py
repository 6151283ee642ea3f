"""The headings over a step's evidence, and what is said of the part that is not shown."""

from binairo_lab.core.reasons import Fillings
from binairo_lab.core.rules import number_word
from binairo_lab.words.phrases import lines_named

CHAIN_HEADING = "The chain to the clash"


def cases_heading(cases: int) -> str:
    return f"The {number_word(cases)} cases"


def forcing_heading(lines: int, of: int) -> str:
    return f"The lines that force the cell: {lines} of the {of}"


def fillings_heading(fillings: Fillings) -> str:
    line, total = fillings.lines[0], fillings.count
    ways = "The one way" if total == 1 else f"The {number_word(total)} ways"
    return f"{ways} to finish {line}" + " (top on the left)" * (line.direction == "column")


def say_unshown(fillings: Fillings, struck_shown: int) -> str:
    """The fillings that are not listed, and the struck-out ones past those shown."""
    said = []
    if (more := fillings.count - len(fillings.listed)) > 0:
        said.append(f"And {more:,} more, with the same in the marked cells.")
    if twins := [twin for _, twin in fillings.struck[struck_shown:]]:
        said.append(f"Copies of {lines_named(twins)} are struck out too.")
    return " ".join(said)
