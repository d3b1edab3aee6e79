"""The bare land: its height map, and the lines drawn on it."""

from dataclasses import dataclass

from park_world.curves import Loop, Xz
from park_world.fields import Grid

WATER_LEVEL_M = 0.0
PATH_HALF_WIDTH_M = 2.0
BEACH_HEIGHT_M = 0.3  # ground below this is sand


@dataclass(frozen=True)
class Disc:
    centre: Xz
    radius_m: float


@dataclass(frozen=True, eq=False)
class Land:
    heights: Grid
    left_of_path_m: Grid  # from the path's middle line; negative to its right
    loop: Loop
    shore: Loop
    plaza: Disc
    boundary: Disc
