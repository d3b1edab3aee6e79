"""Where the bare ground itself is a wall: at the shore, and at cliffs."""

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world.fields import Grid
from park_world.land import WATER_LEVEL_M

WADING_M = WATER_LEVEL_M - 0.1  # no body goes deeper
CLIFF = 1.0  # rise over run of the steepest bare ground that a body goes up or down
_SLACK_M = 0.02
_WHEELBASE_M = 1.0
_PROBES_M = _WHEELBASE_M / 2 * np.array([(0, 1, 0, -1, 0), (0, 0, 1, 0, -1)])[..., None]


def lie_of(heights: Grid, x: Floats, z: Floats) -> Floats:
    """`(3, points)`: the height, and the rise along x and along z across a wheelbase."""
    probed_m: Floats = heights.at(x + _PROBES_M[0], z + _PROBES_M[1])
    probed_m[1:3] = (probed_m[1:3] - probed_m[3:]) / _WHEELBASE_M
    return probed_m[:3]


def impassable(from_m: Floats, to_m: Floats, moved_m: Floats) -> NDArray[np.bool_]:
    """Whether steps between these heights are too steep, or lead deeper into the water."""
    wet = to_m < np.minimum(WADING_M - _SLACK_M, from_m - 1e-6)
    return wet | (np.abs(to_m - from_m) > CLIFF * moved_m + 1e-3)


def turn_aside(heights: Grid, start: Floats, end: Floats) -> None:
    """Bend impassable steps along the contour, by changing `end`. Both are `(3, bodies)`."""
    lengths_m = np.hypot(end[0] - start[0], end[2] - start[2])
    to_m = heights.at(end[0], end[2])
    bodies = impassable(start[1], to_m, lengths_m).nonzero()[0]
    if len(bodies):
        x, y, z = start.take(bodies, axis=1)
        bodies = bodies[np.abs(heights.at(x, z) - y) < _SLACK_M]  # The others are on floors.
    if not len(bodies):
        return
    (x, y, z), (to_x, _, to_z) = start.take(bodies, axis=1), end.take(bodies, axis=1)
    to_m, rise_x, rise_z = lie_of(heights, to_x, to_z)
    wanted_m = np.where(to_m < WADING_M, np.minimum(WADING_M, y), y)
    uphill = (wanted_m - to_m) / (rise_x * rise_x + rise_z * rise_z + 1e-9)
    dx, dz = to_x + rise_x * uphill - x, to_z + rise_z * uphill - z
    share = np.minimum(lengths_m[bodies] / (np.hypot(dx, dz) + 1e-12), 1.0)
    end[0, bodies], end[2, bodies] = x + dx * share, z + dz * share
