"""The plaza's gateway, bandstand, market stalls and garlands."""

import math
from itertools import pairwise

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.plans.places import central_plaza as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.furniture import FESTIVE, bunting, posy, valance
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.building.masonry import (
    moulded,
    oblong,
    pier,
    plate,
    repeated,
    spaced,
    stood,
)
from wall_renderer.scenery.parts.fittings.festive import awning, bulbs, festoon, flag, lantern
from wall_renderer.scenery.parts.materials.urban import courses, ironwork
from wall_renderer.scenery.parts.modelling.lighting import lights
from wall_renderer.scenery.parts.modelling.mounting import painted, panel, tiled
from wall_renderer.scenery.shapes import (
    UP,
    Look,
    Paint,
    Shape,
    arch,
    ball,
    blend,
    circle,
    faces,
    join,
    lathe,
    tube,
)
from wall_renderer.scenery.sketch import Sketch
from wall_renderer.scenery.sprites import Sprite

_LAMP_M = 4.15  # where a string is tied to a lamp post


def gateway(title: str) -> Exhibit:
    """Two piers, and an iron arch that carries the plaza's name and a rising sun."""
    side_m, x = plan.PIER_M - 0.3, plan.PIER_X_M
    shaft = moulded(oblong(side_m, side_m), [(0, 0.8), (0, 4.4)], Colour.TERRACOTTA).pair(x)
    foot = pier(side_m, side_m, [(0.15, 0), (0.15, 0.7), (0, 0.85)], Colour.STONE)
    head = pier(side_m, side_m, [(0, 4.3), (0.18, 4.5), (0.18, 4.7)], Colour.CREAM)
    piers = join([shaft, join([foot, head, lantern(1.0).at(y=4.7)]).pair(x)])
    inner, outer = arch(x - 0.55, 1.5, 11), arch(x - 0.45, 2.2, 11)
    iron = [tube(path, 0.07, Colour.IRON, 3) for path in (inner, outer)]
    iron += [tube(ends, 0.04, Colour.IRON, 3) for ends in zip(inner, outer, strict=True)]
    ray = faces([(-0.13, 0.5, 0), (0.13, 0.5, 0), (0, 1.0, 0)], Colour.AMBER).two_sided()
    rays = [ray.turned(n * np.pi / 6, Z_AXIS) for n in range(-3, 4)]
    sun = join([ball(0.55, Colour.GOLD).stretched(1, 1, 0.15), *rays]).glowing(0.8)
    crown = join([*iron, bulbs(spaced(outer * 1.03, 0.6)), sun.at(y=2.3)]).at(y=4.5)
    board = Sketch((-2.4, -0.5), (2.4, 0.5), 110)
    board.box((-2.4, -0.5), (2.4, 0.5), Colour.GOLD, 0.3)
    board.box((-2.33, -0.43), (2.33, 0.43), Colour.IRON, 0.25)
    board.lay(lettering(title, 160, Colour.CREAM, serif=True, width_px=840), (0, 0), 0.82)
    spot = plan.GATEWAY
    looks = (Look(join([piers, crown]), within_m=110), Look(piers, within_m=150))
    return Exhibit(
        (Piece(looks, copies_at(spot.position, spot.heading_rad)),),
        (
            painted(courses(Colour.TERRACOTTA, 4, 10), stood(tiled(shaft, 2), spot), within_m=50),
            painted(
                board.picture(), stood(panel(4.8, 1).at(0, 5.7, 0.12).around(2), spot), 0.8, 110
            ),
        ),
        lights([(side * (x - 1), 4, z) for side in (-1, 1) for z in (-1.6, 1.6)], 8, on=spot),
    )


