"""A needle of rose granite on a temple's gateway, with a golden tip inside a turning ring."""

from functools import cache

import numpy as np

from character_data.rotations import X_AXIS
from park_world.plans.places.obelisk import CLEARING_M, DOOR_M, FLOOR_M, FOOT_HALF_M, FOOT_HEIGHT_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.parts.building.masonry import lid, moulded, oblong, pier, plate, surround
from wall_renderer.scenery.parts.fittings.festive import BULB, bulbs, lantern
from wall_renderer.scenery.parts.materials.urban import chequer
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import from_front, painted, tiled
from wall_renderer.scenery.shapes import Look, Shape, blend, circle, faces, join, lathe, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, mirrored, star

GRANITE = blend(Colour.TERRACOTTA, Colour.BLOSSOM, 0.5)
SANDSTONE = blend(Colour.SAND, Colour.CREAM, 0.3)
ROOT_M, NECK_M, TIP_M = FOOT_HEIGHT_M + 0.7, 19.6, 22.0
ROOT_HALF_M, NECK_HALF_M = 1.4, 0.8
OPENING_M = (DOOR_M[0] - 0.06, DOOR_M[1] - 0.03)  # a frame laps over the edge of its doorway
_FOOT = ((-FOOT_HALF_M, 0.0), (FOOT_HALF_M, FOOT_HEIGHT_M))
_SHAFT = ((-ROOT_HALF_M, ROOT_M), (ROOT_HALF_M, NECK_M))


@cache
def needle() -> Exhibit:
    x, jamb_m, lintel_m = FOOT_HALF_M, DOOR_M[0] / 2, FLOOR_M + DOOR_M[1]
    wall = plate(-x, 0, x, FOOT_HEIGHT_M, SANDSTONE)
    jamb = plate(jamb_m, 0, x, lintel_m, SANDSTONE)
    front = join([jamb, jamb.at(-x - jamb_m), plate(-x, lintel_m, x, FOOT_HEIGHT_M, SANDSTONE)])
    foot = join(
        from_front(face, *_FOOT).at(z=x).turned(turn * np.pi / 2)
        for turn, face in enumerate((front, wall, wall, wall))
    )
    edge = [(ROOT_HALF_M, ROOT_M, ROOT_HALF_M), (NECK_HALF_M, NECK_M, NECK_HALF_M)]
    side = faces([*edge, *(np.multiply(edge, (-1, 1, 1))[::-1])], GRANITE)
    shaft = from_front(side, *_SHAFT).around(4)
    tip = lathe(
        [(NECK_HALF_M * 2**0.5, NECK_M), (0, TIP_M)], blend(Colour.GOLD, BULB, 0.4), 4, faceted=True
    )
    eaves = pier(2 * x, 2 * x, [(0, FOOT_HEIGHT_M - 0.5), (0.4, FOOT_HEIGHT_M + 0.2)], Colour.TEAL)
    step = pier(3.4, 3.4, [(0, FOOT_HEIGHT_M), (0, ROOT_M)], SANDSTONE)
    # From too far away to see through the door, this shows in it.
    dusk = plate(-x, 0, x, lintel_m, Colour.MOUNTAIN).glowing().at(z=x - 0.8)
    mass = join([dusk, foot, shaft, tip.glowing(), eaves, step])
    apron = lid(oblong(6.4, CLEARING_M + 3.2), FLOOR_M, Colour.STONE).at(z=CLEARING_M / 2 - 1.6)
    ring = lathe([(1.9, -0.13), (1.9, 0.13)], BULB, 14).two_sided().glowing()
    halo = join([ring, bulbs(circle(3)[:-1] * 1.9, 0.24)]).turned(0.4, X_AXIS)
    return Exhibit(
        (
            Piece((Look(join([mass, _trim()]), within_m=60), Look(mass))),
            Piece(
                (Look(halo, within_m=130),),
                copies_at((0, NECK_M + 0.7, 0)),
                Movement(spin_rad_s=0.7),
                casts_shadow=False,
            ),
        ),
        (
            painted(chequer(Colour.STONE, Colour.TEAL), tiled(apron, 1.6), within_m=60),
            painted(_foot_carving(), foot, within_m=90),
            painted(_shaft_carving(), shaft, 0.3, 220),
        ),
        (
            *lights([(0, 3.0, 4.2), (0, 3.0, -4.4)], 8, 1.8),
            *lights(circle(4)[:-1] * 4 + (0, 8, 0), 10, 1.7, FLOODLIGHT),
            *lights([(0, TIP_M - 0.6, 0)], 9, 3.0),
        ),
    )


