"""Uneven light taken out of a photographed board."""

import cv2
import numpy as np

from binairo_lab.pictures.arrays import CELL, Array, length

_DEGREE = 4
_NO_STEP = 0.003


def evenly_lit(straight: Array, grounds: Array) -> Array:
    """The board divided by a smooth light that explains the small steps from ground to ground.

    Large steps are the board's own colours, and are ignored. A screenshot is left as it is.
    """
    size = straight.shape[0] // CELL, straight.shape[1] // CELL
    at = np.arange(len(grounds)).reshape(size)
    first = np.concatenate([at[:, :-1].ravel(), at[:-1].ravel()])
    second = np.concatenate([at[:, 1:].ravel(), at[1:].ravel()])
    steps = np.log((grounds[second] + 8.0) / (grounds[first] + 8.0))
    if np.mean(length(steps) < _NO_STEP) > 0.3:
        return straight  # on a small board, a smooth light could explain its shaded cells away

    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in size), indexing="ij")
    degree = min(_DEGREE, min(size) - 2)
    powers = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)][1:]
    terms = np.column_stack([(x**i * y**j).ravel() for i, j in powers])
    slopes, light = terms[second] - terms[first], np.zeros(len(powers))

    def agreement(light: Array, scale: float) -> Array:
        closeness: Array = np.exp(-((length(steps - (slopes @ light)[:, None]) / scale) ** 2))
        return closeness

    for scale in (0.15, 0.1, 0.07, 0.05, 0.03, 0.03):
        trusted = slopes.T * agreement(light, scale)
        stiffness = 0.01 * np.eye(len(powers))
        light = np.linalg.solve(trusted @ slopes + stiffness, trusted @ steps.mean(axis=1))
    if agreement(light, 0.015).sum() < 1.05 * agreement(0 * light, 0.015).sum() + 1:
        return straight
    shade = (terms @ light).reshape(size)
    gain = cv2.resize(np.exp(shade.mean() - shade).astype(np.float32), straight.shape[1::-1])
    lit: Array = (straight * gain[..., None]).clip(0, 255).astype(np.uint8)
    return lit
