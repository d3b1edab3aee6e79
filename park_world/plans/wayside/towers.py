"""Wayside sights that reach for the sky."""

from park_world.plans.kit import post, walls
from park_world.plans.plan import Plan, Planting
from park_world.plans.wayside.sight import pen, posts, sight
from park_world.things import Plant

PAGODA = ((-3.4, -8.4), (3.4, -1.6))
MOON_GATE_Z, MOON_GATE_HALF_M, MOON_WALL_HALF_M = 5.5, 1.4, 6.0
STONE_LANTERNS = ((-4.6, -0.6), (4.6, -0.6))
OBSERVATORY, OBSERVATORY_M, ORRERY = (-1.0, -2.0), 4.4, (5.2, 2.2)


def pagoda() -> Plan:
    solid = [*pen(PAGODA, 16), *posts(STONE_LANTERNS, 0.45, 2)]
    for side in (-1, 1):
        ends = [(side * x, MOON_GATE_Z) for x in (MOON_GATE_HALF_M + 0.25, MOON_WALL_HALF_M)]
        solid += walls(ends, 0.25, 3)
    trees = [Planting(Plant.CHERRY, (-7.5, -3.0), 1.1), Planting(Plant.MAPLE, (7.6, -5.0), 0.9)]
    return sight("Pagoda", (10, 11), 20, solid, plants=trees)


def observatory() -> Plan:
    solid = [post(OBSERVATORY, OBSERVATORY_M, 9), post(ORRERY, 0.6, 2), post(ORRERY, 1.8, 3.1, 2.0)]
    return sight("Observatory", (8, 8), 11, solid, "hilltop")