def _trim() -> Shape:
    x = FOOT_HALF_M
    frame = surround(*OPENING_M, 0.24, 0.12, Colour.GOLD).glowing(0.8)
    brim = moulded(oblong(2 * x, 2 * x), [(0.41, 0.08), (0.44, 0.26), (0.2, 0.26)], Colour.GOLD)
    return join(
        [
            frame.at(0, FLOOR_M, x),
            brim.at(y=FOOT_HEIGHT_M),
            lantern(0.7).at(x - 0.1, FOOT_HEIGHT_M + 0.2, x - 0.1).around(4),
        ]
    )


def _foot_carving() -> Picture:
    """A winged wheel over a painted door, or at the front over the real one."""
    sketch, x = Sketch(*_FOOT, 72, SANDSTONE), FOOT_HALF_M
    for y in np.arange(0.6, FOOT_HEIGHT_M, 0.6):
        sketch.line([(-x, y), (x, y)], 0.02, shaded(SANDSTONE, 0.2))
    sketch.box((-x, 0), (x, 0.55), GRANITE)
    sketch.box((-1.4, 0), (1.4, 3.4), Colour.GOLD)
    sketch.box((-1.3, 0), (1.3, 3.3), shaded(Colour.MOUNTAIN, 0.3))
    for at in bow((0, 1.8), 1.0, 0, 330, 12):
        sketch.polygon(star(at, 0.12), Colour.CREAM)
    sketch.polygon(star((0, 1.8), 0.75, 8, 0.35), Colour.GOLD)
    for side in (-1.92, 1.92):
        for n, y in enumerate(np.arange(0.95, 3.6, 0.6)):
            sketch.polygon(bow((side, y), 0.2, points=5), (Colour.TEAL, Colour.CORAL)[n % 2])
    for row, paint in enumerate((Colour.CORAL, Colour.TEAL, Colour.GOLD)):
        reach, y = 1.2 + 0.4 * row, 3.85 + 0.22 * row
        sketch.polygon(mirrored([(reach, y + 0.24), (reach - 0.35, y)]), paint)
    for radius, paint in ((0.47, Colour.IRON), (0.38, Colour.CREAM)):
        sketch.disc((0, 4.2), radius, paint)
    sketch.polygon(star((0, 4.2), 0.4, 8, 0.25), Colour.IRON)
    return sketch.picture()


def _shaft_carving() -> Picture:
    """A column of signs: the sun, water, a bicycle, a bird, a star."""
    sketch = Sketch(*_SHAFT, 48, GRANITE)
    band = np.array([(0.86, ROOT_M + 0.5), (0.5, NECK_M - 0.5)])
    sketch.polygon(mirrored([(x + 0.09, y) for x, y in band]), Colour.GOLD)
    sketch.polygon(mirrored([(x, y) for x, y in band]), shaded(Colour.TEAL, 0.35))
    wave = [(x / 3 - 1, 0.16 * (-1) ** x) for x in range(7)]
    frame = [(-0.55, -0.2), (-0.2, 0.4), (0.4, 0.4), (0, -0.2), (-0.55, -0.2)]
    signs = (
        [bow((-0.55, -0.2), 0.4), bow((0.55, -0.2), 0.4), frame, [(0.55, -0.2), (0.3, 0.7)]],
        [[(x, y + up) for x, y in wave] for up in (-0.5, 0, 0.5)],
        [
            bow((0, 0), 0.4),
            *zip(bow((0, 0), 0.65, points=9), bow((0, 0), 0.9, points=9), strict=True),
        ],
        [bow((-0.5, -0.3), 0.5, 0, 150), bow((0.5, -0.3), 0.5, 30, 180)],
        [[*star((0, 0), 0.9), (0, 0.9)]],
    )
    for n, y in enumerate(np.linspace(ROOT_M + 1.4, NECK_M - 1.2, 9)):
        size = 0.68 - 0.035 * n
        for stroke in signs[n % len(signs)]:
            sketch.line([(dx * size, y + dy * size) for dx, dy in stroke], 0.09, Colour.GOLD)
    return sketch.picture()
