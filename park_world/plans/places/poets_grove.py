"""A ring of great trees round a paved circle and a still pool. A walk runs right through it."""

import math

from park_world.plans.kit import arc, post, rectangle, slab, walls
from park_world.plans.plan import Layout, Plan, Planting
from park_world.things import Plant, Prop, PropKind, Spot, Viewpoint

CLEARING_M = 24.0
FLOOR_M = 0.04
CIRCLE_M = 9.0
WALK_HALF_M = 2.0
POOL_M, POOL_RIM_M = 3.0, 0.45  # its radius and its height
TRUNK_M = 1.05
STONE_HALF_M, STONE_M = 1.25, 2.7
GATE_Z, GATE_HALF_M = 20.5, 2.7


def _facing_in(out_m: float, heading_deg: float, height_m: float = 0.0) -> Spot:
    at = math.radians(heading_deg)
    return Spot((out_m * math.sin(at), height_m, out_m * math.cos(at)), at + math.pi)


TREES = tuple(_facing_in(13.6 + 0.9 * (n % 2), 22.5 + 45 * n) for n in range(8))
STONES = tuple(_facing_in(10.2, at) for at in (48, 135, 225, 312))
BENCHES = tuple(_facing_in(8.3, at) for at in (75, 105, 255, 285))
LECTERN = _facing_in(8.0, 157, FLOOR_M)


def plan() -> Plan:
    solid = [
        post((0.0, 0.0), POOL_M, POOL_RIM_M + 0.1),
        post(LECTERN.xz, 0.45, 1.4),
        *(post(tree.xz, TRUNK_M, 6.0) for tree in TREES),
        *(post((x, z), 0.3, 4.0) for x in (-GATE_HALF_M, GATE_HALF_M) for z in (-GATE_Z, GATE_Z)),
    ]
    for stone in STONES:
        ends = stone.outward([(0.3 - STONE_HALF_M, 0, 0), (STONE_HALF_M - 0.3, 0, 0)])
        solid += walls([(x, z) for x, _, z in ends.tolist()], 0.32, STONE_M)
    walk = rectangle((-WALK_HALF_M, -CLEARING_M), (WALK_HALF_M, CLEARING_M))[:-1]
    reader = _facing_in(8.8, 157, FLOOR_M)
    spots = {
        **{f"tree-{n}": tree for n, tree in enumerate(TREES, 1)},
        **{f"bench-{n}": bench for n, bench in enumerate(BENCHES, 1)},
        "lectern": reader,
        "pool": _facing_in(POOL_M + 0.7, 0, FLOOR_M),
    }
    stands = (reader, *(_facing_in(*at, FLOOR_M) for at in ((3.8, 240), (7.6, 212), (3.8, 100))))
    outside = Layout(
        tuple(solid),
        (slab(arc(CIRCLE_M, sides=32)[:-1], FLOOR_M), slab(walk, FLOOR_M)),
        way=((0.0, CLEARING_M), (0.0, 11.0), (0.7, 7.6), (2.8, 5.0), (4.9, 2.6)),
        heart_height_m=FLOOR_M,
        stands=stands,
        spots=spots,
        viewpoint=Viewpoint((-1.4, 2.1, 12.0), (1.0, 3.2, 0.0)),
    )
    shrubs = (_facing_in(18.5, at).xz for at in (40, 68, 90, 115, 142, 218, 245, 270, 292, 320))
    return Plan(
        "poets-grove",
        "Poet's Grove",
        (CLEARING_M, CLEARING_M),
        outside,
        gates=(Spot((0.0, 0.0, CLEARING_M), 0.0), Spot((0.0, 0.0, -CLEARING_M), math.pi)),
        props=tuple(Prop(PropKind.BENCH, each.xz, each.heading_rad, 1.1) for each in BENCHES),
        plants=tuple(
            Planting((Plant.AZALEA, Plant.BUSH)[n % 2], xz, 1.9) for n, xz in enumerate(shrubs)
        ),
        setting="wood",
    )
