"""The park's named places, and where each is best seen from."""

from typing import NamedTuple

from park_world.curves import Xz
from park_world.land import WATER_LEVEL_M, Land
from park_world.things import PARK_LOCALE, Place, Spot, Viewpoint, Xyz


class Sight(NamedTuple):
    along_m: float  # where it lies on the loop
    eye: tuple[float, float, float]  # metres before it, to the left of the path, and above ground
    target: Xyz  # x, metres above ground, and z


SIGHTS = {
    "central-plaza": Sight(3.0, (7.8, 1.3, 1.9), (0.2, 2.5, 0)),
    "windmill": Sight(112, (8.0, -1.0, 1.9), (22, 1.5, 126)),
    "hilltop": Sight(173, (4.5, -5.0, 3.4), (96, 0, 36)),
    "pine-wood": Sight(312, (7.0, 1.0, 1.8), (194, 3.5, 46)),
    "lake": Sight(484, (3.0, -6.5, 2.6), (112, 0, -56)),
    "rose-walk": Sight(581, (8.0, -0.6, 1.8), (46, 2.0, -99)),
}


def _above(land: Land, x: float, height_m: float, z: float) -> Xyz:
    return float(x), max(land.heights.at(x, z), WATER_LEVEL_M) + height_m, float(z)


def spot_on(land: Land, xz: Xz, heading_rad: float) -> Spot:
    return Spot(_above(land, xz[0], 0.0, xz[1]), heading_rad)


def name_places(land: Land) -> dict[str, Place]:
    places = {}
    for name, (along_m, (before_m, left_m, height_m), target) in SIGHTS.items():
        x, z = land.loop.beside(along_m - before_m, left_m)
        viewpoint = Viewpoint(_above(land, x, height_m, z), _above(land, *target))
        position = spot_on(land, land.loop.point(along_m), 0.0).position
        places[name] = Place(name, PARK_LOCALE, position, viewpoint)
    return places
