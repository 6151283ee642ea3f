"""Puzzles from nothing: fill a grid, dig it, and start again if it came out too easy."""

from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import (
    Shape,
    all_lines,
    board_size,
    cell_clue,
    empty_count,
    halves,
    length_of,
    sign_clue,
    signs_of,
)
from binairo_lab.kernel.chance import seeded, shuffle
from binairo_lab.kernel.digging import Dig, dig
from binairo_lab.kernel.grading import ROOMY, tightest
from binairo_lab.kernel.memory import NONE, Ints, copy, ints, save, scratch
from binairo_lab.kernel.propagation import propagate
from binairo_lab.kernel.random_grids import GridSource, random_grid
from binairo_lab.kernel.search import ENDLESS, Tree, new_tree


class Recipe(NamedTuple):
    """A `sampling.Target`, with its techniques as bits."""

    techniques: int
    easier: int
    narrow: bool
    signs: bool
    tries: int


def make_puzzles(
    shape: Shape,
    recipe: Recipe,
    source: GridSource,
    series: tuple[int, int],
    made: Ints,
    deadline: Deadline,
) -> None:
    """Fill `made` with the puzzles of a `series`, which is a key and a first number.

    Each is its board and the number rejected before it, or else NONE.
    """
    size = board_size(shape)
    tree, puzzle = new_tree(shape, ints(size), ints(4)), ints(size)
    order = ints(clue_count(shape, recipe.signs))
    for start in range(0, len(made), size + 1):
        copy(seeded(series[0], series[1] + start // (size + 1)), tree.rng)
        made[start + size] = NONE
        for rejected in range(recipe.tries):
            draw(shape, source, tree, order, deadline)
            copy(tree.near, puzzle)
            job = Dig(order, 1, ints(len(order)), recipe.techniques, ENDLESS, 0)
            dig(shape, puzzle, job, tree.board, deadline)
            if _has_enough_signs(shape, puzzle, recipe) and not too_easy(
                shape, puzzle, recipe, deadline
            ):
                save(puzzle, made, start)
                made[start + size] = rejected
                break


def too_easy(shape: Shape, puzzle: Ints, recipe: Recipe, deadline: Deadline) -> bool:
    """Whether a puzzle that the recipe's techniques finish has too low a label."""
    if recipe.narrow:
        return not 0 < tightest(shape, puzzle) < ROOMY
    board = scratch(len(puzzle))
    copy(puzzle, board)
    propagate(shape, board, recipe.easier, all_lines(shape), NONE, deadline)
    return not empty_count(shape, board)


def clue_count(shape: Shape, signs: bool) -> int:
    """How many clues a dig starts from. Signs on a third of the edges end as 2 clues in 5."""
    cells = shape.rows * shape.cols
    return cells + (2 * cells - shape.rows - shape.cols) // 3 * signs


def draw(shape: Shape, source: GridSource, tree: Tree, order: Ints, deadline: Deadline) -> None:
    """Leave a full grid on the tree's board, and its clues in a random `order`.

    They are all its cells, and as many true signs on random edges as there is room for.
    """
    random_grid(shape, source, tree, deadline)
    board, cells = tree.board, shape.rows * shape.cols
    for row in range(shape.rows):
        for col in range(shape.cols):
            symbol = board[row] >> shape.cols + col & 1
            order[row * shape.cols + col] = cell_clue(shape, row, col, symbol)
    if len(order) > cells:
        signs, count = ints(2 * cells - shape.rows - shape.cols), 0
        for at in range(shape.rows + shape.cols):
            _, ones = halves(length_of(shape, at), board[at])
            for place in range(length_of(shape, at) - 1):
                signs[count] = sign_clue(shape, at, place, (ones ^ ones >> 1) >> place & 1)
                count += 1
        shuffle(tree.rng, signs)
        for at in range(cells, len(order)):
            order[at] = signs[at - cells]
    shuffle(tree.rng, order)


def draw_one(
    shape: Shape, source: GridSource, key: int, solution: Ints, order: Ints, deadline: Deadline
) -> None:
    """As `draw`, from a key."""
    tree = new_tree(shape, ints(len(solution)), seeded(key, 0))
    draw(shape, source, tree, order, deadline)
    copy(tree.board, solution)


def _has_enough_signs(shape: Shape, puzzle: Ints, recipe: Recipe) -> bool:
    signs = 0
    for at in range(shape.rows + shape.cols):
        signs += signs_of(shape, puzzle, at).bit_count()
    return not recipe.signs or 3 * signs >= shape.rows * shape.cols - empty_count(shape, puzzle)
