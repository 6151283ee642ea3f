"""Full grids drawn exactly uniformly: every grid of a size has the same chance.

Call valid lines laid side by side a stack, if no three alike cross them. The stacks that are one
line short of a grid are counted, and one is drawn by its number. Only one last line can balance
it. If that line does not fit, or two lines are twins, all starts again. Each grid comes from
exactly one stack, so none is favoured.
"""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

from binairo_lab.core.rules import LineRule
from binairo_lab.kernel.board import Shape, fill
from binairo_lab.kernel.chance import below
from binairo_lab.kernel.line import each_filling
from binairo_lab.kernel.memory import Ints, scratch
from binairo_lab.kernel.mixing import has_twins

MAX_UNIFORM_SIDE = 12


class Stacks(NamedTuple):
    """Tables on the valid `lines`, each given by its ones. Two lines are `a * len(lines) + b`.

    `spreads` has each line with four bits to a place, so that adding lines counts their ones.
    `thirds[starts[two] :]` lists the lines that may come next, and ends in -1. In layer k of
    `ways` are the numbers of ways to lay k more lines after two. `totals` sums up the last layer.
    """

    lines: Ints
    spreads: Ints
    starts: Ints
    thirds: Ints
    ways: Ints
    totals: Ints


def uniform_grid(shape: Shape, stacks: Stacks, rng: Ints, board: Ints) -> None:
    """Make the board one of all the full grids of its shape, which must have one."""
    lines, spreads, starts, thirds, ways, totals = stacks
    length, height, count = min(shape.rows, shape.cols), max(shape.rows, shape.cols), len(lines)
    each_place = (1 << 4 * length) // 15
    stack, crossing = scratch(height), scratch(length)
    while True:
        number, two, stop = below(rng, totals[len(totals) - 1]), 0, count * count
        while stop - two > 1:
            middle = (two + stop) // 2
            two, stop = (middle, stop) if totals[middle] <= number else (two, middle)
        number, last = number - totals[two], two % count
        stack[0], stack[1] = lines[two // count], lines[last]
        lacking = each_place * (height // 2) - spreads[two // count] - spreads[last]
        for laid in range(2, height - 1):
            at, layer = starts[two], ((height - 2 - laid) * count + last) * count
            while number >= ways[layer + thirds[at]]:
                number -= ways[layer + thirds[at]]
                at += 1
            two, last = last * count + thirds[at], thirds[at]
            stack[laid], lacking = lines[last], lacking - spreads[last]
        if lacking & ~each_place:
            continue
        at = starts[two]
        while thirds[at] >= 0 and spreads[thirds[at]] != lacking:
            at += 1
        if thirds[at] >= 0:
            stack[height - 1] = lines[thirds[at]]
            first = 0 if length == shape.cols else shape.rows
            fill(shape, board, stack, first)
            for at in range(length):
                crossing[at] = board[shape.rows - first + at]
            if not (shape.distinct and (has_twins(stack) or has_twins(crossing))):
                return


@cache
def stacks_for(length: int, height: int) -> Stacks:
    """The tables for `height` lines of a `length`. They are always built interpreted."""
    texts = list(each_filling(LineRule(length, length // 2), "." * length))
    lines, count = [int(text, 2) for text in texts], len(texts)
    thirds: Ints = []

    @cache
    def differing(ones: int, zeros: int) -> tuple[int, Ints]:
        """The lines that differ wherever two lines agree, and where in `thirds` they start."""
        found = [at for at, line in enumerate(lines) if line & (ones | zeros) == zeros]
        thirds.extend([*found, -1])
        return len(thirds) - len(found) - 1, found

    after = [differing(a & b, (1 << length) - 1 & ~(a | b)) for a in lines for b in lines]
    ways = [1] * count**2
    for _ in range(height - 3):
        fewer = [
            ways[start : start + count] for start in range(len(ways) - count**2, len(ways), count)
        ]
        ways += [
            sum(map(fewer[two % count].__getitem__, each)) for two, (_, each) in enumerate(after)
        ]
    totals = [0, *accumulate(ways[-(count**2) :])]
    spreads = [int(text, 16) for text in texts]
    return Stacks(lines, spreads, [start for start, _ in after], thirds, ways, totals)


NO_STACKS = Stacks([], [], [], [], [], [])
