"""Where the obstacle course's loose things stand: on its pads, and on the tour as it passes."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from park_world.park import Park
from park_world.plans.places import obstacle_course as plan
from park_world.things import Spot, as_xyz

SITE = "obstacle-course"
_TOUR_WITHIN_M = 60.0
_STEEPEST = 0.04
_REACH_M = {"giant ball": 1.0, "present": 0.45}


class Plaything(NamedTuple):
    name: str
    group: str  # those that are tidied together
    sort: str
    colour: int
    spot: Spot  # of its foot


_Layout = Callable[[], Iterator[tuple[str, Spot]]]


def _at(x: float, z: float, y: float = 0.0, heading_rad: float = 0.0) -> Spot:
    return Spot((x, y, z), heading_rad)


def _skittles() -> Iterator[tuple[str, Spot]]:
    for row in range(4):
        for n in range(row + 1):
            yield "skittle", _at(0.8 * (n - row / 2), 0.7 * (row - 2))


def _cones() -> Iterator[tuple[str, Spot]]:
    for row, count in enumerate((4, 3)):
        for n in range(count):
            yield "cone", _at(0.9 * (n - (count - 1) / 2), 2.4 * (row - 0.5))


def _presents() -> Iterator[tuple[str, Spot]]:
    for tier in range(3):
        for n in range(3 - tier):
            yield "present", _at(0.68 * (n - (2 - tier) / 2), 0.0, 0.6 * tier)


def _gates() -> Iterator[tuple[str, Spot]]:
    yield "gate", _at(-1.95, 0.0)
    yield "gate", _at(1.95, 0.0, heading_rad=math.pi)


def _line_of_cones() -> Iterator[tuple[str, Spot]]:
    return (("cone", _at(0.0, 1.5 * n)) for n in range(4))


def _one(sort: str) -> _Layout:
    return lambda: iter([(sort, _at(0.0, 0.0))])


_IN_THE_GROUNDS: dict[str, tuple[_Layout, Spot]] = {
    "cones": (_cones, plan.PADS["cones"]),
    "skittles": (_skittles, _at(*plan.PADS["skittles"].xz, heading_rad=-math.pi / 2)),
    "giant ball": (_one("giant ball"), plan.PADS["giant-ball"]),
    "see-saw": (_one("see-saw"), plan.PADS["see-saw"]),
    "gates": (_gates, _at(2.0, 29.5)),
    "start cones": (_line_of_cones, _at(-0.7, 17.5)),
    "start skittles": (_skittles, _at(-4.6, 19.6, heading_rad=-2.2)),
    "start ball": (_one("giant ball"), _at(7.6, 14.2)),
}
# A rider who cannot steer meets these, so many metres past the nearest point of the tour.
_ON_THE_TOUR: dict[str, tuple[_Layout, float]] = {
    "path cones": (_cones, -58.0),
    "path see-saw": (_one("see-saw"), -41.0),
    "path presents": (_presents, -26.0),
    "path skittles": (_skittles, -12.0),
    "path ball": (_one("giant ball"), 34.0),  # past the turning to the velodrome
}
GROUPS = (*_ON_THE_TOUR, *_IN_THE_GROUNDS)  # A park may have no room for some.


def playthings(park: Park) -> list[Plaything]:
    """None in a park with no obstacle course."""
    things = []
    for group, (layout, middle) in _groups(park).items():
        members = list(layout())
        for number, (sort, own) in enumerate(members):
            spot = middle.carry(own)
            x, y, z = park.grounded(spot.xz)
            spot = Spot((x, y + own.position[1], z), spot.heading_rad)
            name = f"{group} {number + 1}" if len(members) > 1 else group
            things.append(Plaything(name, group, sort, number, spot))
    return things


def keep_off(park: Park) -> list[tuple[float, float, float]]:
    """The x, z and radius of circles that passers-by should go round, to leave it for visitors."""
    things = (each for each in playthings(park) if each.sort != "see-saw")
    return [(*each.spot.xz, _REACH_M.get(each.sort, 0.3)) for each in things]


def _groups(park: Park) -> dict[str, tuple[_Layout, Spot]]:
    if (site := next((each for each in park.sites if each.plan.kind == SITE), None)) is None:
        return {}
    groups = {name: (lay, site.spot.carry(at)) for name, (lay, at) in _IN_THE_GROUNDS.items()}
    loop = park.loop
    nearest_m = loop.nearest(*site.spot.xz)
    if math.dist(loop.point(nearest_m), site.spot.xz) < _TOUR_WITHIN_M:
        for name, (layout, past_m) in _ON_THE_TOUR.items():
            along_m = nearest_m + past_m
            spot = Spot(park.grounded(loop.point(along_m)), loop.heading(along_m))
            if _is_open(park, spot):
                groups[name] = layout, spot
    return groups


def _is_open(park: Park, spot: Spot) -> bool:
    corners = spot.outward([(x, 0.5, z) for x in (-1.8, 1.8) for z in (-4.0, 0.0, 4.0)])
    heights_m = [park.grounded(as_xyz(corner)[::2])[1] for corner in corners]
    is_level = max(heights_m) - min(heights_m) < 8.0 * _STEEPEST
    return is_level and bool(park.outdoors.clearance_m(corners).min() > 0.2)
