"""Which way a bike turns: as its rider asks, along its lane, or away from what it has hit."""

import math

from network_layer import wrapped
from park_world import Loop, Xz

LANES_LEFT_M = (-0.45, 0.45, -1.3, 1.3)
NEAR_PATH_M = 5.0
_MAX_TURN_RAD_S = 1.5
_MAX_SIDEWAYS_M_S2 = 6.0
_TIGHTEST_RADIUS_M = 2.0
_EASING_S = 0.15
_FREE_AFTER_STEERING_S = 0.6
_FREE_AFTER_BUMP_S = 1.0
_DEFLECT_S = 0.15
_DEFLECT_RAD_S = 2.2


class Steering:
    def __init__(self, loop: Loop, lane: int) -> None:
        self._loop = loop
        self.lane_left_m = LANES_LEFT_M[lane % len(LANES_LEFT_M)]
        self._turn_rad_s = 0.0
        self._following = True
        self._free_s = 0.0  # until the path may guide the bike again
        self._since_bump_s = math.inf
        self._deflection = 1.0

    def bump(self, pushed_left_m: float) -> None:
        """One bump after another keeps turning the same way, which leads out of any corner."""
        if self._since_bump_s > _FREE_AFTER_BUMP_S:
            self._deflection = math.copysign(1.0, pushed_left_m)
        self._since_bump_s = 0.0
        self._following, self._free_s = False, _FREE_AFTER_BUMP_S

    def turn_rad_s(
        self, xz: Xz, heading_rad: float, speed_m_s: float, steer: float, elapsed_s: float
    ) -> float:
        """`steer` runs from -1 (right) to 1 (left), and turns a standing bike on the spot."""
        self._since_bump_s += elapsed_s
        self._free_s -= elapsed_s
        most_rad_s = min(_MAX_TURN_RAD_S, _MAX_SIDEWAYS_M_S2 / max(speed_m_s, 1.0))
        if self._since_bump_s < _DEFLECT_S:
            wanted_rad_s = self._deflection * _DEFLECT_RAD_S
        elif steer:
            self._following, self._free_s = False, _FREE_AFTER_STEERING_S
            wanted_rad_s = steer * most_rad_s
        elif speed_m_s and self._free_s <= 0:
            wanted_rad_s = speed_m_s * self._curvature_to_lane(xz, heading_rad, speed_m_s)
            wanted_rad_s = max(-most_rad_s, min(wanted_rad_s, most_rad_s))
        else:
            wanted_rad_s = 0.0
        self._turn_rad_s += (wanted_rad_s - self._turn_rad_s) * -math.expm1(-elapsed_s / _EASING_S)
        if not wanted_rad_s and abs(self._turn_rad_s) < 0.01:
            self._turn_rad_s = 0.0
        return self._turn_rad_s

    def _curvature_to_lane(self, xz: Xz, heading_rad: float, speed_m_s: float) -> float:
        """Pure pursuit: the arc to a point ahead in the lane, whichever way the bike faces."""
        along_m, left_m = map(float, self._loop.survey(*xz))
        self._following |= abs(left_m) < NEAR_PATH_M
        if not self._following:
            return 0.0
        onward = math.copysign(1.0, math.cos(heading_rad - self._loop.heading(along_m)))
        ahead_m = 2.5 + 0.5 * speed_m_s + abs(left_m - self.lane_left_m)
        x, z = self._loop.beside(along_m + onward * ahead_m, self.lane_left_m)
        off_rad = wrapped(math.atan2(x - xz[0], z - xz[1]) - heading_rad)
        off_rad = max(-math.pi / 2, min(off_rad, math.pi / 2))
        return 2 * math.sin(off_rad) / max(ahead_m, 2 * _TIGHTEST_RADIUS_M)
