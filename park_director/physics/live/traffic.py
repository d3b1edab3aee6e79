"""The riders and figures who are near bodies, and how soon each would reach one."""

import math
from typing import NamedTuple

import numpy as np

from character_data.rotations import Floats
from network_layer import CHARACTER, RIDER, Station, WorldObject
from network_layer.kinds.bodies import FASTEST_M_S
from network_layer.kinds.riding import FREE
from park_director.physics.catalogue import RIDER as ON_A_BIKE
from park_director.physics.catalogue import WALKER
from park_director.physics.engine import Engine, Striker
from park_world import PARK_LOCALE

AHEAD_S = 1.5  # Longer than a lease takes to come from another continent.
_LOOK_EVERY_S = 0.5
_RIDERS_WITHIN_M, _FIGURES_WITHIN_M = 60.0, 14.0
_CORRIDOR_M = 2.0  # beside a rider, and beyond
_ROLLING_M_S = 0.2


class Passer(NamedTuple):
    striker: Striker
    is_visitor: bool
    is_ours: bool  # a visitor of this venue


class Traffic:
    def __init__(self, station: Station, engine: Engine) -> None:
        self._station, self._engine = station, engine
        self._near: list[str] = []
        self._looked_s = -math.inf

    def at(self, time_s: float, also_near: Floats) -> list[Passer]:
        """`also_near` are points outdoors that count as bodies do."""
        station = self._station
        if station.monotonic() - self._looked_s >= _LOOK_EVERY_S:
            self._looked_s, self._near = station.monotonic(), self._look(time_s, also_near)
        passers = []
        for thing in filter(None, map(station.get, self._near)):
            if _is_solid(thing):
                motion, is_visitor = thing.motion.at(time_s), thing.kind == RIDER
                design = ON_A_BIKE if is_visitor else WALKER  # Only a visitor ploughs.
                place = motion.position, motion.heading_rad, motion.velocity, motion.parent.name
                is_ours = is_visitor and thing.home == station.venue
                passers.append(Passer(Striker(design, *place), is_visitor, is_ours))
        return passers

    def arrivals_s(self, passers: list[Passer]) -> dict[str, float]:
        """For each body that any of them is making for, how soon the first would reach it."""
        soonest_s: dict[str, float] = {}
        for striker, _, _ in passers:
            across, _, along = striker.velocity
            if (speed_m_s := math.hypot(across, along)) < _ROLLING_M_S:
                continue
            names, centres, reaches_m = self._engine.table(striker.locale)
            x, y, z = (centres - striker.position).T
            ahead_m = (x * across + z * along) / speed_m_s
            beside_m = np.abs(x * along - z * across) / speed_m_s
            room_m = reaches_m + _CORRIDOR_M
            in_way = (beside_m < room_m) & (np.abs(y) < room_m) & (ahead_m > -reaches_m - 1)
            in_way &= ahead_m < room_m + AHEAD_S * speed_m_s
            for row in np.flatnonzero(in_way).tolist():
                soon_s = max(ahead_m[row] - reaches_m[row], 0.0) / speed_m_s
                soonest_s[names[row]] = min(soon_s, soonest_s.get(names[row], math.inf))
        return soonest_s

    def _look(self, time_s: float, also_near: Floats) -> list[str]:
        things = [*self._station.objects(RIDER), *self._station.objects(CHARACTER)]
        near = []
        for locale in sorted({body.locale for body in self._engine.bodies.values()}):
            here = [thing for thing in things if thing.motion.parent.name == locale]
            points = self._engine.table(locale)[1]
            points = np.vstack([points, also_near]) if locale == PARK_LOCALE else points
            # One point in each square is enough to measure from.
            points = np.unique(np.round(points[:, ::2] / 4) * 4, axis=0)
            rows = np.reshape([_course(thing, time_s) for thing in here], (-1, 3))
            apart_m = np.abs(rows[:, None, :2] - points).max(axis=2).min(axis=1)
            near += [here[row].id for row in np.flatnonzero(apart_m < rows[:, 2]).tolist()]
        return near


def _course(thing: WorldObject, time_s: float) -> tuple[float, float, float]:
    """Roughly its x and z, and from how far it matters."""
    (x, _, z), (across, _, along) = thing.motion.position, thing.motion.velocity
    since_s = min(time_s - thing.motion.time_s, 6.0)
    within_m = _RIDERS_WITHIN_M if thing.kind == RIDER else _FIGURES_WITHIN_M
    return x + across * since_s, z + along * since_s, within_m


def _is_solid(thing: WorldObject) -> bool:
    is_afoot = thing.motion.parent.site is None and thing.motion.speed_m_s <= FASTEST_M_S
    return is_afoot and thing.properties.get("stage") != FREE
