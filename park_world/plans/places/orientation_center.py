"""An open rotunda on a hilltop, round a table that carries a model of the park."""

import math

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_world.plans.kit import arc, facing, post, railing, rectangle, slab, strip, walls
from park_world.plans.plan import Layout, Plan, Planting
from park_world.things import Plant, Prop, PropKind, Spot, Viewpoint

CLEARING_M = 24.0
FLOOR_M = 0.84
COLUMNS, RING_M, COLUMN_RADIUS_M, COLUMN_HEIGHT_M = 16, 12.4, 0.55, 8.0
PODIUM_M = 13.4  # to its corners, which lie behind the columns
TABLE_SIDE_M = 8.0  # of the model
TABLE_RIM_M = 0.3
TABLE_M = FLOOR_M + 0.95  # at its middle
TABLE_SLOPE = 0.17  # down to the front, like a lectern, so that it can be read from the saddle
RELIEF = 2.0  # the model's hills are this much steeper than the park's
_HALF_BAY_RAD = math.pi / COLUMNS
RAMP_HALF_M = RING_M * math.sin(_HALF_BAY_RAD)
RAMP_TOP_Z_M = PODIUM_M * math.cos(_HALF_BAY_RAD)
COLUMNS_XZ = arc(RING_M, _HALF_BAY_RAD, math.tau + _HALF_BAY_RAD, COLUMNS)[:-1]
RAMP_EDGES = tuple(
    tuple(
        np.linspace((x, 0.04, end * (CLEARING_M - 0.5)), (x, FLOOR_M, end * RAMP_TOP_Z_M), 5)
        for x in (-RAMP_HALF_M, RAMP_HALF_M)
    )
    for end in (1, -1)
)
BALUSTRADES = tuple(
    np.array([(x, FLOOR_M, z) for x, z in half])
    for half in (COLUMNS_XZ[: COLUMNS // 2], COLUMNS_XZ[COLUMNS // 2 :])
)


def on_table(points: ArrayLike, park_side_m: float) -> Floats:
    """`(..., 3)`: from the park's coordinates to the same spots of the model, in the plan's.

    Its axes are the plan's, so on a site with a heading of 0 it lies as the park does.
    """
    scaled = np.multiply(points, TABLE_SIDE_M / park_side_m) * (1.0, RELIEF, 1.0)
    return tilted(scaled)


def tilted(points: ArrayLike) -> Floats:
    """`(..., 3)`: from heights above the table's top to heights above the ground."""
    raised = np.array(points, dtype=np.float64)
    raised[..., 1] += TABLE_M - TABLE_SLOPE * raised[..., 2]
    return raised


def plan() -> Plan:
    half_m, eaves_m = TABLE_SIDE_M / 2, FLOOR_M + COLUMN_HEIGHT_M
    podium = arc(PODIUM_M, _HALF_BAY_RAD, math.tau + _HALF_BAY_RAD, COLUMNS)
    sides = (podium[: COLUMNS // 2], podium[COLUMNS // 2 : -1])
    solid = [
        *(post(xz, COLUMN_RADIUS_M + 0.1, eaves_m) for xz in COLUMNS_XZ),
        *walls(rectangle((-half_m, -half_m), (half_m, half_m)), TABLE_RIM_M, TABLE_M + 1),
        *(wall for side in sides for wall in walls(side, 0.05, FLOOR_M)),
        *(wall for edge in BALUSTRADES for wall in railing(edge, 0.9)),
        *(wall for ramp in RAMP_EDGES for edge in ramp for wall in railing(edge, 0.9, 2.0)),
    ]
    stands = ((-5.2, 2.0), (5.2, 0.5), (-5.2, -1.4), (5.2, -2.6), (-5.4, 4.2), (-9.0, -6.0))
    beds = [xz for turn in (0, math.pi) for xz in arc(15.2, turn + 0.4, turn + math.pi - 0.4, 8)]
    return Plan(
        "orientation-center",
        "Orientation Center",
        (CLEARING_M, CLEARING_M),
        Layout(
            tuple(solid),
            (slab(podium[:-1], FLOOR_M), *(strip(left, right) for left, right in RAMP_EDGES)),
            (slab(podium[:-1], eaves_m),),
            way=((0, CLEARING_M), (0, 12.0), (0, 9.0), (-1.6, 5.5)),
            heart_height_m=FLOOR_M,
            stands=tuple(facing(xz, (0, 3), FLOOR_M) for xz in stands),
            spots={
                "table": facing((0, 5.0), (0, 0), FLOOR_M),
                "lookout-1": Spot((11.0, FLOOR_M, 0.0), math.pi / 2),
                "lookout-2": Spot((-11.0, FLOOR_M, 0.0), -math.pi / 2),
            },
            viewpoint=Viewpoint((2.4, FLOOR_M + 3.9, 10.8), (-0.3, FLOOR_M + 2.3, 0.0)),
        ),
        gates=(Spot((0, 0, CLEARING_M), 0.0), Spot((0, 0, -CLEARING_M), math.pi)),
        props=tuple(Prop(PropKind.LAMP, (x, z)) for x in (-3.4, 3.4) for z in (-23.0, 23.0)),
        plants=tuple(
            Planting((Plant.AZALEA, Plant.BUSH)[n % 2], xz, 0.85) for n, xz in enumerate(beds)
        ),
        setting="hilltop",
    )
