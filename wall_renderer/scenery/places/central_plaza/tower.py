"""The clock tower, which marks the plaza from across the park."""

import math

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.plans.places.central_plaza import TOWER, TOWER_M
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.building.masonry import (
    cornice,
    finial,
    ledge,
    moulded,
    oblong,
    spaced,
    stood,
)
from wall_renderer.scenery.parts.fittings.festive import bulbs, flag, lantern
from wall_renderer.scenery.parts.materials.urban import WARM_GLASS, courses, panes
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import painted, panel, tiled
from wall_renderer.scenery.shapes import Look, Shape, blend, circle, faces, join, lathe
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

BRICK = blend(Colour.TERRACOTTA, Colour.CORAL, 0.25)
CENTRE = TOWER.carry(Spot((0, 0, -TOWER_M / 2), 0.0))
BASE_M, SHAFT_M, CLOCK_STAGE_M, BELFRY_M = 4.2, 11.0, 15.2, 18.2  # the top of each
DIAL_M = 3.3
_HALF_M = TOWER_M / 2 - 0.2  # of the shaft
_DIAL_Y_M = (SHAFT_M + CLOCK_STAGE_M) / 2 - 0.15
_HANDS = ((1.35, 0.1, -math.tau / 60), (0.9, 0.14, -math.tau / 720))  # the park's time runs fast


def tower() -> Exhibit:
    square = oblong(2 * _HALF_M, 2 * _HALF_M)
    base = moulded(square, [(0.2, 0), (0.2, BASE_M)], Colour.STONE)
    shaft = moulded(square, [(0, BASE_M), (0, SHAFT_M)], BRICK)
    upper = [(0.2, SHAFT_M), (0.2, CLOCK_STAGE_M), (-0.5, CLOCK_STAGE_M), (-0.5, BELFRY_M)]
    spire = [(0, BELFRY_M), (3.4, BELFRY_M), (1.6, 19.8), (0.7, 22.4), (0, 25.4)]
    mass = join(
        [
            base,
            shaft,
            moulded(square, upper, Colour.CREAM),
            lathe(spire, Colour.TEAL, 4, faceted=True),
        ]
    )
    looks = (Look(join([mass, _trim()]), within_m=95), Look(mass))
    dials = panel(DIAL_M, DIAL_M).at(0, _DIAL_Y_M - DIAL_M / 2, _HALF_M + 0.26).around(4)
    windows = [
        panel(0.9, 1.9).at(0, 6.4, _HALF_M + 0.05).pair(0.75).around(4),
        panel(1.0, 2.1).at(0, 15.6, _HALF_M - 0.45).pair(0.75).around(4),
        panel(1.8, 3.2).at(0, 0.1, _HALF_M + 0.25),
    ]
    hubs = CENTRE.outward([_hub(side) for side in range(4)])
    headings = [CENTRE.heading_rad + side * math.pi / 2 for side in range(4)]
    hands = (
        Piece(
            (Look(_hand(length_m, width_m), within_m=130),),
            copies_at(hubs, headings),
            Movement(spin_axis=(0, 0, 1), spin_rad_s=rad_s),
            casts_shadow=False,
        )
        for length_m, width_m, rad_s in _HANDS
    )
    floods = [(x, y, z) for y in (6.0, 17.0) for x, _, z in circle(4)[:-1] * 5.2]
    return Exhibit(
        (Piece(looks, copies_at(CENTRE.position, CENTRE.heading_rad)), *hands, _doves()),
        (
            painted(courses(Colour.STONE, 3, 6), stood(tiled(base, 3.0), CENTRE), within_m=50),
            painted(courses(BRICK, 5, 12), stood(tiled(shaft, 3.0), CENTRE), within_m=50),
            painted(panes(2, 4, arched=True), stood(join(windows), CENTRE), 1.0, 240),
            painted(_dial(), stood(dials, CENTRE), 0.9),
        ),
        lights([*floods, (0, 10, 6), (0, 3, 3.6)], 10, 2.0, FLOODLIGHT, CENTRE),
    )


