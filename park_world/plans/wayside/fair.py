"""Wayside sights of a day out."""

from park_world.plans.kit import post, walls
from park_world.plans.plan import Plan, Planting
from park_world.plans.wayside.sight import pen, sight
from park_world.things import Plant, Prop, PropKind

WHEEL_YARD = ((-7.0, -4.5), (7.0, 1.5))
CAROUSEL, CAROUSEL_M = (0.0, -1.0), 5.0
SLIDE_TOWER, SLIDE_TOWER_M = (-4.5, -2.5), 2.6
SWINGS = ((1.5, -4.0), (7.5, -4.0))
ROUNDABOUT, ROUNDABOUT_M = (4.0, 2.0), 1.6
BLANKET = ((-2.6, -2.0), (2.6, 2.0))


def ferris_wheel() -> Plan:
    stall = Prop(PropKind.STALL, (9.2, 1.0), -0.4)
    return sight("Ferris Wheel", (12, 7), 24, pen(WHEEL_YARD, 3), props=[stall])


def carousel() -> Plan:
    return sight("Carousel", (8, 8), 9, [post(CAROUSEL, CAROUSEL_M, 5)])


def playground() -> Plan:
    solid = [post(SLIDE_TOWER, SLIDE_TOWER_M, 8), post(ROUNDABOUT, ROUNDABOUT_M, 1)]
    bench = Prop(PropKind.BENCH, (-7.0, 3.6), 2.4)
    return sight("Playground", (10, 8), 10, [*solid, *walls(SWINGS, 1.0, 3)], props=[bench])


def picnic() -> Plan:
    cherry = Planting(Plant.CHERRY, (-3.8, -3.4), 1.1)
    return sight("Picnic", (7, 6), 5, pen(BLANKET, 1), plants=[cherry])
