"""Old walls with arches through them. Each runs along X, with its middle on z = 0."""

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Shape, faces, join, quilt


def pierced(underside: ArrayLike, tops_m: ArrayLike, thickness_m: float) -> Shape:
    """A wall above a line of `(x, y)` that never turns back, with one top or one for each point."""
    low = np.insert(np.asarray(underside, dtype=np.float64), 2, thickness_m / 2, axis=1)
    high = low.copy()
    high[:, 1] = np.maximum(tops_m, low[:, 1])
    front = quilt(np.stack([low, high]))[:, np.diff(low[:, 0]) > 1e-6]
    rim = np.vstack([low, high[::-1], low[:1]])
    edge = quilt(np.stack([rim * (1, 1, -1), rim]))[:, np.abs(np.diff(rim, axis=0)).any(axis=1)]
    sides = (front, front[..., ::-1, :] * (1, 1, -1), edge)
    return join(faces(each, Colour.STONE) for each in sides)


def lancet(half_m: float, top_m: float, points: int = 4) -> Floats:
    """`(x, y)` over a pointed arch from the left. Each side is struck from the other's foot."""
    turns = np.linspace(0, np.pi / 3, points)
    right = np.column_stack([half_m * (2 * np.cos(turns) - 1), 2 * half_m * np.sin(turns)])
    right[:, 1] += top_m - right[-1, 1]
    return np.vstack([right * (-1, 1), right[-2::-1]])
