"""The ball field: a diamond of 60 feet, as children play on, with centre field at the back."""

import math

import numpy as np

from park_world.curves import Xz
from park_world.plans.kit import arc, island, post, rectangle, slab, walls
from park_world.plans.plan import Floor, Layout, Plan, Planting
from park_world.things import Plant, Prop, PropKind, Spot, Surface, Viewpoint, heading_to

FIELD_M = 0.04
HOME: Xz = (0.0, 20.0)
BASE_PATH_M, PITCH_M, FENCE_M, CLAY_M = 18.29, 14.02, 49.0, 15.2
MOUND: Xz = (HOME[0], HOME[1] - PITCH_M)
MOUND_M, MOUND_RISE_M = 2.2, 0.16
FOUL_GROUND_M = 4.0
BACKSTOP = arc(6.5, -0.95, 0.95, 6, HOME)
BACKSTOP_M, FENCE_HEIGHT_M = 5.0, 1.7
FENCE = arc(FENCE_M, 0.75 * math.pi, 1.25 * math.pi, 14, HOME)
STAND_M, DUGOUT_M, KIOSK_M = (13.0, 4.8), (7.0, 2.4), (4.4, 2.8)
KIOSK = Spot((19.5, 0.0, 30.5), -1.0)
SCOREBOARD, SCOREBOARD_M = Spot((0.0, 0.0, -32.5), 0.0), (15.0, 0.8)
GATEWAY, GATEWAY_HALF_M = Spot((10.0, 0.0, 35.0), 0.0), 3.2
WALK = rectangle((7.4, 21.0), (12.6, 40.0))


def on_field(first_m: float, third_m: float) -> Xz:
    """From home plate, so far towards first base and so far towards third."""
    return (
        HOME[0] + (first_m - third_m) / math.sqrt(2),
        HOME[1] - (first_m + third_m) / math.sqrt(2),
    )


def _beside_lines(along_m: float, out_m: float) -> tuple[Spot, ...]:
    """One beside each foul line, facing it."""
    x, z = on_field(along_m, -out_m)
    return tuple(Spot((side * x, 0.0, z), -side * 0.75 * math.pi) for side in (1, -1))


BASES = (on_field(BASE_PATH_M, 0), on_field(BASE_PATH_M, BASE_PATH_M), on_field(0, BASE_PATH_M))
STANDS, DUGOUTS = _beside_lines(17.0, 8.0), _beside_lines(29.0, 5.6)
FLOODLIGHTS = tuple((side * x, z) for side in (1, -1) for x, z in ((27.0, 14.0), (25.0, -26.0)))
FIELDERS = {
    "pitcher": MOUND,
    "catcher": (HOME[0], HOME[1] + 1.3),
    "first-base": on_field(20.0, 2.5),
    "second-base": on_field(22.0, 13.0),
    "shortstop": on_field(13.0, 22.0),
    "third-base": on_field(2.5, 20.0),
    "left-field": on_field(11.0, 37.0),
    "centre-field": on_field(29.0, 29.0),
    "right-field": on_field(37.0, 11.0),
}


def turf() -> list[Xz]:
    """The outline of the field with its foul ground."""
    out_m = FOUL_GROUND_M
    return [
        *arc(6.5, -0.95, 0.95, 6, HOME),
        on_field(8, -out_m - 1.4),
        on_field(FENCE_M - 1, -out_m),
        *FENCE,
        on_field(-out_m, FENCE_M - 1),
        on_field(-out_m - 1.4, 8),
    ]


def mound() -> Floor:
    rim = np.insert(arc(MOUND_M, sides=12, centre=MOUND), 1, FIELD_M, axis=1)
    top = np.broadcast_to((MOUND[0], FIELD_M + MOUND_RISE_M, MOUND[1]), rim[1:].shape)
    return Floor(np.stack([top, rim[:-1], rim[1:]], axis=1), Surface.PATH)


def plan() -> Plan:
    trees = [
        Planting(kind, (side * x, z), 1.1)
        for side in (-1, 1)
        for kind, x, z in ((Plant.MAPLE, 16, -35), (Plant.OAK, 33, -31), (Plant.OAK, 35, 26))
    ]
    shrubs = [Planting(Plant.AZALEA, (x, 35.0)) for x in (2.8, 4.8)]
    return Plan(
        "ball-field",
        "Ball Field",
        (40, 40),
        _layout(),
        gates=(Spot((10.0, 0.0, 40.0), 0.0),),
        props=(Prop(PropKind.PARASOL, (21.0, 36.0), 0.4), Prop(PropKind.LAMP, (6.6, 29.5))),
        plants=(*trees, *shrubs),
    )


def _layout() -> Layout:
    players = {
        name: Spot((x, FIELD_M + MOUND_RISE_M * (name == "pitcher"), z), heading_to((x, z), HOME))
        for name, (x, z) in FIELDERS.items()
    }
    players["batter"] = Spot((HOME[0] - 0.9, FIELD_M, HOME[1]), math.pi / 2)
    first = ("pitcher", "batter", "catcher")
    built = (
        *((spot, STAND_M, 6.0) for spot in STANDS),
        *((spot, DUGOUT_M, 2.6) for spot in DUGOUTS),
        (KIOSK, KIOSK_M, 3.5),
        (SCOREBOARD, SCOREBOARD_M, 10.0),
    )
    gate_x, gate_z = GATEWAY.xz
    return Layout(
        walls=(
            *walls(BACKSTOP, top_m=BACKSTOP_M),
            *walls(FENCE, top_m=FENCE_HEIGHT_M),
            *(wall for spot, size_m, top_m in built for wall in island(spot, *size_m, top_m)),
            *(post(xz, 0.45, 16.0) for xz in FLOODLIGHTS),
            *(post((gate_x + side * GATEWAY_HALF_M, gate_z), 0.5, 5.0) for side in (-1, 1)),
        ),
        floors=(slab(turf(), FIELD_M, Surface.PATH), slab(WALK, FIELD_M - 0.008), mound()),
        way=((10.0, 40.0), (10.0, 27.0), (9.0, 22.0), (6.0, 17.5), (2.0, 13.5)),
        heart_height_m=FIELD_M,
        stands=tuple(players[name] for name in dict.fromkeys((*first, *players))),
        spots={
            **players,
            "home-plate": Spot((HOME[0], FIELD_M, HOME[1]), math.pi),
            "hot-dog-stand": KIOSK.carry(Spot((0.0, 0.0, 2.4), math.pi)),
        },
        viewpoint=Viewpoint((8.2, 3.2, 22.5), (-6.5, 3.0, 2.0)),
    )
