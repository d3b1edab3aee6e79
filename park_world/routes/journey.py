"""Leads a walker along a way."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from park_world.routes.ground import Location
from park_world.routes.walking import Walker, Wish
from park_world.routes.ways import Leg, Way
from park_world.things import as_xyz, heading_to

ARRIVED_M = 0.12
STUCK_AFTER_S = 3.0
_SLOWING_M_S2 = 2.0
_BEND_M_S2 = 3.0
_SKIP_M = 8.0
_LOOKS_M = np.linspace(0.0, 2.5, 26)


class Journey:
    def __init__(self, way: Way, speed_m_s: float) -> None:
        self.way, self.speed_m_s = way, speed_m_s
        self.arrived = False
        self._leg, self._along_m = 0, 0.0
        self._marked_m, self._unmoved_s = math.inf, 0.0

    @property
    def stuck(self) -> bool:
        """Something has come into the way since it was found."""
        return self._unmoved_s > STUCK_AFTER_S

    @property
    def left_m(self) -> float:
        return Way(self.way.legs[self._leg :]).length_m - self._along_m

    def ahead(self) -> Way:
        """What is left of the way."""
        leg, *later = self.way.legs[self._leg :]
        points = np.vstack([leg.at(self._along_m), leg.points[leg.along_m > self._along_m]])
        return Way((Leg(leg.locale, points), *later))

    def skip(self, walker: Walker, seen: Callable[[Location], bool]) -> Walker:
        """A long stride further on, if that is not `seen`."""
        leg, along_m = self.way.legs[self._leg], self._along_m + _SKIP_M
        there = Location(leg.locale, as_xyz(leg.at(along_m)))
        if walker.locale != leg.locale or along_m > leg.along_m[-1] - 2.0 or seen(there):
            return walker
        self._along_m, onward = along_m, as_xyz(leg.at(along_m + 1.0))[::2]
        return replace(walker, position=there.position, heading_rad=heading_to(there.xz, onward))

    def wish(self, walker: Walker, elapsed_s: float) -> Wish:
        legs = self.way.legs
        if self._leg + 1 < len(legs) and walker.locale == legs[self._leg + 1].locale:
            self._leg, self._along_m = self._leg + 1, 0.0
        leg = legs[self._leg]
        if walker.locale != leg.locale:
            self._unmoved_s = math.inf
            return Wish()
        away_m = np.linalg.norm(leg.at(self._along_m + _LOOKS_M) - walker.position, axis=1)
        self._along_m = min(self._along_m + _LOOKS_M[away_m.argmin()], leg.along_m[-1])
        left_m = max(self.left_m, 0.0)
        if left_m < 1.0 and leg is legs[-1]:
            left_m = max(left_m, math.dist(walker.location.xz, self.way.end.xz))
            self.arrived |= left_m < ARRIVED_M
        if self.arrived:
            return Wish()
        if left_m < self._marked_m - 0.1:
            self._marked_m, self._unmoved_s = left_m, 0.0
        self._unmoved_s += elapsed_s

        lead_m = 0.3 + (0.2 + elapsed_s) * walker.pace_m_s
        aim, further = (as_xyz(leg.at(self._along_m + n * lead_m))[::2] for n in (1, 3))
        heading_rad = heading_to(walker.location.xz, aim)
        speed_m_s = min(self.speed_m_s, math.sqrt(2 * _SLOWING_M_S2 * left_m), 0.3 + 2.5 * left_m)
        if math.dist(aim, further) > 0.1:
            bend_rad = abs(math.remainder(heading_to(aim, further) - heading_rad, math.tau))
            speed_m_s = min(speed_m_s, math.sqrt(_BEND_M_S2 * lead_m / (bend_rad + 1e-6)))
        return Wish(heading_rad, speed_m_s)
