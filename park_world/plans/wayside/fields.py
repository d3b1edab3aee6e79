"""Wayside sights that fill a field, or the sky above it."""

from park_world.plans.kit import post
from park_world.plans.plan import Plan
from park_world.plans.wayside.sight import posts, sight

WIND_PUMP, FLOWER_CART = (-8.0, -6.0), (5.5, 9.0)
KITE_PEGS = ((-6.0, -1.0), (-3.0, 2.5), (0.5, -2.0), (3.6, 2.0), (6.4, -1.5))


def tulip_field() -> Plan:
    return sight("Tulip Field", (15, 12), 8, [post(WIND_PUMP, 1.3, 8), post(FLOWER_CART, 1.2, 2)])


def kites() -> Plan:
    return sight("Kites", (9, 8), 17, posts(KITE_PEGS, 0.12, 1.2), "hilltop")
