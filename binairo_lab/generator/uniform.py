"""Full grids drawn exactly uniformly: every grid of a size has the same chance.

Call valid lines laid side by side a stack, if no three alike cross them. The stacks that are one
line short of a grid are counted, and one is drawn by its number. Only one last line can balance
it. If that line does not fit, or two lines are twins, all starts again. Each grid comes from
exactly one stack, so none is favoured.
"""

from functools import cache
from random import Random

from binairo_lab.core.grid import Grid
from binairo_lab.core.rules import quota
from binairo_lab.solver.fillings import each_filling, places
from binairo_lab.solver.position import Shape

MAX_UNIFORM_SIDE = 12
_COUNT_BITS = 4  # for the ones at one place of a stack
_RANDOM_BITS = 53


def uniform_full_grid(shape: Shape, rng: Random) -> Grid:
    """One of all the full grids of a shape, with sides up to 12, which must have one."""
    length, height = sorted((shape.rows, shape.cols))
    stacks = _stacks(length, height)
    while True:
        lines = stacks.finished(_below(stacks.count, rng))
        if lines is None or (shape.distinct and len(set(lines)) < height):
            continue
        along = [f"{line:0{length}b}" for line in lines]
        across = ["".join(marks) for marks in zip(*along, strict=True)]
        if not shape.distinct or len(set(across)) == length:
            cells = "".join(along if length == shape.cols else across)
            return Grid(shape.rows, shape.cols, cells, distinct=shape.distinct)


class _Stacks:
    """The stacks of `height - 1` lines, numbered. A line is known by its index in `lines`."""

    def __init__(self, length: int, height: int) -> None:
        self.lines = lines = list(each_filling(length, 0, 0))
        self.after = _third_lines(lines, length)
        # ways[k][a][b] counts the ways to lay k more lines after a and b.
        self.ways = [[[1] * len(lines)] * len(lines)]
        for _ in range(height - 3):
            fewer = self.ways[-1]
            self.ways.append(
                [
                    [sum(map(fewer[b].__getitem__, thirds)) for b, thirds in enumerate(after_a)]
                    for after_a in self.after
                ]
            )
        self.starting_with = [sum(ways) for ways in self.ways[-1]]
        self.count = sum(self.starting_with)
        # A line spread out, four bits a place, so that adding lines counts the ones at each place.
        self.spread = [sum(1 << _COUNT_BITS * at for at in places(line)) for line in lines]
        balanced = sum(quota(height) << _COUNT_BITS * at for at in range(length))
        self.balancing = {balanced - spread: line for line, spread in enumerate(self.spread)}

    def finished(self, number: int) -> list[int] | None:
        """The stack of this number with the line that balances it, or None if that cannot be."""
        a, number = _locate(number, self.starting_with)
        b, number = _locate(number, self.ways[-1][a])
        stack = [a, b]
        for ways in self.ways[-2::-1]:
            ways_on = ways[b]
            for third in self.after[a][b]:
                if number < ways_on[third]:
                    break
                number -= ways_on[third]
            a, b = b, third
            stack.append(third)
        last = self.balancing.get(sum(map(self.spread.__getitem__, stack)))
        if last is None or last not in self.after[a][b]:
            return None
        return [self.lines[line] for line in (*stack, last)]


_stacks = cache(_Stacks)


def _third_lines(lines: list[int], length: int) -> list[list[tuple[int, ...]]]:
    """For each two lines, those that may come next: they differ wherever the two agree."""

    @cache
    def differing(ones: int, zeros: int) -> tuple[int, ...]:
        return tuple([at for at, line in enumerate(lines) if line & (ones | zeros) == zeros])

    everywhere = (1 << length) - 1
    return [[differing(a & b, everywhere & ~(a | b)) for b in lines] for a in lines]


def _locate(number: int, counts: list[int]) -> tuple[int, int]:
    """The group that holds a number, among groups of these sizes, and its number within that."""
    for at, count in enumerate(counts):
        if number < count:
            return at, number
        number -= count
    raise IndexError(number)


def _below(limit: int, rng: Random) -> int:
    """A whole number below `limit`, each with exactly the same chance, from `random()` alone."""
    wanted = limit.bit_length()
    while True:
        number = held = 0
        while held < wanted:
            number = number << _RANDOM_BITS | int(rng.random() * (1 << _RANDOM_BITS))
            held += _RANDOM_BITS
        if (number := number >> held - wanted) < limit:
            return number
