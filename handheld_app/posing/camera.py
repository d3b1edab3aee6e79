"""The tablet's own view of a figure. Nothing here reaches the world.

Points are in the figure's space. Pixels count from the window's bottom left.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats, normalised

Pixel = tuple[float, float]
Xyz = tuple[float, float, float]

ZOOM_RANGE = (0.7, 9.0)
PITCH_RANGE_RAD = (-0.5, 1.35)
# In sizes of the figure. The frame leaves room for a raised arm.
_DISTANCE = 3.6
_FRAME = (0.9, 1.3)
_NEAREST = 0.51  # of the distance, where depth is nearly -1
_REACH = 0.65


@dataclass(frozen=True)
class Viewport:
    """The part of the window that the figure should fill."""

    centre: Pixel = (0.0, 0.0)
    size: Pixel = (1.0, 1.0)
    dp: float = 1.0  # pixels in a unit of the layout, of which a finger is about 48 wide


@dataclass(frozen=True)
class Orbit:
    yaw_rad: float = 0.2
    pitch_rad: float = 0.17
    zoom: float = 1.0
    pan_m: Xyz = (0.0, 0.0, 0.0)

    def turned(self, yaw_rad: float, pitch_rad: float) -> "Orbit":
        lowest, highest = PITCH_RANGE_RAD
        pitch_rad = max(lowest, min(self.pitch_rad + pitch_rad, highest))
        return replace(self, yaw_rad=self.yaw_rad + yaw_rad, pitch_rad=pitch_rad)

    def towards(self, other: "Orbit", share: float) -> "Orbit":
        start, end = (np.array([o.yaw_rad, o.pitch_rad, o.zoom, *o.pan_m]) for o in (self, other))
        yaw_rad, pitch_rad, zoom, x, y, z = (start + share * (end - start)).tolist()
        return Orbit(yaw_rad, pitch_rad, zoom, (x, y, z))


@dataclass(frozen=True)
class Camera:
    orbit: Orbit
    viewport: Viewport
    subject_centre: Xyz
    subject_size_m: float

    @cached_property
    def axes(self) -> Floats:
        """Rows: right, up, and towards the viewer."""
        yaw, pitch = self.orbit.yaw_rad, self.orbit.pitch_rad
        sy, cy, sp, cp = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
        return np.array([(cy, 0.0, -sy), (-sy * sp, cp, -cy * sp), (sy * cp, sp, cy * cp)])

    @cached_property
    def eye(self) -> Floats:
        target = np.add(self.subject_centre, self.orbit.pan_m)
        eye: Floats = target + self.axes[2] * self._distance_m
        return eye

    @cached_property
    def pixels_per_m(self) -> float:
        """At the figure. Zooming lengthens the lens, so the eye never enters a box."""
        fit = min(side / frame for side, frame in zip(self.viewport.size, _FRAME, strict=True))
        return max(fit, 1.0) * self.orbit.zoom / self.subject_size_m

    @property
    def depth_per_dp(self) -> float:
        return self.viewport.dp / self.pixels_per_m / self._distance_m

    @property
    def _distance_m(self) -> float:
        return _DISTANCE * self.subject_size_m

    @cached_property
    def _lens(self) -> Floats:
        """`(4, 3)`: to pixels at the figure's distance, and how many such distances away."""
        scale = self.pixels_per_m
        turn = self.axes.T * (scale, scale, -1.0 / self._distance_m)
        return np.vstack([turn, -self.eye @ turn])

    def project(self, points: ArrayLike, nearer_m: float = 0.0) -> Floats:
        """`(..., 3)`: pixels, and a depth from -1 (near) to 1 that is linear across the screen."""
        seen = np.asarray(points) @ self._lens[:3] + self._lens[3]
        away = np.maximum(seen[..., 2:], _NEAREST)
        seen[..., 2] = -1.0 - nearer_m / self._distance_m
        projected: Floats = seen / away + (*self.viewport.centre, 1.0)
        return projected

    def rays(self, pixels: ArrayLike) -> Floats:
        """`(..., 3)`: the directions from the eye through `(..., 2)` pixels."""
        return normalised(self._across_m(pixels) - self.axes[2] * self._distance_m)

    def zoomed(self, factor: float, before: Pixel, after: Pixel) -> Orbit:
        """What was under `before` comes under `after`, as far as the figure stays in view."""
        zoom = max(ZOOM_RANGE[0], min(self.orbit.zoom * factor, ZOOM_RANGE[1]))
        shift_m = self._across_m(before) - self._across_m(after) * self.orbit.zoom / zoom
        limit_m = _REACH * self.subject_size_m * max(0.0, 1.0 - 1.0 / zoom)
        x, y, z = np.clip(shift_m + self.orbit.pan_m, -limit_m, limit_m).tolist()
        return replace(self.orbit, zoom=zoom, pan_m=(x, y, z))

    def _across_m(self, pixels: ArrayLike) -> Floats:
        offsets = np.asarray(pixels, dtype=np.float64) - self.viewport.centre
        across: Floats = offsets @ self.axes[:2] / self.pixels_per_m
        return across
