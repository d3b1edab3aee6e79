"""A way on foot from anywhere to anywhere: round what is near, then by paths, bridges and doors."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from character_data.rotations import Floats
from park_world.park import Park
from park_world.paths import distances_along_m
from park_world.routes.ground import BODY_RADIUS_M, Location, door_towards, room_m, straight
from park_world.routes.search import search, tightened
from park_world.solids.doors import Door
from park_world.things import PARK_LOCALE, as_xyz

_NEAR_M = 60.0  # within this, going across country is tried first
_OFF_PATH = 1.4  # what a metre off the paths counts for
_DOORSTEP_M = 1.0
_QUICK_CELLS, _MOST_CELLS = 4_000, 60_000
_JOINS_TRIED = 3


@dataclass(frozen=True, eq=False)
class Leg:
    """All but the last leg of a way end just beyond a door."""

    locale: str
    points: Floats  # (points, 3)

    @cached_property
    def along_m(self) -> Floats:
        return distances_along_m(self.points[:, ::2])

    def at(self, along_m: Floats | float) -> Floats:
        return np.stack([np.interp(along_m, self.along_m, axis) for axis in self.points.T], axis=-1)


@dataclass(frozen=True)
class Way:
    legs: tuple[Leg, ...]

    @property
    def length_m(self) -> float:
        return sum(float(leg.along_m[-1]) for leg in self.legs)

    @property
    def end(self) -> Location:
        return Location(self.legs[-1].locale, as_xyz(self.legs[-1].points[-1]))


def find_way(park: Park, start: Location, end: Location) -> Way | None:
    """None if there is none. It may take a second or two, so not for a frame loop."""
    legs, locale, lead = [], start.locale, [np.array(start.position)]
    for door in _doors_between(park, start, end):
        before, beyond = door.spot.outward([(0, 0, _DOORSTEP_M), (0, 0, -_DOORSTEP_M)])
        before[1] = park.locales[locale].ground_m(before)
        if (points := _within(park, locale, lead[-1], before)) is None:
            return None
        legs.append(Leg(locale, np.vstack([*lead[:-1], points, beyond])))
        locale, lead = door.to, [np.array(door.exit.position), door.through(beyond)]
        lead[-1][1] = park.locales[locale].ground_m(lead[-1])
    if (points := _within(park, locale, lead[-1], np.array(end.position))) is None:
        return None
    return Way((*legs, Leg(locale, np.vstack([*lead[:-1], points]))))


def _doors_between(park: Park, start: Location, end: Location) -> list[Door]:
    """Every inside opens on the park, and on nothing else."""
    if start.locale == end.locale:
        return []
    if door := door_towards(park, start, end):
        return [door]
    pairs = itertools.product(
        park.locales[start.locale].doors,
        (door for door in park.outdoors.doors if door.to == end.locale),
    )
    return list(min(pairs, key=lambda pair: math.dist(pair[0].exit.xz, pair[1].spot.xz)))


def _within(park: Park, locale: str, start: Floats, end: Floats) -> Floats | None:
    if locale != PARK_LOCALE or not park.land.paths.paths:
        return _across(park, locale, start, end, _MOST_CELLS)
    apart_m = math.dist(start, end)
    if apart_m < _NEAR_M and (near := _across(park, locale, start, end, _QUICK_CELLS)) is not None:
        return near
    ways_on: dict[tuple[bytes, bytes], Floats | None] = {}

    def link(first: Floats, second: Floats) -> Floats | None:
        if (key := (first.tobytes(), second.tobytes())) not in ways_on:
            ways_on[key] = _across(park, locale, first, second, _MOST_CELLS // _JOINS_TRIED)
        return ways_on[key]

    routes = sorted(_routes(park, start, end), key=lambda each: each[0])
    shorter = bool(routes) and routes[0][0] > 2 * _OFF_PATH * apart_m
    if shorter and (direct := link(end, start)) is not None:
        return direct[::-1]
    for _, route in routes:
        # From the end back, so that one that is shut in is soon found to be.
        if (last := link(end, route[-1])) is None or (first := link(start, route[0])) is None:
            continue
        if (middle := _round_obstacles(park, route)) is not None:
            return _cut_corners(park, np.vstack([first[:-1], middle, last[-2::-1]]))
    return None


def _across(park: Park, locale: str, start: Floats, end: Floats, most_cells: int) -> Floats | None:
    if straight(park, locale, start, end, BODY_RADIUS_M + 0.1):
        return np.array([start, end])
    points = search(park, locale, start, end, most_cells)
    return None if points is None else tightened(park, locale, points)


def _routes(park: Park, start: Floats, end: Floats) -> Iterator[tuple[float, Floats]]:
    """Along the paths, between a few points near either end, with what each would cost."""
    for on, off in itertools.product(_joins(park, start), _joins(park, end)):
        route = park.land.paths.route(as_xyz(on)[::2], as_xyz(off)[::2])
        if route is None:
            continue
        route = route[room_m(park, PARK_LOCALE, route)[1] > BODY_RADIUS_M + 0.1]
        if len(route):
            across_m = math.dist(start, route[0]) + math.dist(route[-1], end)
            yield float(distances_along_m(route)[-1]) + _OFF_PATH * across_m, route


def _joins(park: Park, point: Floats) -> list[Floats]:
    """The nearest points of the paths, well apart: the very nearest may be across a lake."""
    points = np.concatenate([path.points for path in park.land.paths.paths])
    away_m = np.linalg.norm((points - point) * (1, 4, 1), axis=1)
    joins, apart_m = [], max(15.0, float(away_m.min()))
    for _ in range(_JOINS_TRIED + 1):
        if np.isfinite(away_m.min()):
            joins.append(points[away_m.argmin()])
            away_m[np.linalg.norm(points - joins[-1], axis=1) < apart_m] = np.inf
    return joins


def _round_obstacles(park: Park, route: Floats) -> Floats | None:
    """A path may have had something put on it."""
    between = np.linspace(route[:-1], route[1:], 8, axis=1)
    widths_m = room_m(park, PARK_LOCALE, between.reshape(-1, 3))[1].reshape(-1, 8)
    pieces = [route[:1]]
    for number, blocked in enumerate((widths_m.min(axis=1, initial=1) < BODY_RADIUS_M).tolist()):
        piece: Floats | None = route[number : number + 2]
        if blocked:
            piece = _across(park, PARK_LOCALE, route[number], route[number + 1], _QUICK_CELLS)
        if piece is None:
            return None
        pieces.append(piece[1:])
    return np.vstack(pieces)


def _cut_corners(park: Park, points: Floats) -> Floats:
    """Only where it joins and leaves the paths."""
    ends = min(8, len(points) // 2)
    head, tail = (tightened(park, PARK_LOCALE, each) for each in (points[:ends], points[-ends:]))
    return np.vstack([head, points[ends:-ends], tail])
