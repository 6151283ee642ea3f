"""Digging: take clues out of a puzzle for as long as the rest brings them back."""

from typing import NamedTuple

from binairo_lab.core.deadline import Deadline
from binairo_lab.kernel.board import Shape, all_lines, is_settled, opposite, put
from binairo_lab.kernel.lines import follow_lines
from binairo_lab.kernel.memory import NONE, Ints, copy, ints, load, save, scratch
from binairo_lab.kernel.propagation import line_techniques, propagate
from binairo_lab.kernel.search import Tree, new_tree, plant, solve
from binairo_lab.kernel.table import SEARCH

UNTRIED, KEPT, DROPPED = range(3)


class Dig(NamedTuple):
    """`clues` are tried in groups of `width`, in order, and `fates` has an entry for each group.

    It ends once `most` groups are dropped. With `search` among the `techniques`, a search may
    meet `patience` clashes.
    """

    clues: Ints
    width: int
    fates: Ints
    techniques: int
    most: int
    patience: int


def dig(shape: Shape, board: Ints, job: Dig, near: Ints, deadline: Deadline) -> int:
    """Drop each group that the techniques bring back from the other clues, and keep the rest.

    `board` holds the clues that are not tried, and gains those that are kept. More clues never
    settle less, so none of them can be dropped afterwards. Returns NONE, or a group for which the
    search ran out of patience: the caller then sets its fate, and calls again. The search
    tries the symbols of the board `near` first.

    The result is that of solving afresh for each group, at a small part of the cost: the groups
    are halved again and again, and all the tests in one half share what the other half settles.
    """
    fates, size = job.fates, len(board)
    tree, others = new_tree(shape, near, ints(0)), scratch(size)
    copy(board, others)
    follow_lines(shape, others, line_techniques(job.techniques), all_lines(shape))
    stack, top = ints((size + 2) * (len(fates).bit_length() + 2)), 0
    save(others, stack, 0)
    # Most groups follow from those later in the order, which one pass from the end shows.
    doubtful, start = ints(len(fates)), len(fates)
    for group in range(len(fates) - 1, -1, -1):
        if _follows(shape, others, job, group):
            fates[group] = DROPPED
        else:
            start -= 1
            doubtful[start] = group
            _add(shape, others, job, doubtful, start, start + 1, False)
    load(stack, 0, others)
    # `others` is what follows from the groups kept before `start`, and from all from `stop` on.
    stop, kept = len(fates), 0
    while start < len(fates) and doubtful[start] - kept < job.most:
        group = doubtful[start]
        if _follows(shape, others, job, group):
            fates[group] = DROPPED
        elif stop - start > 1:
            save(others, stack, top)
            stack[top + size], stack[top + size + 1], top = start, stop, top + size + 2
            _add(shape, others, job, doubtful, (start + stop) // 2, stop, False)
            stop = (start + stop) // 2
            continue
        elif fates[group] == UNTRIED:
            fates[group] = _fate(shape, others, job, group, tree, deadline)
            if fates[group] == UNTRIED:
                return group
        kept += fates[group] == KEPT
        start += 1
        if start == stop and top:
            top -= size + 2
            load(stack, top, others)
            _add(shape, others, job, doubtful, stack[top + size], start, True)
            stop = stack[top + size + 1]
    dropped = 0
    for group in range(len(fates)):
        if fates[group] == DROPPED and dropped < job.most:
            dropped += 1
        else:
            fates[group] = KEPT
            for at in range(group * job.width, (group + 1) * job.width):
                put(shape, board, job.clues[at])
    return NONE


def _follows(shape: Shape, board: Ints, job: Dig, group: int) -> bool:
    for at in range(group * job.width, (group + 1) * job.width):
        if not is_settled(shape, board, job.clues[at]):
            return False
    return True


def _add(
    shape: Shape, board: Ints, job: Dig, groups: Ints, start: int, stop: int, only_kept: bool
) -> None:
    changed = 0
    for index in range(start, stop):
        group = groups[index]
        if not only_kept or job.fates[group] == KEPT:
            for at in range(group * job.width, (group + 1) * job.width):
                if not is_settled(shape, board, job.clues[at]):
                    changed |= put(shape, board, job.clues[at])
    follow_lines(shape, board, line_techniques(job.techniques), changed)


def _fate(shape: Shape, others: Ints, job: Dig, group: int, tree: Tree, deadline: Deadline) -> int:
    for at in range(group * job.width, (group + 1) * job.width):
        clue = job.clues[at]
        if is_settled(shape, others, clue):
            continue
        if job.techniques & SEARCH:
            plant(tree, others, opposite(shape, clue))
            found = solve(shape, tree, 1, job.patience, False, deadline)
            if found:
                return UNTRIED if found == NONE else KEPT
        else:
            propagate(shape, others, job.techniques, 0, clue, deadline)
            if not is_settled(shape, others, clue):
                return KEPT
    return DROPPED
