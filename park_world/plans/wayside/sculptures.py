"""Wayside sights of painted steel."""

from park_world.plans.kit import walls
from park_world.plans.plan import Plan, Wall
from park_world.plans.wayside.sight import sight

BICYCLE_WHEELS, BICYCLE_WHEEL_M = ((-4.2, -1.0), (4.2, -1.0)), 2.7
MOBILE_FEET = ((0.0, -3.0), (-2.2, 0.8), (2.2, 0.8))


def giant_bicycle() -> Plan:
    (back_x, z), (front_x, _) = BICYCLE_WHEELS
    ends = [(back_x - BICYCLE_WHEEL_M + 0.6, z), (front_x + BICYCLE_WHEEL_M - 0.6, z)]
    return sight("Giant Bicycle", (9, 5), 9, walls(ends, 0.7, 6))


def mobile() -> Plan:
    return sight(
        "Mobile", (7, 7), 12, [Wall((x, z), (0.7 * x, 0.7 * z), 0.5) for x, z in MOBILE_FEET]
    )
