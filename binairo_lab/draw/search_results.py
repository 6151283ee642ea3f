"""Propagation, a search and an estimated count in a notebook, and one node as a frame."""

from dataclasses import replace

from binairo_lab.core.breaks import breaks
from binairo_lab.core.grid import Grid
from binairo_lab.core.places import Line
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.frames import Frame
from binairo_lab.draw.marks import Marks
from binairo_lab.draw.results import Bundle, boards_bundle, bundle
from binairo_lab.draw.trees import TreePicture
from binairo_lab.solver.bench import Propagation, SearchTree, strength_name
from binairo_lab.solver.counting import CountEstimate
from binairo_lab.solver.outline import Branch, outline
from binairo_lab.words.phrases import capital
from binairo_lab.words.search import say_choice, say_outcome


def node_frame(tree: SearchTree, branch: Branch, symbols: str) -> Frame:
    """The chosen cell is marked as relied on, and those that it forced as filled."""
    node, forced = branch.node, branch.forced(tree.puzzle)
    text = say_outcome(node.position, forced, node.clash, symbols)
    if node.nodes > 1:
        text += f" Folded under it: {node.nodes - 1:,} more, with {node.fails:,} ending in a clash."
    if branch.number + node.nodes > tree.nodes:
        text += f" The search ends here: {tree}."
    chosen = [node.choice[0]] if node.choice else []
    marks = replace(_clash_marks(node.position, node.clash), relied=chosen, filled=forced)
    place = f"Node {branch.number:,} of {tree.nodes:,}, at depth {node.depth}"
    return Frame(place, say_choice(node.choice, symbols), text, node.position, marks)


def _clash_marks(position: Grid, clash: Line | None) -> Marks:
    broken = breaks(position) if clash else []
    return Marks(breaks=broken, lines=[clash] if clash and not broken else [])


@bundle.register
def _(done: Propagation) -> Bundle:
    marks = replace(_clash_marks(done.position, done.clash), filled=done.filled)
    board = board_svg(done.position, givens=done.puzzle, marks=marks, numbers=True)
    text = say_outcome(done.position, done.filled, done.clash, "suns")
    return boards_bundle(done, [board], text, title=f"Propagation by {strength_name(done.by)}")


@bundle.register
def _(tree: SearchTree) -> Bundle:
    branches, title = outline(tree), f"Search by {strength_name(tree.by)}\n{capital(str(tree))}"
    if not branches:
        return boards_bundle(tree, [tree.puzzle], title=title)
    picture = TreePicture(branches[0])
    return boards_bundle(tree, [picture.svg()], picture.key, title=title)


@bundle.register
def _(count: CountEstimate) -> Bundle:
    return boards_bundle(count, [count.puzzle], f"{capital(str(count))}.", title="An estimate")
