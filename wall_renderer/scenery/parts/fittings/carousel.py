"""A carousel that turns, with horses that rise and fall."""

import math
from dataclasses import replace

import numpy as np

from park_world.plans.places.central_plaza import CAROUSEL_M
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.furniture import valance
from wall_renderer.scenery.parts.building.masonry import finial, spaced
from wall_renderer.scenery.parts.country.animals import horse
from wall_renderer.scenery.parts.fittings.festive import BULB, bulbs, flag
from wall_renderer.scenery.parts.modelling.forms import sized
from wall_renderer.scenery.parts.modelling.lighting import lights
from wall_renderer.scenery.shapes import Look, Paint, Shape, circle, faces, join, lathe, tube
from wall_renderer.scenery.sketch import bow

TURN_RAD_S = 0.42
SIDES = 16
EAVES_M = 4.1
_COATS = (
    (Colour.CLOUD, Colour.CORAL),
    (Colour.WOOD, Colour.TEAL),
    (Colour.BLOSSOM, Colour.LAVENDER),
)


def carousel(spot: Spot, stripe: Paint = Colour.CORAL) -> Exhibit:
    at = spot.position
    step = lathe([(CAROUSEL_M, 0), (CAROUSEL_M, 0.2), (0, 0.2)], Colour.TEAL, SIDES)
    near = join([_body(stripe, SIDES), _trim()])
    turning = (Look(near, within_m=70), Look(_body(stripe, 8), within_m=240))
    pieces = [
        Piece((Look(step, within_m=120),), copies_at(at)),
        Piece(turning, copies_at(at), Movement(spin_rad_s=TURN_RAD_S)),
    ]
    riding = Movement(orbit_centre=at, orbit_rad_s=TURN_RAD_S, bob_m=0.22)
    for number, paints in enumerate(_COATS):
        bearings = (np.arange(3) + number / len(_COATS)) * math.tau / 3
        round_m = 3.2 * np.column_stack([np.sin(bearings), 0 * bearings, np.cos(bearings)])
        horses = copies_at(round_m + at + (0, 0.65, 0), bearings + math.pi / 2)
        looks = (Look(_on_a_pole(horse(*paints)).glowing(0.25), within_m=55),)
        pieces.append(Piece(looks, horses, replace(riding, bob_s=2.2 + 0.3 * number)))
    glow = lights(circle(5)[:-1] * 4.2 + (0, 3.2, 0), 8, 1.5, on=spot)
    return Exhibit(tuple(pieces), lights=glow)


def _body(stripe: Paint, sides: int) -> Shape:
    stripes: list[Paint] = [stripe, Colour.CREAM]
    out_m = CAROUSEL_M
    tent = [(out_m - 0.1, EAVES_M + 0.5), (2.9, 5.3), (1.4, 6.3), (0.15, 7.8)]
    return join(
        [
            lathe([(4.2, 0.2), (4.2, 0.45), (0, 0.45)], Colour.WOOD, sides).glowing(0.25),
            lathe([(1.1, 0.45), (1.1, 4.6)], [Colour.TEAL, BULB], sides, faceted=True).glowing(0.8),
            lathe([(1.1, 4.6), (out_m, EAVES_M)], [Colour.GOLD, BULB], sides).glowing(0.7),
            lathe([(out_m, EAVES_M), (out_m, EAVES_M + 0.55)], Colour.TEAL, sides).glowing(0.3),
            lathe(tent, stripes, sides, faceted=True).glowing(0.35),
        ]
    )


def _trim() -> Shape:
    face_m = CAROUSEL_M * math.cos(math.pi / SIDES)
    crest = faces([(x, y, 0) for x, y in bow((0, 0), 0.62, 0, 180, 6)], Colour.GOLD).two_sided()
    jewel = faces([(x, 1.2 * y, 0.03) for x, y in bow((0, 0), 0.26, 0, 270, 4)], Colour.CORAL)
    crown = join([crest, jewel]).at(0, EAVES_M + 0.5, face_m + 0.02).around(SIDES).glowing(0.5)
    ring = circle(SIDES) * (CAROUSEL_M + 0.06) + (0, EAVES_M + 0.2, 0)
    ridge = np.array([(0, 4.8, 4.2), (0, 5.4, 2.9), (0, 6.4, 1.4), (0, 7.7, 0.3)])
    return join(
        [
            crown,
            *(lathe([(1.3, y), (1.1, y + 0.45)], Colour.GOLD, 8).glowing(0.5) for y in (0.45, 3.2)),
            valance(CAROUSEL_M, EAVES_M, [Colour.GOLD, Colour.CREAM], SIDES).glowing(0.5),
            bulbs(spaced(ring, 0.9), 0.1),
            bulbs(spaced(ridge, 1.1)).around(SIDES // 2, 0.25),
            finial(1.1).at(y=7.6),
            flag(Colour.TEAL, 1.4).at(y=8.2),
        ]
    )


def _on_a_pole(mount: Shape) -> Shape:
    pole = tube([(0, -0.5, 0.2), (0, 3.9, 0.2)], 0.035, Colour.GOLD, 3)
    return join([sized(mount, 1.1).at(y=0.95), pole])
