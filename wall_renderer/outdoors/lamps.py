"""The pools of light that lamps throw outdoors."""

import math

import numpy as np

from character_data.rotations import Floats
from park_world import Park
from wall_renderer.gpu.textures import Pixels

TOP_M = 255.0  # what the map's alpha runs up to; light.glsl has it too
_ABOVE_LAMP_M = 8.0  # where its light ends
_TEXEL_M = 1.5
_MOST_PX = 2048
_RICHER = 1.1  # a power, which keeps a pool warm though the blue of the night is added to it


def paint_pools(lights: Floats, park: Park, side_m: float) -> Pixels:
    """From `(lights, 7)`: a position, a reach and a colour. See `lamp_map` in light.glsl."""
    side_px = min(math.ceil(side_m / _TEXEL_M), _MOST_PX)
    steps_m = (np.arange(side_px) + 0.5) * side_m / side_px - side_m / 2
    pools = np.zeros((side_px, side_px, 4), dtype=np.uint8)
    above_m = lights[:, 1] - np.maximum(park.land.heights.at(lights[:, 0], lights[:, 2]), 0)
    spans = [
        np.searchsorted(steps_m, lights[:, [axis]] + (lights[:, [3]] + 2) * (-1, 1))
        for axis in (0, 2)
    ]
    for (x, y, z, reach_m), colour, up_m, across, along in zip(
        lights[:, :4].tolist(), lights[:, 4:] ** _RICHER, above_m.tolist(), *spans, strict=True
    ):
        columns, rows = slice(*across), slice(*along)
        squares = (steps_m[columns] - x) ** 2 + (steps_m[rows, None] - z) ** 2 + (0.5 * up_m) ** 2
        share = 1.3 * np.maximum(1 - squares / reach_m**2, 0) ** 2 / (1 + 2 * squares / reach_m**2)
        pool = pools[rows, columns]
        # Where pools overlap they add up less and less, and so keep their colour.
        room = 1 - pool[..., :3].max(axis=2, initial=0) / 170
        added = (
            (share * np.maximum(room, 0) * 127.5)[..., None] * colour / max(colour.max() / 1.3, 1)
        )
        pool[..., :3] = np.minimum(pool[..., :3] + added + 0.5, 255)
        pool[..., 3] = np.maximum(
            pool[..., 3], int(min(max(y + _ABOVE_LAMP_M, 0), TOP_M) * 255 / TOP_M)
        )
    return pools
