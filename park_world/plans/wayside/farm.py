"""Wayside sights of the countryside."""

from park_world.plans.kit import arc, post, walls
from park_world.plans.plan import Plan, Planting
from park_world.plans.wayside.sight import pen, posts, sight
from park_world.things import Plant, Prop, PropKind

MILL, MILL_M, SACKS = (0.0, -1.5), 3.8, (4.2, 1.2)
BARN = ((-9.5, -9.5), (-0.5, 1.5))
SILO, SILO_M = (1.6, -7.2), 2.1
PADDOCK = ((-0.5, -5.0), (13.0, 5.5))
HAYSTACKS, HAYSTACK_M = ((-11.4, 2.6), (-9.4, 4.4)), 1.4
FOLD, FOLD_M = (0.0, -1.8), 7.2
HIVES = ((-4.6, 1.4), (-2.4, 2.2), (0.0, 2.5), (2.4, 2.2), (4.6, 1.4))
SUNFLOWERS = ((-8.0, -6.0), (8.0, -0.6))
DOVECOTE_M = 2.2


def windmill() -> Plan:
    return sight("Windmill", (8, 8), 19, [post(MILL, MILL_M, 14), post(SACKS, 0.9, 1)], "hilltop")


def barn() -> Plan:
    solid = [*pen(BARN, 9), post(SILO, SILO_M, 12), *pen(PADDOCK, 1.2)]
    solid += posts(HAYSTACKS, HAYSTACK_M, 3)
    return sight("Barn", (14, 11), 12, solid, plants=[Planting(Plant.OAK, (9.5, -8.0), 1.2)])


def sheepfold() -> Plan:
    solid = walls(arc(FOLD_M, centre=FOLD), 0.3, 0.8)
    return sight("Sheepfold", (10, 10), 4, solid, plants=[Planting(Plant.OAK, (-7.4, -8.0))])


def apiary() -> Plan:
    return sight("Apiary", (9, 7), 4, [*posts(HIVES, 0.55, 1.6), *pen(SUNFLOWERS, 2.5)])


def dovecote() -> Plan:
    planters = (Prop(PropKind.PLANTER, (x, 1.8)) for x in (-2.4, 2.4))
    return sight("Dovecote", (6, 6), 10, [post((0, 0), DOVECOTE_M, 8)], props=planters)
