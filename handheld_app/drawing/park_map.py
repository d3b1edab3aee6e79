"""The park from above, as a picture."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from handheld_app import palette
from handheld_app.palette import Rgba
from park_world import PARK_LOCALE, Locale, Park, Plant, Xz
from park_world.land import BEACH_HEIGHT_M, WATER_LEVEL_M
from park_world.plans.plan import STEP_M
from park_world.things import PLANT_RADII_M, SHRUBS

SHOWN_RADIUS_M = 16.0
SIDE_PX = 224
_SPAN_M = 3.2 * SHOWN_RADIUS_M
_TREE_RADIUS_M = 1.3
_PIXEL_M = _SPAN_M / SIDE_PX
_RAMPS_SHOWN_M = 1.5  # above the figure's feet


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


def paint_patch(park: Park, locale: Locale, centre: Xz, height_m: float) -> NDArray[np.uint8]:
    """`(SIDE_PX, SIDE_PX, 3)`, by z and then x, of the storey at that height."""
    steps_m = (np.arange(SIDE_PX) + 0.5) * _PIXEL_M - _SPAN_M / 2
    x, z = np.meshgrid(centre[0] + steps_m, centre[1] + steps_m)
    outdoors = locale.name == PARK_LOCALE
    picture = np.tile((palette.GRASS if outdoors else palette.SOFT_INK)[:3], (SIDE_PX, SIDE_PX, 1))
    feet_m = np.full_like(x, height_m + _RAMPS_SHOWN_M)
    if outdoors:
        bare_m = park.land.heights.at(x, z)
        feet_m = np.maximum(feet_m, bare_m)
        _cover(picture, 8 * (BEACH_HEIGHT_M - bare_m), palette.SAND)
        _cover(picture, -park.land.off_path_m.at(x, z), palette.GRAVEL)
        _cover(picture, 8 * (WATER_LEVEL_M - bare_m), palette.WATER)
    points = np.stack([x, feet_m, z], axis=-1)
    picture[locale.on_floor(points)] = palette.PAVING[:3]
    points[..., 1] = locale.ground_m(points) + 2 * STEP_M
    _cover(picture, _PIXEL_M / 2 - locale.clearance_m(points), palette.TERRACOTTA)
    for (tree_x, tree_z), crown_m, colour in _trees(park, centre) if outdoors else ():
        reach_m = crown_m + _PIXEL_M
        columns = slice(*np.searchsorted(x[0], (tree_x - reach_m, tree_x + reach_m)))
        rows = slice(*np.searchsorted(z[:, 0], (tree_z - reach_m, tree_z + reach_m)))
        away_m = np.hypot(x[rows, columns] - tree_x, z[rows, columns] - tree_z)
        _cover(picture[rows, columns], crown_m - away_m, colour)
    return np.asarray(picture * 255, np.uint8)


def _cover(part: Floats, inside_m: Floats, colour: Rgba) -> None:
    part += (colour[:3] - part) * np.clip(inside_m / _PIXEL_M + 0.5, 0, 1)[..., None]


def _trees(park: Park, centre: Xz) -> Iterator[tuple[Xz, float, Rgba]]:
    """And bushes, with the radius to draw each."""
    for kind, radius_m in PLANT_RADII_M.items():
        plants = park.plants[kind]
        near = np.abs(plants[:, :2] - centre).max(axis=1) < _SPAN_M / 2 + 2 * _TREE_RADIUS_M
        crown_m = radius_m + _PIXEL_M if kind in SHRUBS else _TREE_RADIUS_M
        colour = palette.BLOSSOM if kind in (Plant.CHERRY, Plant.AZALEA) else palette.LEAF
        for x, z, _, size in plants[near].tolist():
            yield (x, z), crown_m * size, colour
