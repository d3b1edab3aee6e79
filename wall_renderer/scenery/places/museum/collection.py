"""What stands on the museum's plinths, and the flying machine that hangs above them."""

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.plans.places import museum as plan
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.parts.building.masonry import pedestal, repeated, stood
from wall_renderer.scenery.parts.fittings.bicycles import hobby_horse, penny_farthing, roadster
from wall_renderer.scenery.parts.fittings.festive import BULB
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.places.museum.sculptures import amphora, bust, globe, knot, torchbearer
from wall_renderer.scenery.shapes import Look, Shape, ball, faces, join, lathe, quilt, tube

FLYER = Spot((0.0, 10.2, -52.0), 0.35)
_PEDESTAL_M = 1.1
_PLANETS = (Colour.ROCK, Colour.AMBER, Colour.SKY_HIGH, Colour.CORAL, Colour.GRAVEL)


def collection() -> Exhibit:
    # In the order of the plan's spots, each with how fast it turns.
    sculptures = (
        (bust(Colour.CLOUD), 0.0),
        (amphora(Colour.TERRACOTTA), 0.0),
        (torchbearer(Colour.CLOUD), 0.0),
        (torchbearer(Colour.CLOUD), 0.0),
        (knot(Colour.GOLD), 0.4),
        (globe(Colour.GOLD), 0.4),
        (amphora(Colour.TEAL), 0.0),
        (bust(Colour.TEAL), 0.0),
    )
    pieces = [
        Piece(
            (Look(shape),),
            copies_at(spot.outward((0, _PEDESTAL_M, 0)), spot.heading_rad),
            Movement(spin_rad_s=rad_s) if rad_s else None,
        )
        for (shape, rad_s), spot in zip(sculptures, plan.SCULPTURES, strict=True)
    ]
    bicycles = (
        hobby_horse(Colour.CORAL),
        penny_farthing(Colour.GOLD),
        roadster(Colour.TEAL),
        penny_farthing(Colour.CORAL),
        hobby_horse(Colour.GOLD),
        roadster(Colour.CORAL),
    )
    pieces += [
        Piece(
            (Look(join([_dais(plan.BICYCLE_STAND_M, 0.4), shape.at(y=0.4)])),),
            copies_at(spot.position, spot.heading_rad),
        )
        for shape, spot in zip(bicycles, plan.BICYCLES, strict=True)
    ]
    plinths = stood(pedestal(1.0, _PEDESTAL_M, Colour.IRON), *plan.SCULPTURES)
    shown = (*plan.SCULPTURES, *plan.BICYCLES)
    lamps = [light for spot in shown for light in lights([(0, 2.7, 1.4)], 5, 1.2, FLOODLIGHT, spot)]
    return Exhibit(
        (*pieces, Piece((Look(plinths),)), *_orrery(), *_flyer()),
        lights=(*lamps, *lights([(0, 2.6, 0)], 7, 1.6, on=plan.ORRERY)),
    )


def _dais(radius_m: float, height_m: float) -> Shape:
    side = lathe([(radius_m, 0), (radius_m, height_m - 0.08)], Colour.IRON, 14)
    rim = [(radius_m, height_m - 0.08), (radius_m, height_m), (radius_m - 0.1, height_m)]
    top = lathe([rim[-1], (0, height_m)], Colour.STONE, 14)
    return join([side, lathe(rim, Colour.GOLD, 14), top])


def _orrery() -> list[Piece]:
    at = copies_at(plan.ORRERY.position)
    stem = lathe([(0.7, 0.7), (0.2, 0.9), (0.08, 2.2)], Colour.GOLD, 8)
    stand = join([_dais(plan.ORRERY_M, 0.7), stem, ball(0.5, BULB, 12).glowing().at(y=2.6)])
    pieces = [Piece((Look(stand),), at)]
    for n, paint in enumerate(_PLANETS):
        out_m, low_m = 0.75 + 0.32 * n, 1.8 - 0.2 * n
        parts = [
            tube([(0, low_m, 0), (out_m, low_m, 0)], 0.025, Colour.GOLD, 3),
            tube([(out_m, low_m, 0), (out_m, 2.6, 0)], 0.02, Colour.GOLD, 3),
            lathe([(out_m, low_m - 0.02), (out_m, low_m + 0.02)], Colour.GOLD, 20).two_sided(),
            ball(0.1 + 0.035 * n, paint).at(out_m, 2.6),
        ]
        # Further planets go slower, by Kepler's third law.
        turning = Movement(spin_rad_s=0.8 * out_m**-1.5)
        pieces.append(Piece((Look(join(parts).turned(2.4 * n).glowing(0.3)),), at, turning))
    return pieces


def _wing(half_span_m: float, chord_m: float, stripe: Colour) -> Shape:
    shares = np.linspace(-1, 1, 13)
    camber = np.array([(0, 0, 0.5), (0, 0.12, 0.15), (0, 0, -0.5)]) * chord_m
    rows = [camber * (1, 1, 1 - 0.35 * x**4) + (x * half_span_m, 0.3 * x * x, 0) for x in shares]
    paints = np.array([(Colour.CREAM if n % 5 > 1 else stripe).rgb for n in range(12)])
    return (
        faces(quilt(np.stack(rows, axis=1)), paints[:, None], (0, 1, 0)).two_sided().glowing(0.35)
    )


def _flyer() -> list[Piece]:
    """A biplane that is pedalled."""
    strut = tube([(0, 0, 0), (0, 1.7, 0)], 0.04, Colour.WOOD, 3)
    struts = [(x, 0.3 * (x / 6) ** 2, z) for x in (-5, -3, -1, 1, 3, 5) for z in (-0.6, 0.6)]
    booms = [
        tube([(0, 0.8, -5), (x, y, -0.6)], 0.04, Colour.WOOD, 3) for x in (-1, 1) for y in (0, 1.7)
    ]
    rudder = faces([(0, 0.2, -4.6), (0, 2.0, -5.0), (0, 2.1, -6.0), (0, 0.2, -5.9)], Colour.TEAL)
    parts = [
        _wing(6, 1.9, Colour.CORAL),
        _wing(6.4, 1.9, Colour.CORAL).at(y=1.7),
        _wing(1.9, 1.1, Colour.CORAL).at(0, 0.8, -5),
        repeated(strut, struts),
        *booms,
        rudder.two_sided(),
        roadster(Colour.TEAL).turned(-np.pi / 2).stretched(1.3, 1.3, 1.3).at(y=-1.4),
        tube([(0, 0.8, -0.6), (0, 0.8, 1.5)], 0.07, Colour.IRON, 4),
        tube([(0, 1.8, 0), (0, 6.4, 0)], 0.015, Colour.IRON, 3).pair(3),
    ]
    blade = ball(1, Colour.WOOD, 6).stretched(0.16, 0.7, 0.04).at(y=0.7)
    propeller = join([blade, blade.turned(np.pi, Z_AXIS), ball(0.14, Colour.GOLD, 6)])
    return [
        Piece((Look(join(parts)),), copies_at(FLYER.position, FLYER.heading_rad)),
        Piece(
            (Look(propeller),),
            copies_at(FLYER.outward((0, 0.8, 1.5)), FLYER.heading_rad),
            Movement(spin_axis=(0, 0, 1), spin_rad_s=3.0),
        ),
    ]