def _doves() -> Piece:
    """A flock that wheels round the belfry."""
    wing = np.array([(0, 0, 0.2), (0.62, 0.3, -0.1), (0, 0, -0.2)])
    body = [(0, 0.04, 0.42), (0, -0.14, 0), (0, 0.06, -0.5)]
    dove = faces(np.array([wing, wing * (-1, 1, 1), body]), Colour.CLOUD, (0, 1, 0)).two_sided()
    bearings = np.array([0, 0.25, 0.4, 0.7, 0.85, 1.2])
    out_m, up_m = 7 + np.cos(9 * bearings), 15 + 1.5 * np.sin(14 * bearings)
    flock = np.column_stack([out_m * np.sin(bearings), up_m, out_m * np.cos(bearings)])
    wheeling = Movement(orbit_centre=CENTRE.position, orbit_rad_s=0.5, bob_m=0.3, bob_s=1.4)
    copies = copies_at(flock + CENTRE.position, bearings + math.pi / 2)
    return Piece((Look(dove, within_m=90),), copies, wheeling, casts_shadow=False)


def _hub(side: int) -> tuple[float, float, float]:
    out_m, bearing = _HALF_M + 0.34, side * math.pi / 2
    return out_m * math.sin(bearing), _DIAL_Y_M, out_m * math.cos(bearing)


def _hand(length_m: float, width_m: float) -> Shape:
    outline = [(0, -0.3), (width_m, 0.1), (0, length_m), (-width_m, 0.1)]
    return faces([(x, y, 0) for x, y in outline], Colour.INK).turned(length_m * 4, Z_AXIS)


def _trim() -> Shape:
    wide = oblong(TOWER_M, TOWER_M)
    quoin = moulded(oblong(0.6, 0.6), [(0, BASE_M), (0, SHAFT_M)], Colour.CREAM)
    turret = join(
        [
            lathe([(0.36, 0), (0.36, 1.1)], Colour.CREAM, 4, faceted=True),
            lathe([(0.55, 1.1), (0, 2.6)], Colour.CORAL, 4, faceted=True),
        ]
    )
    hips = [(2.35, BELFRY_M + 0.1, 2.35), (1.15, 19.9, 1.15), (0.52, 22.4, 0.52), (0.1, 25, 0.1)]
    side = [
        quoin.at(_HALF_M - 0.22, 0, _HALF_M - 0.22),
        turret.at(_HALF_M + 0.1, CLOCK_STAGE_M, _HALF_M + 0.1),
        ledge(2.8, 0.18, 0.3, Colour.CREAM).at(0, 6.2, _HALF_M),
        bulbs(spaced(hips, 1.2), 0.12),
    ]
    return join(
        [
            join(side).around(4),
            cornice(wide, BASE_M + 0.1, 0.3),
            cornice(wide * 0.92, SHAFT_M + 0.2, 0.55),
            cornice(wide, CLOCK_STAGE_M + 0.05, 0.45, Colour.TEAL),
            lantern().at(0, 2.3, _HALF_M + 0.45).pair(1.5),
            finial(1.6).at(y=24.8),
            flag(Colour.CORAL, 2.4).at(y=25.6),
        ]
    )


def _dial() -> Picture:
    sketch = Sketch((-1, -1), (1, 1), 128)
    for radius, paint in ((1, Colour.GOLD), (0.92, Colour.IRON), (0.88, Colour.CLOUD)):
        sketch.disc((0, 0), radius, paint)
    sketch.polygon(star((0, 0), 0.48, 12, 0.6), WARM_GLASS)
    for hour, at in enumerate(bow((0, 0), 0.68, 60, -270, 12), start=1):
        sketch.lay(lettering(str(hour), 64, Colour.INK, serif=True), at, 0.34)
    return sketch.picture()
