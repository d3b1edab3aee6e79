"""Wayside sights with cows and sheep."""

from park_world.plans.kit import arc, post, walls
from park_world.plans.plan import Plan, Planting
from park_world.plans.wayside.sight import pen, posts, sight
from park_world.things import Plant

BARN = ((-9.5, -9.5), (-0.5, 1.5))
SILO, SILO_M = (1.6, -7.2), 2.1
PADDOCK = ((-0.5, -5.0), (13.0, 5.5))
HAYSTACKS, HAYSTACK_M = ((-11.4, 2.6), (-9.4, 4.4)), 1.4
FOLD, FOLD_M = (0.0, -1.8), 7.2


def barn() -> Plan:
    solid = [*pen(BARN, 9), post(SILO, SILO_M, 12), *pen(PADDOCK, 1.2)]
    solid += posts(HAYSTACKS, HAYSTACK_M, 3)
    return sight("Barn", (14, 11), 12, solid, plants=[Planting(Plant.OAK, (9.5, -8.0), 1.2)])


def sheepfold() -> Plan:
    solid = walls(arc(FOLD_M, centre=FOLD), 0.3, 0.8)
    return sight("Sheepfold", (10, 10), 4, solid, plants=[Planting(Plant.OAK, (-7.4, -8.0))])
