"""Finds room for something new near a place, where it stands in nobody's way."""

from collections.abc import Sequence

import numpy as np

from character_data.rotations import Floats
from park_world.land import BEACH_HEIGHT_M
from park_world.park import Park
from park_world.paths import distances_along_m
from park_world.sites import Place
from park_world.solids.walls import REACH_M
from park_world.things import PARK_LOCALE, Spot, as_xyz, heading_to

LANE_HALF_WIDTH_M = 2.0
_SEARCH_M = 120.0
_UNEVEN = 0.15  # rise over run


def room_near(
    park: Park, place: Place, radius_m: float, taken: Sequence[tuple[float, float, float]]
) -> Spot | None:
    """Level, dry, and clear of walls, paths, the way in, and the (x, z, radius) in `taken`."""
    locale, heart = park.locales[place.locale], np.array(place.position)
    keep_clear = np.array([*taken, *((x, z, LANE_HALF_WIDTH_M) for x, z in _way(place))])
    probes = _spiral(radius_m, max(REACH_M, radius_m / 12))
    for middle in heart + _spiral(_SEARCH_M + radius_m, max(1.0, radius_m / 3)):
        gaps_m = np.hypot(*(keep_clear[:, :2] - middle[::2]).T) - keep_clear[:, 2]
        if gaps_m.min() < radius_m or not (spot := locale.standing_room(as_xyz(middle))):
            continue
        points = probes + spot
        clear = locale.clearance_m(points + np.array([0.0, 0.5, 0.0])).min() >= 0.75 * REACH_M
        heights_m = locale.ground_m(points + np.array([0.0, _UNEVEN * radius_m, 0.0]))
        clear &= np.ptp(heights_m) <= _UNEVEN * 2 * radius_m
        if place.locale == PARK_LOCALE:
            clear &= park.land.off_path_m.at(points[:, 0], points[:, 2]).min() > 0.5
            clear &= heights_m.min() > BEACH_HEIGHT_M
        if clear:
            x, _, z = spot
            return Spot(
                (x, float(heights_m.min()), z), heading_to((x, z), place.viewpoint.eye[::2])
            )
    return None


def _way(place: Place) -> Floats:
    """`(points, 2)`, close together, along the way in and round any circuit."""
    corners = place.origin.outward([(x, 0.0, z) for x, z in place.layout.way or [(0.0, 0.0)]])
    along_m = distances_along_m(corners)
    at_m = np.arange(0.0, along_m[-1] + 1.0)
    way = np.column_stack([np.interp(at_m, along_m, axis) for axis in corners.T[::2]])
    return way if place.layout.circuit is None else np.vstack([way, place.layout.circuit[:, ::2]])


def _spiral(radius_m: float, spacing_m: float) -> Floats:
    """`(points, 3)` that fill a level disc evenly, from its middle out."""
    numbers = np.arange(np.ceil(np.pi * (radius_m / spacing_m) ** 2))
    out_m, turns_rad = spacing_m * np.sqrt(numbers / np.pi), numbers * np.pi * (3 - np.sqrt(5))
    return np.column_stack([out_m * np.sin(turns_rad), 0 * out_m, out_m * np.cos(turns_rad)])
