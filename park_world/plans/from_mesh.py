"""The walls and floors of a maker's model, worked out from its triangles."""

import numpy as np

from character_data.rotations import Floats, normalised
from park_world.plans.plan import Floor, Layout, Wall
from park_world.solids.walls import THINNEST_M

_STEEPEST_FLOOR = 0.64  # how far up its normal points: 50 degrees, as on a velodrome's banking


def layout_of(triangles: Floats) -> Layout:
    """`(triangles, 3, 3)`. Any that is not steep is a floor, whichever way it faces."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    level = np.abs(normalised(normals)[:, 1]) >= _STEEPEST_FLOOR
    steep = triangles[~level]
    # Seen from above, a steep triangle is little more than its longest edge.
    starts = steep[..., ::2]
    ends = np.roll(starts, -1, axis=1)
    longest = np.arange(len(steep)), np.linalg.norm(ends - starts, axis=2).argmax(axis=1)
    lines = np.column_stack([starts[longest], ends[longest]]).tolist()
    walls = tuple(
        Wall((x1, z1), (x2, z2), THINNEST_M, min(heights_m), max(heights_m))
        for (x1, z1, x2, z2), heights_m in zip(lines, steep[..., 1].tolist(), strict=True)
    )
    return Layout(walls, (Floor(triangles[level]),))
