"""The obstacle course's bodies, which the leading venue makes and puts back."""

import math
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any

import numpy as np

from character_data.rotations import angle_between, rotate
from network_layer import ROOT, Station, derived_id
from network_layer.kinds.bodies import BODY, SORTS, Body, BodyState, standing
from network_layer.kinds.venues import SHARED
from park_director.physics.engine import Engine
from park_director.physics.live.custody import Custody
from park_director.physics.live.tidying import LANDS_S, Flight
from park_director.physics.live.traffic import Passer
from park_world import Park, Xyz
from park_world.playground import playthings

LEFT_S = 4.0  # for which a mess is there to be admired, after the last visitor
_STILL_MOVING_S = 12.0  # after which what has not come to rest is fetched too
_CHORES_EVERY_S = 0.5
_ASTRAY_M, _ASTRAY_RAD, _DOWN_RAD = 0.08, 0.15, 0.7
_VISITOR_M, _ROOM_M = 5.0, 1.1


def plaything_id(name: str) -> str:
    return derived_id(BODY, name)


class Course:
    def __init__(self, station: Station, park: Park, engine: Engine, custody: Custody) -> None:
        self._station, self._engine, self._custody = station, engine, custody
        self._things = {plaything_id(each.name): each for each in playthings(park)}
        self.homes = {key: standing(each.sort, each.spot) for key, each in self._things.items()}
        custody.homes = self.homes
        self.places = np.reshape([home.position for home in self.homes.values()], (-1, 3))
        self.groups: dict[str, list[str]] = defaultdict(list)
        for key, each in self._things.items():
            self.groups[each.group].append(key)
        self._flights: dict[str, tuple[Flight, float]] = {}
        self._left_s: dict[str, float] = {}  # when each group that is astray was last visited
        self._chores_s = -math.inf
        self._asked: list[Future[Any]] = []

    def step(self, passers: list[Passer], time_s: float, *, is_leading: bool) -> None:
        now = self._station.monotonic()
        if is_leading and now - self._chores_s >= _CHORES_EVERY_S:
            self._chores_s = now
            self._make_what_is_missing(time_s)
            visitors = [each for each in passers if each.is_visitor]
            for group in (each for each in self.groups if each not in self._flights):
                self._look_after(group, visitors, now)
        for group, (flight, began_s) in list(self._flights.items()):
            if not self._fly(flight, now - began_s, passers, time_s):
                del self._flights[group]

    def tidy(self, group: str) -> None:
        """Without the usual wait, once nobody is in the way."""
        self._left_s[group] = -math.inf

    def fallen(self, group: str) -> int:
        told = self._custody.told
        ups = (
            rotate(told[key][1].attitude, (0, 1, 0)) for key in self.groups[group] if key in told
        )
        return sum(bool(up[1] < math.cos(_DOWN_RAD)) for up in ups)

    def astray(self, group: str) -> dict[str, BodyState]:
        told, astray = self._custody.told, {}
        for key in self.groups[group]:
            if key in told and not SORTS[sort := self._things[key].sort].is_hinged:
                state, home = told[key][1], self.homes[key]
                is_off = math.dist(state.position, home.position) > _ASTRAY_M
                if not (is_off or "ball" in sort or state.position == home.position):
                    is_off = bool(angle_between(state.attitude, home.attitude) > _ASTRAY_RAD)
                if is_off or state.locale != home.locale:
                    astray[key] = state
        return astray

    def _make_what_is_missing(self, time_s: float) -> None:
        station = self._station
        if not all(each.done() for each in self._asked):
            return
        self._asked = []
        for key, each in self._things.items():
            if station.get(key) is None:
                motion, joints = self.homes[key].parts(each.spot.heading_rad, time_s)
                table = Body(each.sort, each.colour).properties() | {SHARED: True}
                name = each.name.capitalize()
                self._asked.append(station.create(BODY, name, motion, table, object_id=key))
                self._asked.append(station.change(key, joints=joints))

    def _look_after(self, group: str, visitors: list[Passer], now: float) -> None:
        custody = self._custody
        astray = {
            key: state
            for key, state in self.astray(group).items()
            if key in custody.holds or ROOT not in custody.told[key][0].holders
        }
        if not astray:
            self._left_s.pop(group, None)
            return
        points = [state.position for key in astray for state in (astray[key], self.homes[key])]
        if _in_the_way(visitors, points, _VISITOR_M, 0.5) or group not in self._left_s:
            self._left_s[group] = now
        is_still = all(state.is_still for state in astray.values())
        if now - self._left_s[group] >= (LEFT_S if is_still else _STILL_MOVING_S):
            del self._left_s[group]
            if taken := {key: state for key, state in astray.items() if custody.take(key)}:
                for key in taken:
                    self._engine.remove(key)
                self._flights[group] = Flight(taken, self.homes), now

    def _fly(self, flight: Flight, since_s: float, passers: list[Passer], time_s: float) -> bool:
        """False once it is over. A body that was taken, or thrown, drops out."""
        custody = self._custody
        for key in list(flight.starts):
            if key not in custody.holds or key in self._engine.bodies:
                del flight.starts[key]
        if flight.hovers_s <= since_s and flight.descends_s == math.inf:
            homes = [self.homes[key].position for key in flight.starts]
            room_m = _ROOM_M + max((self._radius_m(key) for key in flight.starts), default=0.0)
            if not _in_the_way(passers, homes, room_m, LANDS_S + 0.3):
                flight.descends_s = since_s
        has_landed = since_s >= flight.descends_s + LANDS_S
        for key in flight.starts:
            custody.write(
                key, self.homes[key] if has_landed else flight.state(key, since_s), time_s
            )
            if has_landed:
                custody.put(key, self.homes[key])
        return bool(flight.starts) and not has_landed

    def _radius_m(self, key: str) -> float:
        return SORTS[self._things[key].sort].radius_m


def _in_the_way(passers: Iterable[Passer], points: list[Xyz], room_m: float, for_s: float) -> bool:
    """Whether any of them is that near to a point, or will be."""
    spots = np.reshape(points, (-1, 3))[:, ::2]
    for striker, _, _ in passers:
        way, offsets = np.multiply(striker.velocity[::2], for_s), spots - striker.position[::2]
        shares = (offsets @ way / (way @ way + 1e-9)).clip(0, 1)
        if (np.linalg.norm(offsets - shares[:, None] * way, axis=1) < room_m).any():
            return True
    return False
