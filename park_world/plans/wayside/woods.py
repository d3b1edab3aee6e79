"""Wayside sights among the trees."""

from park_world.plans.kit import post, walls
from park_world.plans.plan import Plan, Planting
from park_world.plans.wayside.sight import posts, sight
from park_world.things import Plant, Prop, PropKind, Spot

TRUNK, TRUNK_M, LADDER = (0.0, -1.5), 1.05, (1.2, 1.9)
FIRE = (0.0, 1.5)
TENTS, TENT_M = ((-4.8, -1.6), (0.0, -4.4), (5.0, -1.8)), 2.0
LOGS = (((-2.6, 0.4), (-2.2, 2.6)), ((2.6, 0.4), (2.2, 2.6)))
# Where each stands, its heading and its size. The first is the stag.
HERD = (
    ((0.0, -0.5), 0.7, 1.6),
    ((-3.6, 1.0), 1.3, 1.25),
    ((3.4, -1.6), -1.8, 1.25),
    ((4.2, 1.6), -0.7, 0.8),
    ((-2.2, -3.4), 2.2, 1.25),
)


def tree_house() -> Plan:
    return sight("Tree House", (8, 8), 14, [post(TRUNK, TRUNK_M, 9), post(LADDER, 0.4, 4)], "wood")


def campsite() -> Plan:
    solid = [post(FIRE, 0.9, 1.5), *posts(TENTS, TENT_M, 3)]
    solid += [wall for log in LOGS for wall in walls(log, 0.28, 0.55)]
    return sight("Campsite", (9, 8), 5, solid, "wood")


def deer() -> Plan:
    birches = (Planting(Plant.BIRCH, xz, 1.1) for xz in ((-6, -4.5), (1.6, -5.6), (6.4, -4.8)))
    rock = Prop(PropKind.BOULDER, (-5.6, -1.8), 1.0, 1.1)
    solid = []
    for (x, z), heading_rad, size in HERD:
        ends = Spot((x, 0.0, z), heading_rad).outward([(0, 0, -0.5 * size), (0, 0, size)])
        solid += walls(ends[:, ::2].tolist(), 0.3 * size, 1.8 * size)
    return sight("Deer", (8, 7), 4, solid, "wood", [rock], birches)
