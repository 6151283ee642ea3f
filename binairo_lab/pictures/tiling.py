"""Lattices from cells: blobs of one size that lie side by side."""

from collections.abc import Iterator

import cv2
import numpy as np

from binairo_lab.pictures.arrays import Array, length
from binairo_lab.pictures.blobs import Blobs, Cut
from binairo_lab.pictures.lattice import Extent, Lattice

_LEAST_PATCH = 5
_MOST_LATTICES = 24


def tiled_lattices(cuts: list[Cut]) -> list[Lattice]:
    """A lattice for each patch of cells, spread over the like cells of all the cuts."""
    patches = [(*patch, cut.cells) for cut in cuts for patch in _patches(cut.cells)]
    patches.sort(key=lambda patch: -len(patch[0]) * np.median(patch[2].side[patch[0]]))
    every = Blobs(*map(np.concatenate, zip(*(cut.cells for cut in cuts), strict=True)))
    lattices: list[Lattice] = []
    for members, nodes, blobs in patches:
        seed = Lattice.fitted(nodes, blobs.centre[members])
        if seed and _is_diagonal(seed):
            seed = _upright(seed)
        if seed is None or any(covers(known, seed) for known in lattices):
            continue
        if np.median(seed.misfit) < 0.15:
            likeness = np.log(every.size / np.median(blobs.size[members], axis=0))
            like = (abs(likeness).max(axis=1) < 0.35) & (np.ptp(likeness, axis=1) < 0.2)
            lattices.append(spread(seed, every.centre[like], reach=1))
        if len(lattices) == _MOST_LATTICES:
            break
    return lattices


def _is_diagonal(lattice: Lattice) -> bool:
    """Whether it runs corner to corner, as round cells and the gaps between them do together."""
    start, end = lattice.to_pixels(lattice.nodes.mean(axis=0) + np.eye(2, 2, -1))
    return bool(abs(end - start).min() > 0.85 * abs(end - start).max())


def _upright(diagonal: Lattice) -> Lattice | None:
    """Every other node of a diagonal lattice: the more numerous half, which is the cells."""
    odd = diagonal.nodes.sum(axis=1) % 2
    centres = diagonal.centres[odd == np.bincount(odd).argmax()]
    nodes = (centres - centres[0]) / (diagonal.pitch * 2**0.5)
    return Lattice.fitted(nodes.round().astype(int), centres)


def _patches(blobs: Blobs) -> Iterator[tuple[Array, Array]]:
    """Each connected set of neighbours, with a column and a row for each member."""
    if len(blobs.centre) < _LEAST_PATCH:
        return
    links = _links(blobs)
    seen: set[int] = set()
    for first in links:
        if first in seen:
            continue
        seen.add(first)
        nodes, queue = {first: (0, 0)}, [first]
        for blob in queue:
            for other, across, down in links.get(blob, ()):
                if other not in seen:
                    seen.add(other)
                    nodes[other] = (nodes[blob][0] + across, nodes[blob][1] + down)
                    queue.append(other)
        if len(nodes) >= _LEAST_PATCH:
            yield np.array(queue), np.array(list(nodes.values()))


def _links(blobs: Blobs) -> dict[int, list[list[int]]]:
    """For each blob, the like blobs next to it, each with its step across and down."""
    centres = blobs.centre.astype(np.float32)
    near: Array = cv2.batchDistance(centres, centres, cv2.CV_32F, K=min(14, len(centres)))[1]
    x, y = np.moveaxis(centres[near] - centres[:, None], -1, 0)
    cos, sin = np.cos(blobs.tilt)[:, None], np.sin(blobs.tilt)[:, None]
    steps = np.stack([x * cos + y * sin, y * cos - x * sin], axis=-1)
    sizes = (blobs.size[near] + blobs.size[:, None]) / 2
    along, aside = abs(steps / sizes).max(axis=-1), abs(steps / sizes).min(axis=-1)
    alike = abs(np.log(blobs.size[near] / blobs.size[:, None])).max(axis=-1) < 0.22
    linked = alike & (along > 0.95) & (along < 1.9) & (aside < 0.22)
    units = np.where(abs(steps / sizes) > 0.5, np.sign(steps), 0).astype(int)
    links: dict[int, list[list[int]]] = {}
    found = np.column_stack([np.nonzero(linked)[0], near[linked], units[linked]])
    for blob, *link in found.tolist():
        links.setdefault(blob, []).append(link)
    return links


def covers(known: Lattice, seed: Lattice) -> bool:
    """Whether a new patch is only a part of a lattice that is known."""
    if abs(np.log(known.pitch / seed.pitch)) > 0.2:
        return False
    nodes = known.to_nodes(seed.centres)
    left, top, right, bottom = Extent.around(known.nodes)
    inside = ((nodes > (left - 0.5, top - 0.5)) & (nodes < (right - 0.5, bottom - 0.5))).all(axis=1)
    return bool(np.mean(inside & (length(nodes - nodes.round()) < 0.25)) > 0.7)


def spread(lattice: Lattice, centres: Array, reach: int) -> Lattice:
    """The lattice fitted again and again to the centres on nodes within `reach` of its own."""
    steps = Extent(0, 0, 1, 1).widened(reach).nodes().reshape(-1, 2)
    for _ in range(20):
        exact = lattice.to_nodes(centres)
        nodes = exact.round().clip(-999, 999).astype(int)
        beside = _keys(lattice.nodes[:, None] + steps)
        on = (length(exact - nodes) < 0.2) & np.isin(_keys(nodes), beside)
        if not on.any():
            break
        wider = Lattice.fitted(*_one_to_a_node(nodes[on], centres[on]))
        if wider is None:
            break
        lattice, before = wider, lattice
        if len(lattice.nodes) <= len(before.nodes):
            break
    typical = lattice.misfit < max(0.02, 3 * np.median(lattice.misfit))
    return Lattice.fitted(lattice.nodes[typical], lattice.centres[typical]) or lattice


def _one_to_a_node(nodes: Array, centres: Array) -> tuple[Array, Array]:
    """Each node once, with the median of the centres that the cuts gave it."""
    keys = _keys(nodes)
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    middles = np.cumsum(counts) - counts // 2 - 1
    medians = [axis[np.lexsort((axis, keys))[middles]] for axis in centres.T]
    return nodes[first], np.column_stack(medians)


def _keys(nodes: Array) -> Array:
    keys: Array = nodes[..., 0] * 4096 + nodes[..., 1]
    return keys
