"""The park from above, as a picture."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from handheld_app import palette
from handheld_app.palette import Rgba
from park_world import Park, Plant, Xz
from park_world.land import BEACH_HEIGHT_M, PATH_HALF_WIDTH_M, WATER_LEVEL_M
from park_world.things import PLANT_RADII_M

SHOWN_RADIUS_M = 16.0
SIDE_PX = 224
_SPAN_M = 3.2 * SHOWN_RADIUS_M
_TREE_RADIUS_M = 1.3
_LARGEST_THING_M = 6.0


def patch_centre(xz: Xz) -> Xz:
    """The middle of a patch that covers all that the map shows round `xz`."""
    x, z = (round(value / SHOWN_RADIUS_M) * SHOWN_RADIUS_M for value in xz)
    return x, z


def map_coordinates(centre: Xz, xz: Xz, heading_rad: float, offsets: Floats) -> Floats:
    """Where in the patch `(..., 2)` points of a round map lie. The way ahead is at its top."""
    sine, cosine = math.sin(heading_rad), math.cos(heading_rad)
    on_ground = offsets @ np.array([(-cosine, sine), (sine, cosine)]) * SHOWN_RADIUS_M
    coordinates: Floats = (on_ground + np.subtract(xz, centre)) / _SPAN_M + 0.5
    return coordinates


def paint_patch(park: Park, centre: Xz) -> NDArray[np.uint8]:
    """`(SIDE_PX, SIDE_PX, 3)`: a row for each z, and a column for each x."""
    pixel_m, land = _SPAN_M / SIDE_PX, park.land
    steps_m = (np.arange(SIDE_PX) + 0.5) * pixel_m - _SPAN_M / 2
    x, z = np.meshgrid(centre[0] + steps_m, centre[1] + steps_m)
    picture = np.tile(palette.GRASS[:3], (SIDE_PX, SIDE_PX, 1))

    def cover(part: Floats, inside_m: Floats, colour: Rgba) -> None:
        part += (colour[:3] - part) * np.clip(inside_m / pixel_m + 0.5, 0, 1)[..., None]

    heights_m = park.ground_height(x, z)
    cover(picture, 8 * (BEACH_HEIGHT_M - heights_m), palette.SAND)
    cover(picture, 8 * (WATER_LEVEL_M - heights_m), palette.WATER)
    cover(picture, PATH_HALF_WIDTH_M - np.abs(land.left_of_path_m.at(x, z)), palette.GRAVEL)
    from_plaza_m = np.hypot(x - land.plaza.centre[0], z - land.plaza.centre[1])
    cover(picture, land.plaza.radius_m - from_plaza_m, palette.PAVING)

    for capsules, colour in _things(park):
        near = np.all(np.abs(capsules[:, :2] - centre) < _SPAN_M / 2 + _LARGEST_THING_M, axis=1)
        for x1, z1, x2, z2, radius_m in capsules[near].tolist():
            reach_m, bar = radius_m + pixel_m, complex(x2 - x1, z2 - z1)
            columns = slice(*np.searchsorted(x[0], (min(x1, x2) - reach_m, max(x1, x2) + reach_m)))
            rows = slice(*np.searchsorted(z[:, 0], (min(z1, z2) - reach_m, max(z1, z2) + reach_m)))
            points = x[rows, columns] - x1 + 1j * (z[rows, columns] - z1)
            nearest = bar * np.clip((points / (bar or 1.0)).real, 0.0, 1.0)
            cover(picture[rows, columns], radius_m - np.abs(points - nearest), colour)
    return np.asarray(picture * 255, np.uint8)


def _things(park: Park) -> Iterator[tuple[Floats, Rgba]]:
    """What a figure can bump into, as `(things, 5)` capsules."""
    footprints = [capsule for prop in park.props for capsule in prop.footprint()]
    yield np.reshape(footprints, (-1, 5)), palette.TERRACOTTA
    for kind, radius_m in PLANT_RADII_M.items():
        xz, sizes = park.plants[kind][:, :2], park.plants[kind][:, 3]
        crown_m = radius_m if kind in (Plant.BUSH, Plant.AZALEA) else _TREE_RADIUS_M
        colour = palette.BLOSSOM if kind in (Plant.CHERRY, Plant.AZALEA) else palette.LEAF
        yield np.column_stack([xz, xz, crown_m * sizes]), colour
