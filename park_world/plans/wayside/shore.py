"""Wayside sights with the water behind them."""

from park_world.plans.kit import post
from park_world.plans.plan import Plan, Planting
from park_world.plans.wayside.sight import pen, sight
from park_world.things import Plant, Prop, PropKind

LIGHTHOUSE, LIGHTHOUSE_M = (-1.5, -3.0), 2.8
KEEPERS_HOUSE = ((0.5, -4.6), (6.2, -0.6))
BOATHOUSE = ((-7.0, -9.0), (-1.0, -1.0))
JETTY = ((2.2, -17.0), (4.4, -4.0))
MILL_HOUSE = ((-7.5, -5.0), (0.5, 0.5))
MILL_RACE = ((-0.5, 0.5), (7.0, 3.0))
MILL_TAIL = ((4.8, -9.0), (7.0, 0.5))


def lighthouse() -> Plan:
    rocks = (Prop(PropKind.BOULDER, (x, z), x, s) for x, z, s in ((-5, -4.6, 1.7), (-4.6, -1.6, 1)))
    solid = [post(LIGHTHOUSE, LIGHTHOUSE_M, 20), *pen(KEEPERS_HOUSE, 4)]
    return sight("Lighthouse", (8, 7), 21, solid, "shore", rocks)


def boathouse() -> Plan:
    bench = Prop(PropKind.BENCH, (6.6, -3.0), 3.0)
    return sight("Boathouse", (9, 7), 8, [*pen(BOATHOUSE, 6), *pen(JETTY, 1.2)], "shore", [bench])


def water_mill() -> Plan:
    solid = [*pen(MILL_HOUSE, 8), *pen(MILL_RACE, 1), *pen(MILL_TAIL, 1)]
    birch = Planting(Plant.BIRCH, (-8.8, -3.0), 1.2)
    return sight("Water Mill", (10, 7), 10, solid, "shore", plants=[birch])
