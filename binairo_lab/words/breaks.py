"""A broken rule in words."""

from binairo_lab.core.breaks import Break
from binairo_lab.core.rules import number_word
from binairo_lab.core.symbols import words_for
from binairo_lab.words.phrases import cells_named, lines_named


def say_break(broken: Break, symbols: str = "suns") -> str:
    """The break as a clause, such as `r2c1, r2c2 and r2c3 are three suns in a row`."""
    cells, count = cells_named(broken.cells), number_word(len(broken.cells))
    if broken.kind == "twins":
        return f"{lines_named(broken.lines)} are the same"
    if broken.symbol is None:
        return f"{cells} differ, against the = between them"
    many = words_for(symbols).plural[broken.symbol]
    if broken.kind == "sign":
        return f"{cells} are both {many}, against the × between them"
    if broken.kind == "quota":
        return f"{broken.lines[0]} holds {count} {many}, more than half its cells"
    return f"{cells} are {count} {many} in a row"
