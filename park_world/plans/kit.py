"""Walls and floors in the shapes that most plans need."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from park_world.curves import Xz
from park_world.plans.plan import Doorway, Floor, Wall
from park_world.things import Spot, Surface, heading_to


def post(xz: Xz, radius_m: float, top_m: float = 3.0, bottom_m: float = -1.0) -> Wall:
    return Wall(xz, xz, radius_m, bottom_m, top_m)


def walls(
    corners: Sequence[Xz], radius_m: float = 0.15, top_m: float = 3.0, bottom_m: float = -1.0
) -> list[Wall]:
    """From each corner to the next. To close them, repeat the first."""
    return [Wall(start, end, radius_m, bottom_m, top_m) for start, end in pairwise(corners)]


def rectangle(least: Xz, most: Xz) -> list[Xz]:
    """Its corners, closed."""
    return [least, (most[0], least[1]), most, (least[0], most[1]), least]


def arc(
    radius_m: float,
    from_rad: float = 0.0,
    to_rad: float = math.tau,
    sides: int = 24,
    centre: Xz = (0.0, 0.0),
) -> list[Xz]:
    """Corners round a centre. The angles are headings."""
    return [
        (centre[0] + radius_m * math.sin(angle), centre[1] + radius_m * math.cos(angle))
        for angle in np.linspace(from_rad, to_rad, sides + 1)
    ]


def slab(corners: Sequence[Xz], height_m: float = 0.0, surface: Surface = Surface.PAVING) -> Floor:
    """Level and convex."""
    first, *others = ((x, height_m, z) for x, z in corners)
    return Floor(np.array([(first, *pair) for pair in pairwise(others)]), surface)


def strip(left: ArrayLike, right: ArrayLike, surface: Surface = Surface.PAVING) -> Floor:
    """A ramp, a deck or a banked track, between two edges of `(points, 3)`."""
    one, other = np.asarray(left, dtype=np.float64), np.asarray(right, dtype=np.float64)
    halves = ((one[:-1], other[:-1], other[1:]), (one[:-1], other[1:], one[1:]))
    return Floor(np.concatenate([np.stack(half, axis=1) for half in halves]), surface)


def railing(edge: ArrayLike, height_m: float = 1.1, below_m: float = 0.3) -> list[Wall]:
    """Along `(points, 3)`. With `below_m` down to the ground, it is also the side of a ramp."""
    return [
        Wall((x1, z1), (x2, z2), 0.1, min(y1, y2) - below_m, max(y1, y2) + height_m)
        for (x1, y1, z1), (x2, y2, z2) in pairwise(np.asarray(edge, dtype=np.float64).tolist())
    ]


def facing(xz: Xz, towards: Xz, height_m: float = 0.0) -> Spot:
    return Spot((xz[0], height_m, xz[1]), heading_to(xz, towards))


def block(front: Spot, width_m: float, depth_m: float, top_m: float) -> list[Wall]:
    """Round a solid box that stands behind `front`, the middle of its face."""
    inset_m = 0.15
    outline = rectangle(
        (inset_m - width_m / 2, inset_m - depth_m), (width_m / 2 - inset_m, -inset_m)
    )
    corners = front.outward([(x, 0.0, z) for x, z in outline]).tolist()
    return walls([(x, z) for x, _, z in corners], inset_m, top_m)


def island(middle: Spot, width_m: float, depth_m: float, top_m: float) -> list[Wall]:
    """Round a solid box that stands on `middle`, on any floor."""
    floor_m = middle.position[1]
    sides = block(middle.carry(Spot((0.0, 0.0, depth_m / 2), 0.0)), width_m, depth_m, top_m)
    return [replace(wall, bottom_m=floor_m - 0.2, top_m=floor_m + top_m) for wall in sides]


def door_recess(door: Doorway, depth_m: float = 1.5, radius_m: float = 0.15) -> list[Wall]:
    """Its jambs, and the sides and back of the space behind it."""
    x, floor_m = door.width_m / 2 + radius_m, door.spot.position[1]
    outline = [(-x, -radius_m), (-x, -depth_m), (x, -depth_m), (x, -radius_m)]
    corners = door.spot.outward([(x, 0.0, z) for x, z in outline]).tolist()
    top_m = floor_m + door.height_m + 2 * radius_m
    return walls([(x, z) for x, _, z in corners], radius_m, top_m, floor_m - 1.0)


def arched_porch(door: Doorway, radius_m: float, depth_m: float) -> list[Wall]:
    """Round a barrel vault that stands behind a doorway."""
    half = [(door.width_m / 2 + 0.15, -0.15), (radius_m, -0.15), (radius_m, 0.15 - depth_m)]
    outline = [(x, 0.0, z) for x, z in (*half, *((-x, z) for x, z in reversed(half)))]
    corners = [(x, z) for x, _, z in door.spot.outward(outline).tolist()]
    return [*door_recess(door), *walls(corners, top_m=radius_m)]
