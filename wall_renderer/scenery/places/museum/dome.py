"""The museum's gilded dome, on its drum of columns."""

import math

from park_world.plans.places.museum import EAVES_M, FRONT_Z_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece, copies_at
from wall_renderer.scenery.parts.building import masonry
from wall_renderer.scenery.parts.fittings.festive import BULB
from wall_renderer.scenery.parts.materials.urban import panes
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import painted, panel
from wall_renderer.scenery.shapes import (
    Look,
    Paint,
    Shape,
    blend,
    circle,
    join,
    lathe,
)

ASHLAR = blend(Colour.SAND, Colour.AMBER, 0.2)
DRUM_M, DRUM_TOP_M = 7.0, EAVES_M + 11.0
_Z_M = FRONT_Z_M - DRUM_M - 1.0


def dome() -> Exhibit:
    looks = (Look(join([_mass(16, 5), _trim()]), within_m=110), Look(_mass(8, 3)))
    window = panel(1.3, 3.0).at(0, DRUM_TOP_M - 4, DRUM_M * math.cos(math.pi / 16) + 0.05)
    floods = circle(6)[:-1] * (DRUM_M + 3.5) + (0, DRUM_TOP_M + 1, _Z_M)
    return Exhibit(
        (Piece(looks, copies_at((0, 0, _Z_M))),),
        (painted(panes(3, 6, arched=True), window.around(16).at(z=_Z_M), 1.0, 300),),
        lights(floods, 11, 2.0, FLOODLIGHT),
    )


def _shell(rings: int) -> list[tuple[float, float]]:
    return [(out, DRUM_TOP_M + up) for out, up in masonry.dome_profile(DRUM_M, 7.4, rings, 1.1)]


def _mass(sides: int, rings: int) -> Shape:
    top_m = _shell(rings)[-1][1]
    gilding: list[Paint] = [Colour.GOLD, blend(Colour.GOLD, Colour.AMBER, 0.5)]
    return join(
        [
            lathe([(DRUM_M, EAVES_M), (DRUM_M, DRUM_TOP_M)], ASHLAR, 16, faceted=True),
            lathe(_shell(rings), gilding, 16, smooth=True).glowing(0.25),
            lathe([(1.0, top_m - 0.2), (1.0, top_m + 2)], [BULB, Colour.CREAM], sides).glowing(),
            lathe([(1.5, top_m + 2), (0.4, top_m + 3), (0, top_m + 5)], Colour.TEAL, 8),
        ]
    )


def _trim() -> Shape:
    shaft = masonry.column(0.26, 4.4, sides=5).at(0, DRUM_TOP_M - 4.8, DRUM_M + 0.25)
    return join(
        [
            shaft.around(16, 0.5),
            lathe(
                [
                    (DRUM_M + 0.7, EAVES_M),
                    (DRUM_M + 0.7, DRUM_TOP_M - 4.8),
                    (DRUM_M, DRUM_TOP_M - 4.8),
                ],
                Colour.CREAM,
                16,
                faceted=True,
            ),
            masonry.cornice(circle(16) * DRUM_M, DRUM_TOP_M + 0.3, 0.85),
            masonry.ribs(_shell(5), 16, 0.15, Colour.CREAM),
        ]
    )
