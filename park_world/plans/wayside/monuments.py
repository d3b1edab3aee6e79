"""Wayside sights of stone, from far away or long ago."""

import math

from park_world.plans.kit import arc, post, walls
from park_world.plans.plan import Plan, Planting
from park_world.plans.wayside.sight import pen, posts, sight
from park_world.things import Plant, Prop, PropKind

STONES, STONE_M = arc(8.0, math.pi / 12, math.tau + math.pi / 12, 12)[:-1], 0.95
PIER_SPACING_M = 6.0
PIERS, PIER_M = tuple((PIER_SPACING_M * (n - 2.5), -1.5) for n in range(6)), 0.95
PAGODA = ((-3.4, -8.4), (3.4, -1.6))
MOON_GATE_Z, MOON_GATE_HALF_M, MOON_WALL_HALF_M = 5.5, 1.4, 6.0
STONE_LANTERNS = ((-4.6, -0.6), (4.6, -0.6))
OBSERVATORY, OBSERVATORY_M, ORRERY = (-1.0, -2.0), 4.4, (5.2, 2.2)


def stone_circle() -> Plan:
    solid = [*posts(STONES, STONE_M, 4), post((0, 0), 1.2, 1)]
    return sight("Stone Circle", (11, 11), 6, solid, "hilltop")


def aqueduct() -> Plan:
    rubble = (Prop(PropKind.BOULDER, (x, z), x, 0.9) for x, z in ((16.4, 0.2), (15.2, -3.4)))
    poplars = (Planting(Plant.POPLAR, (x, -4.8), 1.2) for x in (-16.5, 11.5))
    return sight("Aqueduct", (18, 6), 14, posts(PIERS, PIER_M, 8), "meadow", rubble, poplars)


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
