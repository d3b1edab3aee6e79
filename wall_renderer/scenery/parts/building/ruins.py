"""Old walls with arches through them. Each runs along X, with its middle on z = 0."""

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_world.curves import Xz
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.modelling.forms import flat
from wall_renderer.scenery.shapes import Paint, Shape, blend, faces, join, quilt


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


def broken(rng: np.random.Generator, start: Xz, end: Xz, thickness_m: float) -> Shape:
    """A wall whose top goes in rough steps from one `(x, height)` to another."""
    count = max(round((end[0] - start[0]) / 0.6), 1)
    x = np.linspace(start[0], end[0], count + 1).repeat(2)[1:-1]
    tops_m = np.linspace(start[1], end[1], count) + rng.uniform(-0.25, 0.25, count)
    return pierced(np.column_stack([x, 0 * x - 0.2]), tops_m.repeat(2), thickness_m)


def lancet_window(half_m: float, height_m: float) -> Shape:
    """Its sill is at the origin, against a wall. It is lit at night."""

    def pane(margin_m: float, paint: Paint, z: float) -> Shape:
        x = half_m + margin_m
        return flat(
            [(-x, -margin_m), (x, -margin_m), *lancet(x, height_m + 1.7 * margin_m, 3)[::-1]],
            paint,
            z,
        )

    glass = pane(0.0, blend(Colour.AMBER, Colour.GOLD, 0.5), 0.06).glowing()
    return join([pane(0.16, Colour.CREAM, 0.02), pane(0.05, Colour.IRON, 0.04), glass])
