"""A lattice: where each cell of an endless grid lies in a picture. A node is a cell's centre."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from binairo_lab.pictures.arrays import Array, length, shrunk

_BEND_REACH = 1.2  # in cells


class Extent(NamedTuple):
    """A rectangle of nodes. `right` and `bottom` are one past its end."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, nodes: Array) -> "Extent":
        return cls(*nodes.min(axis=0).tolist(), *(nodes.max(axis=0) + 1).tolist())

    @property
    def size(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    @property
    def is_even(self) -> bool:
        return not any(side % 2 for side in self.size)

    def widened(self, by: int) -> "Extent":
        return Extent(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, other: "Extent") -> bool:
        return bool(min(np.subtract(other, self) * (1, 1, -1, -1)) >= 0)

    def nodes(self) -> Array:
        """Column and row, for each row and column."""
        columns, rows = np.arange(self.left, self.right), np.arange(self.top, self.bottom)
        return np.stack(np.meshgrid(columns, rows), axis=-1)


@dataclass(frozen=True)
class Lattice:
    """A perspective `view` from nodes to pixels, fitted to `nodes` that were seen at `centres`."""

    view: Array
    nodes: Array
    centres: Array

    @classmethod
    def fitted(cls, nodes: Array, centres: Array) -> "Lattice | None":
        """The lattice through these points. Few points are given no perspective."""
        terms = np.column_stack([nodes, np.ones(len(nodes))])
        affine, _, rank, _ = np.linalg.lstsq(terms, centres)
        if rank < 3:
            return None
        flat = cls(np.vstack([affine.T, [0, 0, 1]]), nodes, centres)
        if abs(np.linalg.det(flat.view)) < 25:
            return None
        if len(nodes) >= 8 and min(Extent.around(nodes).size) >= 3:
            view, _ = cv2.findHomography(nodes.astype(float), centres)
            if view is not None and np.linalg.cond(view) < 1e12:
                deep = cls(view, nodes, centres)
                if deep.misfit.mean() < 0.7 * flat.misfit.mean():
                    return deep
        return flat

    @property
    def misfit(self) -> Array:
        """How far, in cells, each centre lies from its node."""
        return length(self.to_nodes(self.centres) - self.nodes)

    @property
    def pitch(self) -> float:
        """A cell's side in pixels."""
        middle, across, down = self.to_pixels(self.nodes.mean(axis=0) + np.eye(3, 2, -1))
        return float(np.sqrt(abs(np.linalg.det([across - middle, down - middle]))))

    def to_pixels(self, nodes: Array) -> Array:
        return _seen(nodes, self.view)

    def to_nodes(self, points: Array) -> Array:
        return _seen(points, np.linalg.inv(self.view))

    def corners(self, extent: Extent) -> Array:
        """An extent's corners in the picture, clockwise from the top left."""
        left, top, right, bottom = extent
        nodes = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        return self.to_pixels(nodes - 0.5)

    def straightened(self, pixels: Array, extent: Extent, cell: int) -> Array:
        """The cells of an extent as an upright image, each `cell` pixels square."""
        corners = self.corners(extent.widened(1))
        limit = np.array(pixels.shape[1::-1])
        start = np.clip(corners.min(axis=0), 0, limit - 1).astype(int)
        end = np.clip(corners.max(axis=0), start + 1, limit).astype(int)
        part = pixels[start[1] : end[1], start[0] : end[0]]
        small = shrunk(part, min(1.0, 1.2 * cell / self.pitch))
        scale = np.array(small.shape[1::-1]) / part.shape[1::-1]

        # The map is worked out at four points to a cell's side, and enlarged.
        wide = extent.widened(1)
        xs = wide.left - 0.5 + (np.arange(4 * wide.size[1]) + 0.5) / 4
        ys = wide.top - 0.5 + (np.arange(4 * wide.size[0]) + 0.5) / 4
        nodes = np.stack(np.meshgrid(xs, ys), axis=-1) + self._bend(xs, ys)
        sparse = ((self.to_pixels(nodes) - start + 0.5) * scale - 0.5).astype(np.float32)
        dense = cv2.resize(sparse, (wide.size[1] * cell, wide.size[0] * cell))
        inner = dense[cell:-cell, cell:-cell]
        return cv2.remap(small, inner, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def _bend(self, xs: Array, ys: Array) -> Array:
        """How far curled paper has moved each point: the mean shift of the nodes near it."""
        shifts = self.to_nodes(self.centres) - self.nodes
        across = np.exp(-0.5 * ((xs[:, None] - self.nodes[:, 0]) / _BEND_REACH) ** 2)
        down = np.exp(-0.5 * ((ys[:, None] - self.nodes[:, 1]) / _BEND_REACH) ** 2)
        weight = down @ across.T + 0.2
        return np.stack([(down * shift) @ across.T / weight for shift in shifts.T], axis=-1)


def _seen(points: Array, view: Array) -> Array:
    moved = points @ view[:, :2].T + view[:, 2]
    depth = moved[..., 2:]
    seen: Array = moved[..., :2] / np.where(abs(depth) < 1e-9, 1e-9, depth)
    return seen
