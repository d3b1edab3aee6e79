"""The looks of the park's props, and the balloons that drift over it."""

from collections.abc import Callable

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS
from park_world.park import Park
from park_world.things import PropKind, as_xyz
from wall_renderer.palette import Colour
from wall_renderer.scenery import furniture
from wall_renderer.scenery.exhibit import Exhibit, Light, Movement, Piece, copies_at
from wall_renderer.scenery.shapes import (
    Look,
    Paint,
    Shape,
    ball,
    blend,
    box,
    circle,
    faces,
    join,
    lathe,
    quilt,
    tube,
)

BALLOONS = 9
_BALLOON_ROUND_M = 45.0


def hull(paint: Paint) -> Shape:
    """Of a dinghy 4 m long, with its waterline at the origin."""
    waterline, deck = circle(10) * (0.6, 1, 1.7), circle(10) * (0.85, 1, 2.2) + (0, 0.5, 0)
    for outline in (waterline, deck):
        outline[:, 0] *= np.clip(1 - 0.3 * outline[:, 2], 0, 1)
    strake, floor = 0.25 * waterline + 0.75 * deck, deck * (0.7, 0.3, 0.8)
    bands = (
        (waterline - (0, 0.15, 0), strake, paint),
        (strake, deck, Colour.CREAM),
        (deck, floor, Colour.WOOD),
    )
    sides = [faces(quilt(np.stack([low, high])), colour) for low, high, colour in bands]
    thwart = box(1.4, 0.05, 0.3, Colour.SAND).at(0, 0.36, -0.5)
    return join([*sides, faces(floor[:-1], Colour.BARK), thwart])


def _boat() -> tuple[Look, ...]:
    main = [(0, 0.95, 0.4), (0.5, 1.0, -2.0), (0, 5.2, 0.4)]
    jib = [(0, 0.7, 2.1), (0.35, 0.9, 0.55), (0, 4.4, 0.5)]
    parts = [
        hull(Colour.CORAL),
        tube([(0, 0.1, 0.45), (0, 5.4, 0.45)], 0.05, Colour.BARK, 3),
        faces(main, Colour.CLOUD, (0, 1, 0)).two_sided().glowing(0.25),
        faces(jib, Colour.GOLD, (0, 1, 0)).two_sided().glowing(0.25),
        ball(0.13, Colour.GOLD, 4).at(0, 5.5, 0.45).glowing(),
    ]
    return (Look(join(parts).turned(0.1, Z_AXIS), within_m=500),)


def _swan() -> tuple[Look, ...]:
    neck = [(0, 0.15, 0.35), (0, 0.42, 0.52), (0, 0.72, 0.42), (0, 0.92, 0.5), (0, 0.88, 0.68)]
    wing = ball(0.22, Colour.CLOUD, 6).stretched(0.5, 0.9, 2.1).turned(0.45, X_AXIS)
    parts = [
        ball(0.3, Colour.CLOUD).stretched(1.0, 0.85, 1.8).at(y=0.1),
        wing.at(0, 0.3, -0.2).pair(0.18),
        tube(neck, [0.13, 0.08, 0.06, 0.075, 0.05], Colour.CLOUD),
        tube([neck[-1], (0, 0.8, 0.86)], [0.05, 0.01], Colour.AMBER, 4),
    ]
    return (Look(join(parts), within_m=110),)


_LOOKS: dict[PropKind, Callable[[], tuple[Look, ...]]] = {
    PropKind.LAMP: furniture.lamp,
    PropKind.BENCH: furniture.bench,
    PropKind.PLANTER: furniture.planter,
    PropKind.STALL: furniture.stall,
    PropKind.PARASOL: furniture.parasol,
    PropKind.ARBOUR: furniture.arbour,
    PropKind.FENCE: furniture.fence,
    PropKind.BOULDER: furniture.boulder,
    PropKind.BOAT: _boat,
    PropKind.SWAN: _swan,
}
_LIGHTS = {
    PropKind.LAMP: (Light((0.0, 4.45, 0.0), 13.0, (1.5, 1.08, 0.57)),),
    PropKind.STALL: (Light((0.0, 2.1, 0.5), 7.0),),
}
CIRCLES_M = {PropKind.BOAT: 9.0, PropKind.SWAN: 2.0}  # what floats goes round and round


def prop_exhibit(kind: PropKind) -> Exhibit:
    """Of one prop, on the origin."""
    if kind in CIRCLES_M:
        afloat = Movement(orbit_rad_s=0.07, bob_m=0.03)
        piece = Piece(_LOOKS[kind](), copies_at((-CIRCLES_M[kind], 0, 0)), afloat, False)
        return Exhibit((piece,))
    return Exhibit((Piece(_LOOKS[kind]()),), lights=_LIGHTS.get(kind, ()))


def _balloon(number: int, sides: int) -> Shape:
    """At night its burner lights it from within, most at the bottom."""
    envelope = [(1.1, 3), (3.4, 6), (5.7, 9.5), (6.4, 12.5), (5.6, 15.5), (3.3, 17.6), (0, 18.4)]
    own, other = (furniture.FESTIVE[n] for n in ((0, 3), (2, 3), (1, 0), (4, 1))[number % 4])
    parts = [
        lathe(envelope[:3], [own, other], sides, smooth=True).glowing(0.8),
        lathe(envelope[2:4], [other, own] if number % 3 else [own, other], sides).glowing(0.6),
        lathe(envelope[3:], [own, other], sides, smooth=True).glowing(0.4),
        lathe([(0, 1.8), (0.4, 2.3), (0, 3.4)], blend(Colour.GOLD, Colour.CLOUD, 0.3), 3).glowing(),
        box(1.5, 1.2, 1.5, Colour.BARK),
        tube([(0.7, 1.2, 0), (1.1, 3, 0)], 0.07, Colour.BARK, 3).around(3),
    ]
    return join(parts)


def balloons(park: Park) -> Exhibit:
    """In the park's coordinates: a spiral of them round the start, well clear of the hills."""
    pieces = []
    across = _BALLOON_ROUND_M * circle(8)
    for number in range(BALLOONS):
        turn_rad, out_m = park.start.heading_rad + 0.3 + 2.4 * number, 170.0 + 55.0 * number
        centre = park.start.position + out_m * np.array([np.sin(turn_rad), 0, np.cos(turn_rad)])
        ground_m = max(np.max(park.land.heights.at(*(centre + across).T[::2])), 0.0)
        centre[1] = ground_m + 42.0 + 9.0 * (number % 3)
        drift = Movement(orbit_centre=as_xyz(centre), orbit_rad_s=0.014, bob_m=3.0, bob_s=50.0)
        looks = (Look(_balloon(number, 16), within_m=300), Look(_balloon(number, 10), within_m=900))
        pieces.append(Piece(looks, copies_at(centre + across[number % 8]), drift, False))
    return Exhibit(tuple(pieces))
