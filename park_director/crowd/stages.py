"""The ground that the park's acts need, where nobody else lingers."""

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_director.crowd.courses import Flags
from park_world.plans.places.ball_field import FENCE_M, HOME

RING_XZ, _RING_M = (-3.4, -3.3), 4.2  # the acrobat's, with its audience, in the plaza's coordinates
_FOUL_M = 3.4


def is_in_play(x: ArrayLike, z: ArrayLike) -> Flags:
    """In the ball field's own coordinates: between the foul lines, or just outside them."""
    across_m, out_m = np.abs(np.subtract(x, HOME[0])), np.subtract(HOME[1], z)
    return np.asarray((across_m - out_m < _FOUL_M * 2**0.5) & (np.hypot(across_m, out_m) < FENCE_M))


def is_on_stage(kind: str, points: Floats) -> Flags:
    """`(points, 3)`, in the own coordinates of a place of that kind."""
    x, _, z = points.T
    if kind == "ball-field":
        return is_in_play(x, z)
    in_ring = np.hypot(x - RING_XZ[0], z - RING_XZ[1]) < _RING_M
    return np.asarray(in_ring & (kind == "central-plaza"))
