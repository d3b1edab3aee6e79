"""The park's named places, and where each is best seen from."""

from park_world.curves import Xz
from park_world.land import WATER_LEVEL_M, Land
from park_world.things import PARK_LOCALE, Place, Spot, Viewpoint, Xyz

# The place lies on the loop this far along. Eye and target are x, metres above ground, and z.
SIGHTS: dict[str, tuple[float, Xyz, Xyz]] = {
    "central-plaza": (2.5, (-1.6, 2.3, -20.5), (1.6, 2.4, 0)),
    "windmill": (128, (-2, 2.2, 86), (20, 5, 126)),
    "hilltop": (200, (62, 4.0, 133), (80, 2, 20)),
    "pine-wood": (330, (171, 2.0, 79), (192, 3.5, 52)),
    "lake": (520, (128, 2.6, -117), (92, 2, -40)),
    "rose-walk": (590, (72, 1.9, -97), (44, 2.2, -99)),
}


def _above(land: Land, x: float, height_m: float, z: float) -> Xyz:
    return float(x), max(land.heights.at(x, z), WATER_LEVEL_M) + height_m, float(z)


def spot_on(land: Land, xz: Xz, heading_rad: float) -> Spot:
    return Spot(_above(land, xz[0], 0.0, xz[1]), heading_rad)


def name_places(land: Land) -> dict[str, Place]:
    return {
        name: Place(
            name,
            PARK_LOCALE,
            spot_on(land, land.loop.point(distance_m), 0.0).position,
            Viewpoint(_above(land, *eye), _above(land, *target)),
        )
        for name, (distance_m, eye, target) in SIGHTS.items()
    }
