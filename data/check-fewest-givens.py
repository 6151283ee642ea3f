"""Check that the 8x8 needs seven givens, with NumPy and nothing of Binairo Lab.

    python check-fewest-givens.py             the 8x8, in a few minutes
    python check-fewest-givens.py PUZZLE      a smaller square, such as ...1/00../0.../....

It lists every full grid. Just one of them must fit the puzzle, and no grid may be singled out by
fewer givens than the puzzle has. A grid, or a set of cells, is a number with a bit for each cell.
"""

import sys
from itertools import product

import numpy as np

SEVEN = "......1./..1...../.0.0..../...0..../....1.../.....0../......../........"


def full_grids(side: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and the columns of every valid grid, as two tables of bytes."""
    texts = ["".join(marks) for marks in product("01", repeat=side)]
    valid = [t for t in texts if t.count("1") == side // 2 and "000" not in t and "111" not in t]
    rows, columns = np.zeros((1, 0), np.uint8), np.zeros((1, side), np.uint8)
    for depth in range(1, side + 1):
        starts_a_line = np.isin(range(256), [int(text[:depth], 2) for text in valid])
        grown = []
        for text in valid:
            row, longer = np.uint8(int(text, 2)), 2 * columns + np.uint8(list(map(int, text)))
            fits = starts_a_line[longer].all(1) & (rows != row).all(1)
            grown.append((np.insert(rows[fits], depth - 1, row, axis=1), longer[fits]))
        rows, columns = map(np.concatenate, zip(*grown, strict=True))
    all_differ = np.diff(np.sort(columns)).all(1)
    return rows[all_differ], columns[all_differ]


def numbers(table: np.ndarray) -> np.ndarray:
    """Each grid's lines, written one after another as one number."""
    side = table.shape[1]
    return sum(table[:, at].astype(np.uint64) << side * (side - 1 - at) for at in range(side))


def least_images(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The least of each grid's 16 images. They all need the same number of givens."""
    side, least = rows.shape[1], numbers(rows)
    backwards = np.uint8([int(f"{line:0{side}b}"[::-1], 2) for line in range(2**side)])
    for table in (rows, columns, backwards[rows], backwards[columns]):
        for step, swap in product((1, -1), (0, 2**side - 1)):
            least = np.minimum(least, numbers(table[:, ::step] ^ swap))
    return np.unique(least)


def cells_that_meet(changes: list[int], allowed: int) -> int | None:
    """A set of `allowed` cells or fewer with a cell in each of the changes, or None."""
    if not changes:
        return 0
    used = separate = 0
    for change in changes:  # changes with no cell in common take a cell each
        if change & used == 0:
            used, separate = used | change, separate + 1
    if separate <= allowed:
        for cell in (1 << at for at in range(64) if changes[0] >> at & 1):
            others = cells_that_meet([c for c in changes if c & cell == 0], allowed - 1)
            if others is not None:
                return others | cell
    return None


def smallest_changes(grid: int, others: np.ndarray) -> list[int]:
    """Where some other grids differ from this one. A puzzle needs a given in each such change."""
    changes = np.unique(others[others != grid] ^ grid)
    return changes[np.bitwise_count(changes).argsort()[:80]].tolist()


def check(puzzle: str) -> None:
    side, marks = puzzle.count("/") + 1, puzzle.replace("/", "")
    if side not in (4, 6, 8) or len(marks) != side * side or set(marks) - set("01."):
        sys.exit("Give a 4x4, 6x6 or 8x8 puzzle: rows of 0, 1 and dots, joined by slashes.")
    rows, columns = full_grids(side)
    grids, classes = numbers(rows), least_images(rows, columns)
    print(f"{len(grids):,} full grids, in {len(classes):,} classes", flush=True)

    given = int(marks.replace("0", "1").replace(".", "0"), 2)
    if (fitting := np.sum(grids & given == int(marks.replace(".", "0"), 2))) != 1:
        sys.exit(f"Refuted: the puzzle has {fitting} solutions.")

    # For speed alone: grids that agree outside a band of rows or columns give small changes.
    shelves = []
    for start, axis in product(range(side // 2 + 1), (0, 1)):
        outside = [not start <= at[axis] < start + side // 2 for at in np.ndindex(side, side)]
        mask = sum(int(bit) << at for at, bit in enumerate(outside))
        shelf = grids[np.argsort(grids & mask)]
        ends = [np.searchsorted(shelf & mask, classes & mask, end) for end in ("left", "right")]
        shelves.append((shelf, *ends))

    for at, grid in enumerate(classes.tolist()):
        near = np.concatenate([shelf[first[at] : last[at]] for shelf, first, last in shelves])
        changes = smallest_changes(grid, near)
        while (cells := cells_that_meet(changes, given.bit_count() - 1)) is not None:
            rivals = smallest_changes(grid, grids[grids & cells == grid & cells])
            if not rivals:
                sys.exit(f"Refuted: {cells.bit_count()} givens single out {grid:0{side * side}b}.")
            changes = sorted(changes + rivals, key=int.bit_count)
        if at % 20_000 == 19_999:
            print(f"{at + 1:,} classes checked", flush=True)
    print(f"Confirmed: the {side}x{side} needs {given.bit_count()} givens.")


if __name__ == "__main__":
    check(sys.argv[1] if sys.argv[1:] else SEVEN)
