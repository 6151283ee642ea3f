"""Nearly uniform full grids of any size: fill one by backtracking, then stir it.

A move takes two parallel lines, lists every way to swap cells between them that keeps rules 1 and
2, and picks one at random. It is undone if it makes twins. Each move is as likely as its reverse,
so this Markov chain leaves the uniform distribution as it is, and wears a bias down. That it
reaches every grid is not proved, so what remains of the bias is measured.
"""

from random import Random

from binairo_lab.core.grid import Grid
from binairo_lab.core.symmetry import SYMMETRIES
from binairo_lab.generator.filling import random_full_grid
from binairo_lab.solver.fillings import places
from binairo_lab.solver.position import Position, Shape

SWEEPS = 12


def stirred_full_grid(shape: Shape, rng: Random, sweeps: int = SWEEPS) -> Grid:
    """A sweep moves each two lines that are 1 or 2 apart. A random symmetry comes last."""
    start = Position.of(random_full_grid(shape, rng))
    rows, cols = ([start.bits(line)[2] for line in lines] for lines in shape.directions)
    for _ in range(sweeps):
        for lines, crossing in (rows, cols), (cols, rows):
            for apart in 1, 2:
                for first in range(len(lines) - apart):
                    _move(lines, crossing, (first, first + apart), shape.distinct, rng)
    cells = "".join([f"{row:0{shape.cols}b}" for row in rows])
    symmetries = [each for each in SYMMETRIES if shape.rows == shape.cols or not each.transpose]
    symmetry = symmetries[int(rng.random() * len(symmetries))]
    return symmetry.apply(Grid(shape.rows, shape.cols, cells, distinct=shape.distinct))


def _move(
    lines: list[int], crossing: list[int], pair: tuple[int, int], distinct: bool, rng: Random
) -> None:
    """Each line is the set of its ones."""
    swaps = _swaps(lines, pair, len(crossing))
    if len(swaps) > 1 and (swap := swaps[int(rng.random() * len(swaps))]):
        _swap(lines, crossing, pair, swap)
        if distinct and (len(set(lines)) < len(lines) or len(set(crossing)) < len(crossing)):
            _swap(lines, crossing, pair, swap)


def _swap(lines: list[int], crossing: list[int], pair: tuple[int, int], swap: int) -> None:
    for line in pair:
        lines[line] ^= swap
    for at in places(swap):
        crossing[at] ^= 1 << pair[0] | 1 << pair[1]


def _swaps(lines: list[int], pair: tuple[int, int], length: int) -> list[int]:
    """Each set of places at which two lines can trade their cells, the empty set among them."""
    first, second = lines[pair[0]], lines[pair[1]]
    free = (first ^ second) & ~_blocked(lines, pair)
    swaps = [0]
    while free:
        place = free & -free
        free ^= place
        # No later choice can mend three alike that end before the next free place.
        ends = ((free & -free or 1 << length) - 1) >> 2
        swaps = [
            swap
            for earlier in swaps
            for swap in (earlier, earlier | place)
            if not (_alike(first ^ swap) | _alike(second ^ swap)) & ends
        ]
    return [swap for swap in swaps if (first ^ swap).bit_count() == first.bit_count()]


def _alike(line: int) -> int:
    """The places at which three alike begin, and some past the line's end."""
    return ~(line ^ line >> 1 | line ^ line >> 2)


def _blocked(lines: list[int], pair: tuple[int, int]) -> int:
    """The places at which the trade would put three alike in the crossing line."""
    traded = lines[:]
    traded[pair[0]], traded[pair[1]] = lines[pair[1]], lines[pair[0]]
    blocked = 0
    for at in range(max(0, pair[0] - 2), min(pair[1] + 1, len(lines) - 2)):
        blocked |= ~(traded[at] ^ traded[at + 1] | traded[at] ^ traded[at + 2])
    return blocked
