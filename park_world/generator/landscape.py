"""The plan of the park, and the height map that follows from it."""

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import Loop, Xz
from park_world.fields import Grid, noise
from park_world.land import BEACH_HEIGHT_M, WATER_LEVEL_M, Disc, Land

PLAZA = Disc((0.0, 0.0), 18.0)
BOUNDARY = Disc((96.0, 6.0), 156.0)
ISLAND = Disc((84.0, -8.0), 14.0)
WINDMILL_XZ = (24.0, 134.0)
COTTAGE_XZ = (184.0, -62.0)
MAP_CELLS = 192
MAP_CELL_M = 2.0

# Straight through the plaza and up the hill, then round the lake, which stays on the left.
PATH = (
    *((0, -17), (0, 10), (0, 40), (0, 62), (8, 92), (32, 116), (66, 126), (104, 116), (136, 94)),
    *((174, 76), (198, 40), (190, -2), (168, -40), (158, -84), (126, -110), (88, -98)),
    *((52, -100), (16, -82), (0, -50), (0, -34)),
)
SHORE = (
    *((27, -8), (30, 14), (46, 32), (72, 42), (100, 58), (128, 48), (158, 24), (170, -6)),
    *((156, -42), (149, -80), (123, -100), (90, -89), (60, -82), (42, -58), (36, -30)),
)
# Distance along the path, and the height there.
PROFILE_M = (
    *((0, 1.5), (40, 1.5), (178, 10.4), (212, 10.4), (268, 7.4), (290, 7.5), (410, 1.5)),
    *((450, 1.0), (570, 1.0), (615, 2.9), (668, 1.5)),
)
PROFILE_EASING_M = 13


def shape_land(rng: np.random.Generator) -> Land:
    loop, shore = Loop(PATH), Loop(SHORE)
    half_m = MAP_CELLS * MAP_CELL_M / 2
    corner = (BOUNDARY.centre[0] - half_m, BOUNDARY.centre[1] - half_m)
    x, z = Grid(np.zeros((MAP_CELLS + 1,) * 2), corner, MAP_CELL_M).nodes()
    along_m, left_m = loop.survey(x, z)
    profile_m = _profile_m(loop)

    def from_m(centre: Xz) -> Floats:
        return np.hypot(x - centre[0], z - centre[1])

    wildness = ramp(np.minimum(np.abs(left_m), from_m(PLAZA.centre) - PLAZA.radius_m), 4, 45)
    hills_m = 2.4 + 3.6 * noise(rng, x, z, 62) + 1.1 * noise(rng, x, z, 24)
    # Inside the loop the land falls away, so that riders look down on the lake.
    hills_m = np.where(left_m > 0, 0.5 * hills_m - 3.0, hills_m)
    heights_m = _spread(loop, profile_m, x, z) + wildness * hills_m
    # A rim of hills hides the park's edge.
    rim = ramp(from_m(BOUNDARY.centre), BOUNDARY.radius_m - 28, half_m)
    heights_m += rim * (9 + 6 * noise(rng, x, z, 90))
    heights_m += 3.0 * ramp(from_m(WINDMILL_XZ), 30, 5)
    heights_m = np.maximum(heights_m, BEACH_HEIGHT_M + 0.5)
    for site in (WINDMILL_XZ, COTTAGE_XZ):
        level_m = Grid(heights_m, corner, MAP_CELL_M).at(*site)
        heights_m += ramp(from_m(site), 14, 6) * (level_m - heights_m)

    inland_m = -shore.survey(x, z)[1]
    bank_m = WATER_LEVEL_M + np.clip(0.17 * inland_m, -2.5, 1.2)
    heights_m += ramp(inland_m, 42, 1) * (bank_m - heights_m)
    ashore_m = ISLAND.radius_m - from_m(ISLAND.centre) + 2.5 * noise(rng, x, z, 11)
    heights_m = np.maximum(heights_m, WATER_LEVEL_M + np.minimum(0.26 * ashore_m, 1.7))

    # Level across the path, far enough out that every cell under it is.
    path_m = np.interp(along_m, np.linspace(0, loop.length_m, len(profile_m) + 1)[:-1], profile_m)
    levelled = ramp(np.abs(left_m), 13, 4.5) * ramp(inland_m, 0, 5)
    heights_m += levelled * (path_m - heights_m)
    paved = ramp(from_m(PLAZA.centre), PLAZA.radius_m + 9, PLAZA.radius_m + 2.5)
    heights_m += paved * ramp(inland_m, 0, 5) * (PROFILE_M[0][1] - heights_m)
    heights, left_of_path = (Grid(values, corner, MAP_CELL_M) for values in (heights_m, left_m))
    return Land(heights, left_of_path, loop, shore, PLAZA, BOUNDARY)


def _profile_m(loop: Loop) -> Floats:
    """The height at each of the loop's samples, with the corners of `PROFILE_M` rounded."""
    along_m = np.linspace(0, loop.length_m, len(loop.samples), endpoint=False)
    distances_m, heights_m = np.transpose(PROFILE_M)
    shifted_m = along_m + np.linspace(-0.5, 0.5, 15)[:, None] * PROFILE_EASING_M
    profile_m: Floats = np.interp(shifted_m, distances_m, heights_m, period=loop.length_m).mean(0)
    return profile_m


def _spread(loop: Loop, profile_m: Floats, x: Floats, z: Floats) -> Floats:
    """Heights everywhere, from those of the path nearby."""
    total, weights = np.zeros_like(x), np.zeros_like(x)
    for (path_x, path_z), height_m in zip(loop.samples[::14], profile_m[::14], strict=True):
        weight = 1 / ((x[:1] - path_x) ** 2 + 200 + (z[:, :1] - path_z) ** 2) ** 2
        total += weight * height_m
        weights += weight
    return total / weights