def bandstand() -> Exhibit:
    """With eight sides and a swept, striped roof."""
    out_m, spot = plan.BANDSTAND_M, plan.BANDSTAND
    stripes: list[Paint] = [Colour.TEAL, blend(Colour.TEAL, Colour.CREAM, 0.85)]
    steps = [(out_m, 0), (out_m, 0.33), (out_m - 0.3, 0.33), (out_m - 0.3, 0.66)]
    roof = [(4.1, 4.0), (2.8, 4.55), (1.7, 5.3), (0.8, 6.25)]
    post = [(0.17, 0.66), (0.1, 0.95), (0.1, 3.5), (0.19, 3.75)]
    shell = join(
        [
            lathe(steps, Colour.STONE, 8, faceted=True),
            lathe([steps[-1], (0, 0.66)], Colour.WOOD, 8),
            lathe(roof, stripes, 16, faceted=True).glowing(0.28),
            lathe([(0.75, 6.2), (0.75, 6.8)], Colour.GOLD, 8, faceted=True).glowing(),
            lathe([(1.1, 6.8), (0.4, 7.3), (0, 8)], Colour.CORAL, 8, faceted=True),
        ]
    )
    drum = lathe([(0.4, 0.66), (0.4, 1.3), (0, 1.3)], [Colour.CORAL, Colour.CREAM], 8)
    horn = lathe([(0.2, 0.66), (0.26, 1.1), (0.1, 1.4), (0.42, 1.9), (0, 1.6)], Colour.GOLD, 7)
    trim = [
        lathe(post, Colour.CREAM, 4).at(z=3.2).around(8, 0.5),
        lathe([(3.3, 3.7), (3.3, 4.1)], Colour.CREAM, 8, faceted=True).two_sided(),
        lathe([(0, 4.6), (4.1, 4.0)], Colour.WOOD, 16),
        tube(arch(1.15, 0.75, 5), 0.05, Colour.CREAM, 3).at(0, 2.95, 2.96).around(8),
        valance(4.1, 4.0, [Colour.CORAL, Colour.CREAM], 16),
        bulbs(circle(16)[:-1] * 4.15 + (0, 4.05, 0)),
        flag(Colour.GOLD).at(y=7.7),
        drum.at(-1.4, 0, -1.3),
        horn.at(1.5, 0, -1.2),
    ]
    fence = moulded((circle(8) * 3.2)[:-1], [(0, 0.66), (0, 1.48)], Colour.CREAM)
    railing = stood(tiled(fence.at(y=-0.66), 0.82).at(y=0.66).two_sided(), spot)
    looks = (Look(join([shell, *trim]), within_m=70), Look(shell, within_m=200))
    return Exhibit(
        (Piece(looks, copies_at(spot.position, spot.heading_rad)),),
        (painted(ironwork(Colour.CREAM), railing, within_m=70),),
        lights([(0, 3.3, 0)], 10, 2.4, on=spot),
    )


def stalls() -> Exhibit:
    """Of ices, fruit and flowers, with a bunch of balloons tied to the first."""
    scoops = [ball(0.31, Colour.BLOSSOM, 6).at(y=4.1), ball(0.25, Colour.CREAM, 6).at(y=4.47)]
    ices = join([lathe([(0, 3.2), (0.27, 4.0)], Colour.WOOD, 6), *scoops]).at(z=-0.85)
    tubs = [_heap(paint, 0.2).at(0.52 * n - 1.04, 1.05, -0.3) for n, paint in enumerate(FESTIVE)]
    fruit = (Colour.CORAL, Colour.LEAF_LIGHT, Colour.AMBER, Colour.LAVENDER)
    heaps = [_heap(paint, 0.33).at(0.7 * n - 1.05, 1.05, -0.4) for n, paint in enumerate(fruit)]
    pots_at = [(x, 1.05, z) for x in np.linspace(-1.1, 1.1, 5) for z in (-0.25, -0.9)]
    pots = repeated(lathe([(0.12, 0), (0.19, 0.25)], Colour.TERRACOTTA, 5), pots_at)
    kinds = (Sprite.POPPY, Sprite.LUPIN, Sprite.BUTTERCUP)
    stock = (
        (Colour.CORAL, join([ices, *tubs]), None),
        (Colour.LEAF_DARK, join(heaps), None),
        (Colour.LAVENDER, pots, posy(np.add(pots_at, (0, 0.15, 0)), kinds, 0.36)),
    )
    pieces = [
        Piece(
            (Look(join([_stall(paint), goods]), flowers, 80),),
            copies_at(spot.position, spot.heading_rad),
        )
        for (paint, goods, flowers), spot in zip(stock, plan.STALLS, strict=True)
    ]
    knot = plan.STALLS[0].outward((1.45, 1.0, -0.1))
    pieces.append(Piece((Look(_balloons(), within_m=80),), copies_at(knot), Movement(bob_m=0.06)))
    glow = [light for spot in plan.STALLS for light in lights([(0, 2.2, 0.2)], 5, 1.3, on=spot)]
    return Exhibit(tuple(pieces), lights=tuple(glow))


