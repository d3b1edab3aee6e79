"""An open-fronted pavilion behind a terrace of tables, with a raised deck beside it."""

import math

import numpy as np

from park_world.plans.kit import block, facing, post, railing, rectangle, slab, strip, walls
from park_world.plans.plan import Layout, Plan, Planting, Wall
from park_world.things import Plant, Prop, PropKind, Spot, Surface, Viewpoint

CLEARING_M = (17.0, 13.0)
FLOOR_M = 0.04
HALF_WIDTH_M, FRONT_Z_M, BACK_Z_M, CEILING_M = 8.0, -1.0, -11.5, 4.9
POSTS_X_M = (-8.0, -2.7, 2.7, 8.0)
COUNTER, COUNTER_M = Spot((-2.6, FLOOR_M, -8.7), 0.0), (10.4, 1.0)
STAGE, STAGE_M = facing((5.2, -8.9), (0, -2), FLOOR_M), 2.5
STAGE_HEIGHT_M = 0.32
DECK = ((HALF_WIDTH_M, BACK_Z_M), (16.6, -2.5))  # its least and its greatest corner
DECK_M = 0.9
RAMP_X_M, RAMP_FOOT_Z_M = (13.2, 16.6), 8.5
TABLE_M, SEAT_OUT_M, PARASOL_M = 0.5, 0.85, 1.55
PARASOL_TABLES = tuple(
    Spot((x, FLOOR_M, z), heading_rad)
    for x, z, heading_rad in (
        (-5.6, 3.8, 0.3), (5.8, 4.0, -0.4), (-10.2, 2.2, -0.5), (10.4, 2.0, 0.2),
        (-6.6, 8.4, 0.0), (8.0, 8.2, 0.5), (-12.6, 7.0, 0.8), (-12.6, -2.6, 1.2),
    )
)  # fmt: skip
TABLES = (
    *PARASOL_TABLES,
    *(Spot((x, FLOOR_M, -3.6), math.pi / 2) for x in (-7.0, 7.0)),
    *(Spot((x, DECK_M, -10.6), 0.0) for x in (10.0, 14.6)),
)
SEATS = tuple(
    table.carry(Spot((side * SEAT_OUT_M, 0, 0), -side * math.pi / 2))
    for table in TABLES
    for side in (-1, 1)
)
MENU_BOARD = Spot((-3.3, FLOOR_M, 6.6), 0.4)
RAMP_EDGES = tuple(
    np.linspace((x, FLOOR_M, RAMP_FOOT_Z_M), (x, DECK_M, DECK[1][1]), 7) for x in RAMP_X_M
)
DECK_RAILS = tuple(
    np.array([(x, DECK_M, z) for x, z in corners])
    for corners in (
        (DECK[0], (DECK[1][0], BACK_Z_M), DECK[1]),
        ((HALF_WIDTH_M, DECK[1][1]), (RAMP_X_M[0], DECK[1][1])),
    )
)


def plan() -> Plan:
    x, (across_m, along_m) = HALF_WIDTH_M, CLEARING_M
    room = [(-x, FRONT_Z_M), (-x, BACK_Z_M), (x, BACK_Z_M), (x, FRONT_Z_M)]
    solid = [
        *walls(room, 0.2, CEILING_M + 1),
        *(post((at, FRONT_Z_M), 0.22, CEILING_M) for at in POSTS_X_M),
        *block(COUNTER, COUNTER_M[0], COUNTER.xz[1] - BACK_Z_M, 1.2),
        post(STAGE.xz, STAGE_M, 1.4),
        post(MENU_BOARD.xz, 0.45, 1.3),
        *(
            Wall(left.xz, right.xz, 0.45, top_m=left.position[1] + 0.9)
            for left, right in zip(SEATS[::2], SEATS[1::2], strict=True)
        ),
        *(post(table.xz, PARASOL_M, 3.2, 2.3) for table in PARASOL_TABLES),
        *(wall for edge in (*RAMP_EDGES, *DECK_RAILS) for wall in railing(edge, below_m=2.0)),
    ]
    spots = {
        **{f"seat-{n + 1}": seat for n, seat in enumerate(SEATS)},
        "counter": COUNTER.carry(Spot((0, 0, 0.7), math.pi)),
        "barista": COUNTER.carry(Spot((0.6, 0, -1.6), 0.0)),
        "piano": STAGE.carry(Spot((-0.9, STAGE_HEIGHT_M, 1.2), math.pi)),
        "bass": STAGE.carry(Spot((1.3, STAGE_HEIGHT_M, 0.2), 0.0)),
        "deck": Spot((12.4, DECK_M, -6.4), 0.0),
    }
    stands = ((-2.4, 1.0), (2.6, 0.6), (-4.2, -6.8), (2.4, -6.0), (2.4, 4.4), (-4.2, 9.4))
    planters = (
        (-2.9, 12.0),
        (2.9, 12.0),
        (-9.6, 11.8),
        (9.6, 11.8),
        (-15.6, 3.0),
        (3.6, 6.2),
        (-8.9, -0.2),
        (8.9, -0.8),
    )
    return Plan(
        "plaza-cafe",
        "Plaza Cafe",
        CLEARING_M,
        Layout(
            tuple(solid),
            (
                slab(rectangle((-across_m, -12.0), (across_m, along_m))[:-1], FLOOR_M),
                slab(rectangle(*DECK)[:-1], DECK_M, Surface.BOARDS),
                strip(RAMP_EDGES[0], RAMP_EDGES[1], Surface.BOARDS),
            ),
            (slab(room, CEILING_M),),
            way=((0, along_m), (0, 4.0), (0, -3.5)),
            heart_height_m=FLOOR_M,
            stands=tuple(facing(xz, (0, 14), FLOOR_M) for xz in stands),
            spots=spots,
            viewpoint=Viewpoint((-1.6, 2.2, 14.5), (0.6, 4.9, -2.0)),
        ),
        gates=(Spot((0, 0, along_m), 0.0),),
        props=tuple(Prop(PropKind.PLANTER, xz) for xz in planters),
        plants=(
            Planting(Plant.CHERRY, (-12.6, -8.0), 1.25),
            Planting(Plant.MAPLE, (-15.6, 11.4), 0.8),
            *(Planting(Plant.AZALEA, (-16.0, z), 1.1) for z in (-10.5, -6.0, -1.5)),
        ),
    )
