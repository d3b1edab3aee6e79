"""Smooth functions of one variable, for outlines, paths, shading and skin weights."""

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats


def bump(values: ArrayLike, centre: ArrayLike, width: float) -> Floats:
    bell: Floats = np.exp(-(((np.asarray(values) - np.asarray(centre)) / width) ** 2))
    return bell


def through(knots: ArrayLike, values: ArrayLike, at: ArrayLike) -> Floats:
    """A cubic through `values` (first axis) at rising `knots`, held level beyond the ends."""
    x, y = np.asarray(knots, dtype=float), np.asarray(values, dtype=float)
    slopes = np.gradient(y, x, axis=0)
    where = np.clip(at, x[0], x[-1])
    left = np.clip(np.searchsorted(x, where) - 1, 0, len(x) - 2)
    spread = (..., *[None] * (y.ndim - 1))
    step = (x[left + 1] - x[left])[spread]
    t = (where - x[left])[spread] / step
    curve: Floats = (
        y[left]
        + (y[left + 1] - y[left]) * t * t * (3 - 2 * t)
        + step * t * (1 - t) * (slopes[left] * (1 - t) - slopes[left + 1] * t)
    )
    return curve


def spline(controls: ArrayLike, count: int) -> Floats:
    """`count` samples of a smooth curve through evenly spaced controls."""
    values = np.asarray(controls, dtype=float)
    return through(np.linspace(0, 1, len(values)), values, np.linspace(0, 1, count))


def circle(count: int) -> Floats:
    return np.linspace(0.0, 2.0 * np.pi, count, endpoint=False)


def xyz(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Floats:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(float)
