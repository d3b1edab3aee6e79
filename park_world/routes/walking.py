"""A body on foot. It gathers speed and turns smoothly, and goes the way that it faces."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from park_world.park import Park
from park_world.routes.ground import BODY_RADIUS_M, Location
from park_world.things import Xyz

WALK_M_S, HURRY_M_S = 1.6, 3.6
ACCELERATION_M_S2, BRAKING_M_S2 = 4.0, 7.0
FASTEST_TURN_RAD_S, TURN_ACCELERATION_RAD_S2 = 4.5, 30.0
_TURN_GAIN_PER_S = 6.0
_LONGEST_STEP_S = 0.05
_SETTLED_RAD = 0.01


class Wish(NamedTuple):
    heading_rad: float | None = None  # None for whichever way it faces
    speed_m_s: float = 0.0


@dataclass(frozen=True)
class Walker:
    """Its velocity is what it achieves, so nobody reckons it on into a wall."""

    locale: str
    position: Xyz
    heading_rad: float = 0.0
    velocity: Xyz = (0.0, 0.0, 0.0)
    turn_rad_s: float = 0.0
    pace_m_s: float = 0.0  # what it would achieve in the open

    @property
    def location(self) -> Location:
        return Location(self.locale, self.position)

    @property
    def speed_m_s(self) -> float:
        return math.hypot(self.velocity[0], self.velocity[2])

    @property
    def still(self) -> bool:
        return not (self.pace_m_s or self.turn_rad_s)

    def after(self, park: Park, wish: Wish, elapsed_s: float) -> "Walker":
        walker, count = self, math.ceil(elapsed_s / _LONGEST_STEP_S)
        off_rad = 0.0 if wish.heading_rad is None else wish.heading_rad - self.heading_rad
        off_rad = math.remainder(off_rad, math.tau)
        for _ in range(count):
            walker = walker._step(park, off_rad, wish.speed_m_s, elapsed_s / count)
            if wish.heading_rad is not None:  # kept as a difference, which no door changes
                off_rad -= walker.turn_rad_s * elapsed_s / count
        return walker

    def _step(self, park: Park, off_rad: float, speed_m_s: float, step_s: float) -> "Walker":
        wanted_rad_s = _TURN_GAIN_PER_S * off_rad * (abs(off_rad) > _SETTLED_RAD)
        wanted_rad_s = _towards(0.0, wanted_rad_s, FASTEST_TURN_RAD_S)
        turn_rad_s = _towards(self.turn_rad_s, wanted_rad_s, TURN_ACCELERATION_RAD_S2 * step_s)
        speed_m_s *= max(math.cos(off_rad), 0.0) ** 2
        rate_m_s2 = ACCELERATION_M_S2 if speed_m_s > self.pace_m_s else BRAKING_M_S2
        pace_m_s = _towards(self.pace_m_s, speed_m_s, rate_m_s2 * step_s)
        heading_rad = math.remainder(self.heading_rad + turn_rad_s * step_s, math.tau)
        turned = replace(self, heading_rad=heading_rad, turn_rad_s=turn_rad_s, pace_m_s=pace_m_s)
        if not pace_m_s:
            return replace(turned, velocity=(0.0, 0.0, 0.0))

        stride = (
            pace_m_s * step_s * math.sin(heading_rad),
            pace_m_s * step_s * math.cos(heading_rad),
        )
        moved = park.move(self.locale, self.position, stride, BODY_RADIUS_M)
        heading_rad = math.remainder(heading_rad + moved.turn_rad, math.tau)
        if moved.doors:
            x, y, z = pace_m_s * math.sin(heading_rad), 0.0, pace_m_s * math.cos(heading_rad)
        else:
            x, y, z = ((b - a) / step_s for a, b in zip(self.position, moved.position, strict=True))
        # A kerb is no climb, and being pushed out of a wall is no run.
        share = min(pace_m_s / (math.hypot(x, z) + 1e-9), 1.0)
        velocity = (x * share, y if abs(y) < pace_m_s else 0.0, z * share)
        pace_m_s = min(pace_m_s, math.hypot(x, z) + WALK_M_S)
        return Walker(moved.locale, moved.position, heading_rad, velocity, turn_rad_s, pace_m_s)


def _towards(value: float, goal: float, most: float) -> float:
    return min(max(goal, value - most), value + most)
