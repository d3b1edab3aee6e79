"""Basins and their jets."""

import math
from dataclasses import replace

import numpy as np

from park_world.rolling import GRAVITY_M_S2
from park_world.things import Xyz
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Jets
from wall_renderer.scenery.shapes import Shape, blend, join, lathe

WATER_M = 0.5  # in a basin


def pool(radius_m: float, height_m: float, sides: int, foam_at: float = 0.6) -> Shape:
    """With a ring of foam where the jets land."""
    shares = (1.0, foam_at + 0.18, foam_at, foam_at - 0.18, 0.0)
    water = lathe([(radius_m * share, height_m) for share in shares], Colour.SHALLOWS, sides)
    out = np.hypot(water.positions[:, 0], water.positions[:, 2]) / radius_m
    blue = blend(Colour.SHALLOWS, Colour.DEEP_WATER, 0.45)
    foaming = blend(Colour.CLOUD, blue, 0.3 + 5 * np.abs(out - foam_at))
    return replace(water, colours=foaming).glowing(0.45)


def basin(radius_m: float, sides: int, foam_at: float = 0.6) -> Shape:
    wall = [(0, 0), (0, 0.14), (-0.22, 0.14), (-0.26, 0.52)]
    coping = [(-0.26, 0.52), (-0.1, 0.55), (-0.1, 0.68), (-0.55, 0.68), (-0.55, WATER_M)]
    parts = [
        lathe([(radius_m + out, y) for out, y in profile], paint, sides)
        for profile, paint in (
            (wall, blend(Colour.TEAL, Colour.STONE, 0.25)),
            (coping, Colour.CREAM),
        )
    ]
    return join([*parts, pool(radius_m - 0.55, WATER_M, sides, foam_at)])


def jets(
    centre: Xyz, count: int, start: tuple[float, float], rise_m: float, end: tuple[float, float]
) -> Jets:
    """They start and land this far out and this high, and rise so much on the way."""
    up_m_s = math.sqrt(2 * GRAVITY_M_S2 * rise_m)
    flight_s = up_m_s / GRAVITY_M_S2 + math.sqrt(2 * (start[1] + rise_m - end[1]) / GRAVITY_M_S2)
    out_m_s = (end[0] - start[0]) / flight_s
    return Jets(count, round(14 * flight_s), *start, out_m_s, up_m_s, flight_s, centre)
