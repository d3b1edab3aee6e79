"""Lamps that stand in a part's own coordinates."""

import numpy as np
from numpy.typing import ArrayLike

from park_world.things import ORIGIN, Spot, as_xyz
from wall_renderer.palette import Rgb
from wall_renderer.scenery.exhibit import LAMPLIGHT, Light

FLOODLIGHT: Rgb = (1.0, 0.77, 0.48)
POOL_LIGHT: Rgb = (0.35, 0.9, 1.0)


def lights(
    positions: ArrayLike,
    reach_m: float,
    strength: float = 1.0,
    colour: Rgb = LAMPLIGHT,
    on: Spot = ORIGIN,
) -> tuple[Light, ...]:
    tint = as_xyz(np.multiply(colour, strength))
    return tuple(Light(as_xyz(at), reach_m, tint) for at in on.outward(positions).reshape(-1, 3))
