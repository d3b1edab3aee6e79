"""A passenger's camera. It never banks or bobs, and turns only as slowly as the bus."""

import math

import numpy as np

from character_data.easing import ramp
from park_world import PARK_LOCALE, Spot
from park_world.bus import deck
from wall_renderer.bus.traffic import Aboard
from wall_renderer.cameras.lens import direction, fov_x_rad, fov_y_rad
from wall_renderer.cameras.smoothing import Glide
from wall_renderer.drawing.camera import Camera

_OUT_M, _BEHIND_M, _UP_M = 4.6, 6.2, 3.0
_EYES_M, _EYES_OUT_RAD = 1.55, 0.62


class BusCamera:
    """It flies beside the bus, on its rider's side. Through their eyes, it looks over that side."""

    def __init__(self, aboard: Aboard, *, through_eyes: bool) -> None:
        self.through_eyes = through_eyes
        self._along_m = Glide(aboard.on_deck.position[2], 0.12)

    def follow(self, aboard: Aboard, aspect: float, elapsed_s: float) -> Camera:
        flying, side, fov_rad = aboard.flying, aboard.side, fov_y_rad(aspect)
        level = Spot(flying.pose.position, flying.pose.heading_rad)
        aloft = float(ramp(flying.from_berth_m, 0.0, 14.0))
        along_m = float(self._along_m.follow(aboard.on_deck.position[2], elapsed_s))
        if self.through_eyes:
            eye = (1.55 * side, deck.DECK_M + _EYES_M, along_m + 0.2)
            yaw_rad, pitch_rad = side * _EYES_OUT_RAD, -0.05 - 0.2 * aloft
        else:
            # On the ground it keeps within the room that a berth is sure to have.
            out_m = 2.9 + (_OUT_M - 2.9) * aloft
            eye = (out_m * side, _UP_M, along_m - _BEHIND_M)
            to_rider_rad = math.atan2(out_m - 1.1, _BEHIND_M)
            yaw_rad = -side * max(to_rider_rad - 0.24 * fov_x_rad(fov_rad, aspect), 0.08)
            pitch_rad = -0.08 - 0.13 * aloft
        at = level.outward(np.array(eye))
        aim = direction(level.heading_rad + yaw_rad, pitch_rad)
        return Camera(at, at + 10 * aim, fov_rad, PARK_LOCALE)
