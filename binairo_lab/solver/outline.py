"""A search tree that is small enough to keep and to draw: its minor subtrees are folded."""

import heapq
from dataclasses import dataclass, field

from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Cell
from binairo_lab.core.progress import progress
from binairo_lab.solver.bench import Node, SearchTree

WHOLE_UP_TO = 2000
"""A tree of so many nodes is kept whole."""

_PARTS = 200
"""In a larger tree, subtrees under this fraction of it are folded."""


@dataclass(eq=False)
class Branch:
    """A `node`, its `number` in the order of the search, and the totals of all under it."""

    node: Node
    number: int
    parent: "Branch | None"
    nodes: int
    fails: int
    solutions: int
    children: list["Branch"] = field(default_factory=list)

    def forced(self, puzzle: Grid) -> dict[Cell, int]:
        """The cells that propagation filled here, after the choice."""
        before = self.parent.node.position if self.parent else puzzle
        chosen = self.node.choice[0] if self.node.choice else None
        filled = self.node.position.filled().items()
        return {cell: to for cell, to in filled if before[cell] is None and cell != chosen}

    def path(self) -> list["Branch"]:
        """From here up to the root."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path


def outline(tree: SearchTree) -> list[Branch]:
    """The branches in the order of the search, from one more walk through it.

    A subtree's size is known only once it has been walked. So one is folded if the last one
    at its depth was small.
    """
    small = 0 if tree.nodes <= WHOLE_UP_TO else tree.nodes // _PARTS
    branches: list[Branch] = []
    path: list[Branch] = []
    folded: set[int] = set()

    def close_to(depth: int) -> None:
        while len(path) > depth:
            done = path.pop()
            (folded.add if done.nodes < small else folded.discard)(done.node.depth)
            if parent := done.parent:
                parent.nodes += done.nodes
                parent.fails += done.fails
                parent.solutions += done.solutions

    number = 1
    for node in progress(tree.walk(folded), unit="branches"):
        close_to(node.depth)
        parent = path[-1] if path else None
        branch = Branch(node, number, parent, node.nodes, node.fails, node.solutions)
        if parent:
            parent.children.append(branch)
        branches.append(branch)
        path.append(branch)
        number += node.nodes
    close_to(0)
    return branches


def unfolded(root: Branch, most_leaves: int) -> set[Branch]:
    """The branches to show with their children: those with a solution first, then the largest."""
    opened: set[Branch] = set()
    waiting, leaves = [(False, 0, 0, root)], 1
    while waiting:
        branch = heapq.heappop(waiting)[-1]
        if branch.children and leaves + len(branch.children) - 1 <= most_leaves:
            opened.add(branch)
            leaves += len(branch.children) - 1
            for child in branch.children:
                heapq.heappush(waiting, (not child.solutions, -child.nodes, child.number, child))
    return opened
