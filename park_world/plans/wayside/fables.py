"""Wayside sights out of fairy tales."""

from park_world.plans.kit import post, walls
from park_world.plans.plan import Plan
from park_world.plans.wayside.sight import sight

# Where each stands, and its size: the stalk's radius in metres.
TOADSTOOLS = (((0.0, -2.5), 1.5), ((-5.4, -0.6), 0.85), ((5.2, -1.4), 1.0), ((3.4, 3.0), 0.4))
DRAGON, DRAGON_M = ((-3.0, -1.0), (3.4, -1.0)), 3.6


def toadstools() -> Plan:
    solid = [post(xz, size, 4 * size) for xz, size in TOADSTOOLS]
    solid += [post(xz, 2.4 * size, 4.8 * size, 2.9 * size) for xz, size in TOADSTOOLS]
    return sight("Toadstools", (9, 8), 8, solid, "wood")


def dragon() -> Plan:
    return sight("Dragon", (10, 7), 6, walls(DRAGON, DRAGON_M, 3), "wood")
