"""A round village square, where two lanes cross. A crescent of shops closes its far side."""

import math

from park_world.curves import Xz
from park_world.plans.kit import arc, block, facing, post, slab
from park_world.plans.plan import Layout, Plan, Planting, Wall
from park_world.things import Plant, Prop, PropKind, Spot, Viewpoint, heading_to

RADIUS_M = 28.0
FLOOR_M = 0.04
CRESCENT_M = 20.5  # from the centre to the shopfronts
HOUSE_M = (5.3, 6.0)  # width and depth
TOWER_M = 5.0
PIER_M = 1.3
PIER_X_M = 4.5
FOUNTAIN_M, CAROUSEL_M, BANDSTAND_M = 4.7, 4.6, 3.7
STALL_M = (3.0, 1.7)


def _round(out_m: float, bearing_deg: float) -> Xz:
    return out_m * math.sin(math.radians(bearing_deg)), out_m * math.cos(math.radians(bearing_deg))


def _inward(out_m: float, bearing_deg: float) -> Spot:
    return facing(_round(out_m, bearing_deg), (0, 0), FLOOR_M)


FOUNTAIN = facing((9.4, 7.2), (0, -12), FLOOR_M)
CAROUSEL = facing((-9.4, 7.2), (0, -12), FLOOR_M)
BANDSTAND = facing((14.6, -10.0), (0, -9), FLOOR_M)
GATEWAY = Spot((0.0, FLOOR_M, -19.0), math.pi)
# The spot of each building is the middle of its front.
TOWER = _inward(CRESCENT_M - 0.6, 18.0)
_HOUSE_BEARINGS_DEG = (32.6, 47.3, 62.0, 76.7, -18.0, -32.7, -47.4, -62.1, -76.8)
HOUSES = tuple(_inward(CRESCENT_M, bearing) for bearing in _HOUSE_BEARINGS_DEG)
STALLS = tuple(facing(xz, (0, -11), FLOOR_M) for xz in ((-11.5, -5.6), (-14, -10.2), (-13, -15.4)))
# In pairs: along the lane that riders start on, and then along the other.
LAMPS = tuple(
    (side * x, z)
    for x, z in ((4.1, -12.4), (4.1, 14.6), (7.4, -3.0), (17.6, -3.0))
    for side in (-1, 1)
)
_PLANTERS = (
    *((x, z) for z in (-21.0, 17.4, -10.2) for x in (-4.7, 4.7)),
    *(_round(24.0, bearing) for bearing in (99, -99)),
)
_BENCHES = (
    *(_inward(22.5, bearing) for bearing in (108, -108, -124, 156, -156)),
    *(facing((x, -3.4), (x, 0), FLOOR_M) for x in (10.4, 14.6, -15.0)),
)
_TREES = (*(_round(25.0, bearing) for bearing in (104, 118, 134, 149, -104, -118, -133, -149)),)
_STANDS = (
    (-4.2, -1.4), (4.4, -0.8), (-6.2, -5.2), (6.2, -5.6), (-6.0, 1.9), (6.6, 1.6),
    (-7.6, -10.0), (8.0, -9.4), (-5.8, -13.0), (5.8, -13.2), (-3.9, 5.0), (3.9, 4.4),
    (9.4, -13.4), (-9.8, -12.6), (12.6, 2.0), (-17.2, 3.2),
)  # fmt: skip


def _awning(front: Spot, width_m: float, out_m: float) -> Wall:
    """Riders pass under it, and it keeps their cameras out of the cloth."""
    left, right = (front.carry(Spot((side * width_m / 2, 0, out_m), 0)).xz for side in (-1, 1))
    return Wall(left, right, 0.6, 2.2, 3.3)


def plan() -> Plan:
    width_m, depth_m = HOUSE_M
    solid = [
        post(FOUNTAIN.xz, FOUNTAIN_M, 1.0),
        post(FOUNTAIN.xz, 2.7, 6.0),
        post(CAROUSEL.xz, CAROUSEL_M, 6.0),
        post(BANDSTAND.xz, BANDSTAND_M, 6.0),
        *(post((x, GATEWAY.xz[1]), 0.6 * PIER_M, 5.0) for x in (-PIER_X_M, PIER_X_M)),
        *block(TOWER, TOWER_M, TOWER_M, 24.0),
        *(wall for house in HOUSES for wall in block(house, width_m, depth_m, 11.0)),
        *(wall for stall in STALLS for wall in block(stall, *STALL_M, 3.0)),
        *(_awning(house, width_m, 0.6) for house in HOUSES),
        *(_awning(stall, STALL_M[0], 0.0) for stall in STALLS),
    ]
    spots = {
        "fountain": facing((5.8, 3.4), FOUNTAIN.xz, FLOOR_M),
        "carousel": facing((-5.8, 3.4), CAROUSEL.xz, FLOOR_M),
        "bandstand": Spot((BANDSTAND.xz[0], 0.7, BANDSTAND.xz[1]), BANDSTAND.heading_rad),
        **{
            f"stall-{n + 1}": stall.carry(Spot((0, 0, 0.9), math.pi))
            for n, stall in enumerate(STALLS)
        },
        **{f"bench-{n + 1}": bench for n, bench in enumerate(_BENCHES)},
    }
    # The houses part towards their backs, and a shrub fills each gap.
    gaps = (25.3, 40.0, 54.6, 69.4, -25.4, -40.0, -54.8, -69.4)
    return Plan(
        "central-plaza",
        "Central Plaza",
        (RADIUS_M, RADIUS_M),
        Layout(
            tuple(solid),
            (slab(arc(RADIUS_M)[:-1], FLOOR_M),),
            way=((0, -RADIUS_M), (0, -14.0), (0, -2.0)),
            heart_height_m=FLOOR_M,
            stands=tuple(
                Spot((x, FLOOR_M, z), heading_to((x, z), (0.8 * x, z - 12))) for x, z in _STANDS
            ),
            spots=spots,
            viewpoint=Viewpoint((-1.2, 2.4, -13.2), (0.6, 6.0, 8.0)),
        ),
        gates=tuple(
            Spot((0, 0, 0), turn * math.pi / 2).carry(Spot((0, 0, RADIUS_M), 0.0))
            for turn in (2, 0, 1, 3)
        ),
        props=(
            *(Prop(PropKind.LAMP, xz) for xz in LAMPS),
            *(Prop(PropKind.PLANTER, xz) for xz in _PLANTERS),
            *(Prop(PropKind.BENCH, bench.xz, bench.heading_rad) for bench in _BENCHES),
        ),
        plants=(
            *(Planting(Plant.CHERRY, xz, 1.05) for xz in _TREES),
            *(Planting(Plant.AZALEA, _round(26.4, bearing), 1.3) for bearing in gaps),
        ),
    )
