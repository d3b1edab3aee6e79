"""Wayside sights of glass and box hedge."""

from park_world.plans.kit import post
from park_world.plans.plan import Plan
from park_world.plans.wayside.sight import pen, sight
from park_world.things import Prop, PropKind

GLASS_DOME, GLASS_DOME_M = (0.0, -2.0), 4.0
GLASS_WINGS = ((-9.5, -4.6), (9.5, 0.6))
PARTERRE = ((-10.0, -6.5), (10.0, 2.5))


def glasshouse() -> Plan:
    planters = (Prop(PropKind.PLANTER, (x, 2.2)) for x in (-3.2, 3.2))
    solid = [post(GLASS_DOME, GLASS_DOME_M, 9), *pen(GLASS_WINGS, 5)]
    return sight("Glasshouse", (11, 8), 11, solid, props=planters)


def topiary() -> Plan:
    return sight("Topiary", (11, 8), 8, pen(PARTERRE, 0.8))