def _heap(paint: Paint, radius_m: float) -> Shape:
    crate = lathe([(radius_m, 0), (1.1 * radius_m, 0.12)], Colour.WOOD, 6)
    mound = [(1.1 * radius_m, 0.12), (0.7 * radius_m, 0.12 + 0.6 * radius_m), (0, 0.12 + radius_m)]
    return join([crate, lathe(mound, paint, 6, smooth=True)])


def _stall(paint: Paint) -> Shape:
    width_m, depth_m = plan.STALL_M
    post = moulded(oblong(0.08, 0.08), [(0, 1), (0, 2.75)], Colour.CREAM)
    parts = [
        moulded(oblong(width_m - 0.2, depth_m - 0.2), [(0, 0), (0, 0.95)], paint),
        pier(width_m, depth_m, [(0, 0.95), (0, 1.05)], Colour.CREAM),
        repeated(
            plate(-0.32, 0.2, 0.32, 0.75, Colour.CREAM), [(x, 0, 0.77) for x in (-0.9, 0, 0.9)]
        ),
        post.at(z=0.7).pair(1.35).around(2),
        awning(width_m + 0.2, 1.2, 0.7, (paint, Colour.CREAM)).at(y=3.2).around(2),
        bulbs(np.linspace((-1.4, 2.1, 1.2), (1.4, 2.1, 1.2), 4), 0.07),
    ]
    return join(parts).at(z=-depth_m / 2)


def _balloons() -> Shape:
    parts = []
    for n, paint in enumerate(FESTIVE):
        at = (0.5 + 0.4 * math.sin(2.5 * n), 2.4 + 0.2 * n, 0.4 * math.cos(2.5 * n))
        parts += [ball(0.26, paint, 6).stretched(1, 1.2, 1).at(*at)]
        parts += [tube([(0, 0, 0), at], 0.008, Colour.CREAM, 3)]
    return join(parts)


def garlands() -> Exhibit:
    """Bunting across the lane, and strings of bulbs along it and away to the shops."""
    tops = np.array([(x, _LAMP_M, z) for x, z in plan.LAMPS])
    piers = [(side * plan.PIER_X_M, 4.4, plan.GATEWAY.xz[1] + 0.5) for side in (-1, 1)]
    eaves = [plan.HOUSES[n].outward((0, 4.3, 0.3)) for n in (8, 3)]
    across = [bunting(*(tops[n : n + 2] + 0.5 * UP)) for n in (0, 2)]
    strings = [
        festoon(*ends, 0.45, 1.1)
        for side in (0, 1)
        for ends in pairwise([piers[side], *tops[[side, side + 4, side + 6]], eaves[side]])
    ]
    across.append(bunting(plan.TOWER.outward((0, 10.4, 0)), plan.HOUSES[4].outward((0, 9.8, 0))))
    looks = (Look(join([*across, *strings]), within_m=90),)
    return Exhibit(
        (Piece(looks, casts_shadow=False),),
        lights=lights([(0, 4.6, z) for z in (-10, -2, 6, 14)], 11, 1.3),
    )
