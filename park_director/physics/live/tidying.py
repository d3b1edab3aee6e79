"""A group of playthings flies home: they rise one by one, twirl into line, and settle together."""

import math
from collections.abc import Mapping

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats, inverse, multiply, slerp, to_axis_angle
from network_layer.kinds.bodies import BodyState, heading
from park_world.things import as_xyz

HOVER_M = 2.7  # over any rider's head
LANDS_S = 0.7
_LIFT_S, _STAGGER_S = 0.6, 0.06
_GLIDE_S, _GLIDE_M_S, _LONGEST_S = 1.3, 20.0, 8.0
_INSTANT_S = 0.01


class Flight:
    """Times are seconds from its start."""

    def __init__(self, starts: Mapping[str, BodyState], homes: Mapping[str, BodyState]) -> None:
        self.starts, self.homes = dict(starts), homes
        furthest_m = max(math.dist(starts[n].position, homes[n].position) for n in starts)
        self._glide_s = min(_GLIDE_S + furthest_m / _GLIDE_M_S, _LONGEST_S)
        self._delays_s = {name: _STAGGER_S * number for number, name in enumerate(starts)}
        self.hovers_s = self._glide_s + _STAGGER_S * len(starts)
        self.descends_s = math.inf  # Set it, once they hover and the ground is clear.

    def state(self, name: str, time_s: float) -> BodyState:
        (here, attitude), (there, later) = (self._at(name, time_s + s) for s in (0.0, _INSTANT_S))
        axis, angle_rad = to_axis_angle(multiply(later, inverse(attitude)))
        x, y, z, w = attitude.tolist()
        speeds = as_xyz((there - here) / _INSTANT_S), as_xyz(axis * angle_rad / _INSTANT_S)
        return BodyState(as_xyz(here), (x, y, z, w), *speeds, self.homes[name].locale, True)

    def _at(self, name: str, time_s: float) -> tuple[Floats, Floats]:
        start, home, own_s = self.starts[name], self.homes[name], time_s - self._delays_s[name]
        start = start if start.locale == home.locale else home
        share = float(ramp(own_s, _LIFT_S / 3, self._glide_s))
        position = np.add(start.position, share * np.subtract(home.position, start.position))
        landed = ramp(max(time_s - self.descends_s, 0.0), 0.0, LANDS_S)
        position[1] += HOVER_M * (ramp(own_s, 0.0, _LIFT_S) - landed)
        twirl = heading(math.tau * share)
        return position, multiply(twirl, slerp(start.attitude, home.attitude, share))
