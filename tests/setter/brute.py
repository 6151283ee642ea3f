"""What a diagnosis should say of a small puzzle, from the list of all full grids."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import dist

from tests.reference import full_grids


@cache
def _having(rows, cols, distinct):
    """For each given and each sign, the full grids that have it, as one bit for each grid."""
    grids = full_grids(rows, cols, distinct)[::-1]
    every, having = (1 << len(grids)) - 1, {}
    cells = list(product(range(rows), range(cols)))
    for at, cell in enumerate(cells):
        ones = int("".join(grid.cells[at] for grid in grids), 2)
        having |= {(cell, 1): ones, (cell, 0): every ^ ones}
    for a, b in combinations(cells, 2):
        if dist(a, b) == 1:
            differ = having[a, 1] ^ having[b, 1]
            having |= {((a, b), "x"): differ, ((a, b), "="): every ^ differ}
    return having


def clues(puzzle):
    return {**puzzle.filled(), **puzzle.signs}


def flipped(givens, clue):
    return givens | {clue: {0: 1, 1: 0, "=": "x", "x": "="}[givens[clue]]}


def having_only(puzzle, givens):
    """The puzzle with these clues in place of its own."""
    signs = {at: sign for at, sign in givens.items() if sign in ("=", "x")}
    bare = replace(puzzle, cells="." * len(puzzle.cells), signs=signs)
    return bare.with_cells({at: givens[at] for at in givens if at not in signs})


def fitting(shape, givens):
    """The bits of the full grids, of the size and switch of `shape`, that have these clues."""
    key = shape.rows, shape.cols, shape.distinct
    bits = (1 << len(full_grids(*key))) - 1
    for given in givens.items():
        bits &= _having(*key)[given]
    return bits


def count(shape, givens):
    return fitting(shape, givens).bit_count()


def solutions(puzzle):
    bits = fitting(puzzle, clues(puzzle))
    grids = full_grids(puzzle.rows, puzzle.cols, puzzle.distinct)
    return [grid for number, grid in enumerate(grids) if bits >> number & 1]


def less(givens, *cells):
    return {cell: symbol for cell, symbol in givens.items() if cell not in cells}


def fewest_to_remove(puzzle):
    givens = clues(puzzle)
    for size in range(len(givens) + 1):
        if any(fitting(puzzle, less(givens, *cells)) for cells in combinations(givens, size)):
            return size
    raise AssertionError("no grid has this size")


def fewest_to_add(puzzle, towards=None):
    """Try all single givens, then all pairs, and so on. Sets that leave the same grids are one."""
    having = _having(puzzle.rows, puzzle.cols, puzzle.distinct)
    choices = [
        having[cell, symbol]
        for cell in puzzle.empties()
        for symbol in ((towards[cell],) if towards else (0, 1))
    ]
    start = fitting(puzzle, clues(puzzle))
    if towards:  # some given must rule out the first rival, so only those that do are tried
        goal = fitting(puzzle, towards.filled())

        def enough(bits, size):
            first = (rivals := bits ^ goal) & -rivals
            tries = (enough(bits & each, size - 1) for each in choices if not each & first)
            return not rivals or (size > 0 and any(tries))

        return next(size for size in range(len(choices) + 1) if enough(start, size))
    reached, size = {start}, 0
    while all(bits.bit_count() != 1 for bits in reached):
        reached, size = {bits & choice for bits in reached for choice in choices}, size + 1
    return size
