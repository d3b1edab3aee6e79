"""The great fountain: three bowls, with golden fish round the foot and a star on top."""

from dataclasses import replace

import numpy as np

from park_world.plans.places.central_plaza import FOUNTAIN, FOUNTAIN_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece, copies_at
from wall_renderer.scenery.parts.building.masonry import finial
from wall_renderer.scenery.parts.building.waterworks import WATER_M, basin, jets
from wall_renderer.scenery.parts.modelling.lighting import POOL_LIGHT, lights
from wall_renderer.scenery.shapes import (
    UP,
    Look,
    Paint,
    Shape,
    blend,
    circle,
    faces,
    join,
    lathe,
    tube,
)

_BOWLS = ((2.7, 0.5, 2.6), (1.7, 2.5, 4.3), (0.9, 4.2, 5.5))  # radius, foot and lip


def fountain() -> Exhibit:
    near = join([basin(FOUNTAIN_M, 20, 0.7), _bowls(14), _fish().at(z=1.15).around(4, 0.5)])
    middle = join([basin(FOUNTAIN_M, 8), _bowls(6)])
    at = FOUNTAIN.position
    return Exhibit(
        (Piece((Look(near, within_m=55), Look(middle, within_m=130)), copies_at(at)),),
        lights=(
            *lights(circle(5)[:-1] * 3.2 + (0, 0.9, 0), 6, 1.5, POOL_LIGHT, FOUNTAIN),
            *lights(circle(3)[:-1] * 1.9 + (0, 3.1, 0), 5, 1.8, on=FOUNTAIN),
        ),
        jets=(
            jets(at, 16, (2.75, 2.6), 0.01, (3.2, WATER_M)),
            jets(at, 10, (1.74, 4.3), 0.01, (2.2, 2.6)),
            jets(at, 8, (0.1, 6.2), 1.2, (1.3, 4.3)),
            jets(at, 10, (4.1, WATER_M), 2.9, (2.0, 2.6)),
        ),
    )


def _bowls(sides: int) -> Shape:
    parts = [finial(1.4).at(y=5.45)]
    lobes: list[Paint] = [Colour.CLOUD, blend(Colour.CREAM, Colour.GOLD, 0.4)]
    for radius_m, foot_m, lip_m in _BOWLS:
        stem = [(0.36, 0), (0.16, 0.3), (0.22, 0.62)]
        bowl = [(0.22, 0.62), (0.76, 0.74), (0.98, 0.94)]
        lip = [(0.98, 0.94), (1.02, 1.0)]
        water = [(1.02, 1.0), (0, 1.0)]
        for profile, paint, glow in (
            (stem, Colour.CLOUD, 0.3),
            (bowl, lobes, 0.3),
            (lip, Colour.GOLD, 0.8),
            (water, Colour.SHALLOWS, 0.45),
        ):
            sized = [(out * radius_m, foot_m + up * (lip_m - foot_m)) for out, up in profile]
            parts.append(lathe(sized, paint, sides, smooth=True).glowing(glow))
    # Undersides are lit as if they faced the sky, as the water would light them.
    bowls = join(parts)
    return replace(bowls, normals=np.where(UP > 0, np.abs(bowls.normals), bowls.normals))


def _fish() -> Shape:
    """It leaps outwards."""
    spine = [(0, 0.5, 0.15), (0, 0.8, 0.2), (0, 1.15, 0.45), (0, 1.38, 0.8), (0, 1.46, 1.05)]
    fin = faces([(0, 0.95, 0.1), (0, 1.45, 0.65), (0, 1.55, 0.2)], Colour.AMBER)
    tail = faces([(0, 0.75, 0.2), (-0.4, 0.5, 0.5), (0.4, 0.5, 0.5)], Colour.AMBER)
    body = tube(spine, [0.06, 0.15, 0.27, 0.22, 0.04], Colour.GOLD)
    return join([body, fin.two_sided(), tail.two_sided()])
