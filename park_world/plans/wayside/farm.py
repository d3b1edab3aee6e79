"""Wayside sights of the countryside."""

from park_world.plans.kit import post
from park_world.plans.plan import Plan
from park_world.plans.wayside.sight import pen, posts, sight
from park_world.things import Prop, PropKind

MILL, MILL_M, SACKS = (0.0, -1.5), 3.8, (4.2, 1.2)
HIVES = ((-4.6, 1.4), (-2.4, 2.2), (0.0, 2.5), (2.4, 2.2), (4.6, 1.4))
SUNFLOWERS = ((-8.0, -6.0), (8.0, -0.6))
DOVECOTE_M = 2.2


def windmill() -> Plan:
    return sight("Windmill", (8, 8), 19, [post(MILL, MILL_M, 14), post(SACKS, 0.9, 1)], "hilltop")


def apiary() -> Plan:
    return sight("Apiary", (9, 7), 4, [*posts(HIVES, 0.55, 1.6), *pen(SUNFLOWERS, 2.5)])


def dovecote() -> Plan:
    planters = (Prop(PropKind.PLANTER, (x, 1.8)) for x in (-2.4, 2.4))
    return sight("Dovecote", (6, 6), 10, [post((0, 0), DOVECOTE_M, 8)], props=planters)
