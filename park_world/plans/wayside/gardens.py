"""Wayside sights of glass, box hedge and painted steel."""

from park_world.plans.kit import post, walls
from park_world.plans.plan import Plan, Wall
from park_world.plans.wayside.sight import pen, sight
from park_world.things import Prop, PropKind

GLASS_DOME, GLASS_DOME_M = (0.0, -2.0), 4.0
GLASS_WINGS = ((-9.5, -4.6), (9.5, 0.6))
PARTERRE = ((-10.0, -6.5), (10.0, 2.5))
BICYCLE_WHEELS, BICYCLE_WHEEL_M = ((-4.2, -1.0), (4.2, -1.0)), 2.7
MOBILE_FEET = ((0.0, -3.0), (-2.2, 0.8), (2.2, 0.8))


def glasshouse() -> Plan:
    planters = (Prop(PropKind.PLANTER, (x, 2.2)) for x in (-3.2, 3.2))
    solid = [post(GLASS_DOME, GLASS_DOME_M, 9), *pen(GLASS_WINGS, 5)]
    return sight("Glasshouse", (11, 8), 11, solid, props=planters)


def topiary() -> Plan:
    return sight("Topiary", (11, 8), 8, pen(PARTERRE, 0.8))


def giant_bicycle() -> Plan:
    (back_x, z), (front_x, _) = BICYCLE_WHEELS
    ends = [(back_x - BICYCLE_WHEEL_M + 0.6, z), (front_x + BICYCLE_WHEEL_M - 0.6, z)]
    return sight("Giant Bicycle", (9, 5), 9, walls(ends, 0.7, 6))


def mobile() -> Plan:
    return sight(
        "Mobile", (7, 7), 12, [Wall((x, z), (0.7 * x, 0.7 * z), 0.5) for x, z in MOBILE_FEET]
    )
