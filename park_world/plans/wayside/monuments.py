"""Wayside sights from long ago."""

import math

from park_world.plans.kit import arc, post
from park_world.plans.plan import Plan, Planting
from park_world.plans.wayside.sight import posts, sight
from park_world.things import Plant, Prop, PropKind

STONES, STONE_M = arc(8.0, math.pi / 12, math.tau + math.pi / 12, 12)[:-1], 0.95
PIER_SPACING_M = 6.0
PIERS, PIER_M = tuple((PIER_SPACING_M * (n - 2.5), -1.5) for n in range(6)), 0.95


def stone_circle() -> Plan:
    solid = [*posts(STONES, STONE_M, 4), post((0, 0), 1.2, 1)]
    return sight("Stone Circle", (11, 11), 6, solid, "hilltop")


def aqueduct() -> Plan:
    rubble = (Prop(PropKind.BOULDER, (x, z), x, 0.9) for x, z in ((16.4, 0.2), (15.2, -3.4)))
    poplars = (Planting(Plant.POPLAR, (x, -4.8), 1.2) for x in (-16.5, 11.5))
    return sight("Aqueduct", (18, 6), 14, posts(PIERS, PIER_M, 8), "meadow", rubble, poplars)
