"""How a finger turns a joint.

The touched point of a box can move on a ball around the joint. Each step of the finger turns the
joint the shortest way that brings that point under it, so no pose is a singular one.
"""

import math

import numpy as np

from character_data.rotations import Floats, from_to, multiply, normalised
from handheld_app.posing.camera import Camera, Pixel
from handheld_app.posing.fingers.picking import Pick
from handheld_app.posing.puppet import Posture

SHORTEST_LEVER_DP = 40.0
# At the ball's outline a pixel would be a leap in depth, so below this tilt the ball is a cone.
_CONE_RAD = 0.35
_CONE_START = math.cos(_CONE_RAD)
_CONE_SLOPE = math.sin(_CONE_RAD)


class Swing:
    """Turns a joint on two axes, from wherever the finger and the box are when it is made."""

    def __init__(
        self, posture: Posture, camera: Camera, touched: Pick, pixel: Pixel, leaning: float = 0.0
    ) -> None:
        """A limb that lies flat leaves towards the viewer, or away if `leaning` is negative."""
        self._flat_side = leaning or 1.0
        self._joint, self._at_rest = posture.boxes.joints[touched.box], touched.at_rest
        point = posture.carried(self._joint, self._at_rest)
        lever = point - posture.pivot(self._joint)
        length_m = max(float(np.linalg.norm(lever)), 1e-9)
        nearness = float(lever @ normalised(camera.eye - point)) / length_m
        tilt_rad = math.asin(min(abs(nearness), 1.0))
        self._side = math.copysign(1.0, nearness + _CONE_SLOPE * leaning)
        self._radius_m = length_m
        if tilt_rad < _CONE_RAD:
            self._radius_m *= math.cos(tilt_rad) / (
                _CONE_START + (_CONE_RAD - tilt_rad) * _CONE_SLOPE
            )
        # A short lever would spin wildly, so the finger is geared down to it.
        self._gear = min(
            1.0, length_m * camera.pixels_per_m / camera.viewport.dp / SHORTEST_LEVER_DP
        )
        self._finger_start, self._point_start = pixel, camera.project(point)[:2]

    def follow(self, posture: Posture, camera: Camera, pixel: Pixel) -> Floats:
        """The joint's new rotation."""
        ray = camera.rays(self._point_start + self._gear * np.subtract(pixel, self._finger_start))
        pivot = posture.pivot(self._joint)
        from_eye = pivot - camera.eye
        across = ray * (from_eye @ ray) - from_eye
        tilt_rad = _tilt_rad(float(np.linalg.norm(across)) / self._radius_m)
        if tilt_rad == 0.0:
            self._side = self._flat_side
        wanted = normalised(across) * math.cos(tilt_rad) - ray * self._side * math.sin(tilt_rad)
        turn = posture.matrices[self._joint, :3, :3]
        lever = self._at_rest - posture.skeleton.centres[self._joint]
        return normalised(multiply(posture.rotations[self._joint], from_to(lever, wanted @ turn)))


def _tilt_rad(reach: float) -> float:
    """Out of the screen's plane, for a finger that is `reach` radii from the joint."""
    if reach < _CONE_START:
        return math.acos(reach)
    return max(0.0, _CONE_RAD - (reach - _CONE_START) / _CONE_SLOPE)
