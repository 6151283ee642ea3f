"""The ladder as the rules word it, on text and by listing everything. Slow, and plainly right."""

from itertools import product

from binairo_lab.core.breaks import breaks
from tests.reference import fits, valid_lines


def signs_along(grid, line):
    cells = grid.line_cells(line)
    return {at: grid.signs.get((cells[at], cells[at + 1])) for at in range(len(cells) - 1)}


def fillings(grid, line):
    text, signs = grid.line_text(line), signs_along(grid, line).items()
    parallel = [each for each in grid.lines() if each.direction == line.direction and each != line]
    taken = {grid.line_text(each) for each in parallel} if grid.distinct else ()
    return [
        full
        for full in valid_lines(len(text))
        if fits(text, full)
        and full not in taken
        and all((full[at] == full[at + 1]) == (sign == "=") for at, sign in signs if sign)
    ]


def written(line, text):
    return {line.cell(at): int(mark) for at, mark in enumerate(text)}


def shared(grid, ways):
    """The empty cells that are the same in all of some ways to fill cells."""
    first = ways[0] if ways else {}
    return {
        cell: symbol
        for cell, symbol in first.items()
        if grid[cell] is None and all(way[cell] == symbol for way in ways)
    }


def in_line(grid, line, technique):
    text, found, signs = grid.line_text(line), {}, signs_along(grid, line)
    short = [len(text) // 2 - text.count(mark) for mark in "01"]
    if technique == "whole-line" or (technique == "one-left" and 1 in short):
        return shared(grid, [written(line, each) for each in fillings(grid, line)])
    if technique == "twin" and short == [1, 1] and grid.distinct:
        ways = [text.replace(".", a, 1).replace(".", b) for a, b in ("01", "10")]
        taken = [grid.line_text(each) for each in grid.lines() if each.direction == line.direction]
        return shared(grid, [written(line, way) for way in ways if way not in taken])
    padded = f"  {text}  "
    for at, symbol in product(range(len(text)), (0, 1)):
        mine, other, near = str(symbol), str(1 - symbol), padded[at : at + 5]
        sides = [(signs.get(at - 1), near[1], near[0], near[3])]
        sides += [(signs.get(at), near[3], near[4], near[1])]
        applies = {
            "sign": any(side[:2] in (("=", mine), ("x", other)) for side in sides),
            "pair": other * 2 in (near[:2], near[3:]),
            "gap": near[1] + near[3] == other * 2,
            "equal-pair": any(side[:2] == ("=", ".") and other in side[2:] for side in sides),
            "full-count": short[1 - symbol] == 0,
        }
        if text[at] == "." and applies.get(technique):
            found[line.cell(at)] = symbol
    return found


def kept_pairs(grid, first, second):
    pairs = product(fillings(grid, first), fillings(grid, second))
    ways = [written(first, a) | written(second, b) for a, b in pairs]
    return [way for way in ways if not breaks(grid.with_cells(way))]


def neighbours(grid):
    """Each two unfinished parallel lines, 1 or 2 apart."""
    lines = [line for line in grid.lines() if "." in grid.line_text(line)]
    pairs = product(lines, lines)
    return [(a, b) for a, b in pairs if a.direction == b.direction and b.at - a.at in (1, 2)]


def clashes(grid):
    while not breaks(grid) and all(fillings(grid, line) for line in grid.lines()):
        found = (in_line(grid, line, "whole-line") for line in grid.lines())
        if not (cells := next(filter(None, found), None)):
            return False
        grid = grid.with_cells(cells)
    return True


def settled(grid, technique):
    """Every cell that one technique settles in a position."""
    if technique == "what-if":
        tries = product(grid.empties(), (0, 1))
        return {at: 1 - symbol for at, symbol in tries if clashes(grid.with_cells({at: symbol}))}
    if technique == "two-lines":
        found = [shared(grid, kept_pairs(grid, *two)) for two in neighbours(grid)]
    else:
        found = [in_line(grid, line, technique) for line in grid.lines()]
    return {cell: symbol for cells in found for cell, symbol in cells.items()}
