"""The ring of mountains that closes every view."""

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats, normalised
from park_world import Park
from park_world.fields import noise
from wall_renderer.palette import Colour
from wall_renderer.scenery.nature.relief import land_radius_m
from wall_renderer.scenery.shapes import Shape, blend, faces, quilt

# In shares of the land's radius. How many peaks a range has, how far out it is, and how high.
_RANGES = ((30, 1.12, 0.14), (30, 1.42, 0.25), (26, 1.7, 0.37))
_FROM, _TO = 0.85, 1.85
_SNOW_LINE = 0.215


def _heights(seed: int, x: Floats, z: Floats) -> Floats:
    """Each peak is a hollow-sided cone, with spurs."""
    rng = np.random.default_rng(seed)
    heights, rough = np.zeros_like(x), 0.16 * noise(rng, x, z, 0.16) + 0.09 * noise(rng, x, z, 0.06)
    for count, out, usual in _RANGES:
        for turn in (np.arange(count) + rng.uniform(-0.45, 0.45, count)) * 2 * np.pi / count:
            peak = usual * rng.uniform(0.62, 1.1) * (0.85 + 0.22 * np.sin(3 * turn + seed))
            east, south = x - out * np.sin(turn), z - out * np.cos(turn)
            about = np.arctan2(east, south) * rng.integers(4, 7) / (2 * np.pi) + rng.random()
            spurs = np.abs((about + 2 * rough) % 1 - 0.5)
            away = np.hypot(east, south) * (0.8 + 0.8 * spurs + rough) / (0.12 + 1.5 * peak)
            heights = np.maximum(heights, peak * np.maximum(1 - away, 0) ** 1.3)
    return heights


def mountains(park: Park, sides: int) -> Shape:
    """Its triangles go round in order, so that it can be drawn in arcs."""
    rng, rings = np.random.default_rng(sides), sides // 14
    out, turn = np.meshgrid(np.linspace(_FROM, _TO, rings + 1), np.arange(sides) / sides)
    turn = 2 * np.pi * (turn + rng.uniform(-0.3, 0.3, turn.shape) / sides)
    out += rng.uniform(-0.25, 0.25, out.shape) / rings
    x, z = out * np.sin(turn), out * np.cos(turn)
    points = np.stack([x, _heights(park.seed, x, z) * (out > out[:, :1]), z], axis=-1)

    def at_corners(values: Floats) -> Floats:
        return quilt(np.concatenate([values, values[:1]]))[:, :, [[0, 1, 2], [0, 2, 3]]]

    corners, around = at_corners(points), np.roll(points, -1, 0) - np.roll(points, 1, 0)
    smooth = at_corners(normalised(np.cross(np.gradient(points, axis=1), around)))
    flat = normalised(np.cross(*np.moveaxis(corners[..., 1:, :] - corners[..., :1, :], -2, 0)))
    high = corners[..., 1]
    colours = blend(Colour.FAR_HILLS, Colour.MOUNTAIN, ramp(high, 0.06, 0.15))
    # Mostly by facet, which keeps the snow's edge crisp. It does not lie on cliffs.
    snowy = 0.35 * high + 0.65 * high.mean(axis=-1, keepdims=True) + 0.12 * (flat[..., 1:2] - 0.8)
    colours = blend(colours, Colour.CLOUD, ramp(snowy, _SNOW_LINE - 0.012, _SNOW_LINE))
    return faces(corners * land_radius_m(park.land.heights), colours, smooth + flat[..., None, :])
