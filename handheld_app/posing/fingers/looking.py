"""The tablet's own view under the fingers, and which parts of the figure it is close enough to."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from character_data.rotations import Floats, normalised
from handheld_app.posing.camera import ZOOM_RANGE, Camera, Orbit, Pixel, Viewport
from handheld_app.posing.puppet import Posture, Puppet, Region

ORBIT_RAD_PER_DP = 0.009
GLIDE_S = 0.35
TAP_DP = 10.0
_PANS_FROM_ZOOM = 1.4
_OPENS_AT_ZOOM = (1.8, 3.2)  # the largest regions, and the smallest
_OPENING_SIZE = 0.6  # of the figure's: a region opens once it looks this large
_FRAMED_SIZE = 0.8
_MIDDLE = 0.2  # of the viewport, each way from its centre


class Looking:
    def __init__(self, puppet: Puppet, now: Callable[[], float]) -> None:
        self._puppet, self._now = puppet, now
        self.viewport, self.orbit = Viewport(), Orbit()
        self.fingers: dict[Hashable, Pixel] = {}
        self._starts: dict[Hashable, Pixel] = {}
        self._together = 0j  # how far two fingers have gone the same way
        self._travel_px = 0.0
        self._glide: tuple[Orbit, Orbit, float] | None = None  # from, to, and since when
        self._camera = puppet.camera(self.orbit, self.viewport)

    def camera(self) -> Camera:
        if (self.orbit, self.viewport) != (self._camera.orbit, self._camera.viewport):
            self._camera = self._puppet.camera(self.orbit, self.viewport)
        return self._camera

    def down(self, finger: Hashable, pixel: Pixel) -> None:
        self._travel_px = math.inf if self.fingers else 0.0
        self.fingers[finger] = pixel
        self._starts, self._together, self._glide = dict(self.fingers), 0j, None

    def move(self, finger: Hashable, pixel: Pixel) -> None:
        before, self.fingers[finger] = self.fingers[finger], pixel
        self._travel_px += math.dist(before, pixel)
        other = next((key for key in self.fingers if key != finger), None)
        if other is not None:
            self._pinch(finger, other, before)
        elif self.orbit.zoom > _PANS_FROM_ZOOM:
            self.orbit = self.camera().zoomed(1.0, before, pixel)
        else:
            self._turn(complex(*pixel) - complex(*before))

    def up(self, finger: Hashable) -> bool:
        """Whether it was only a tap."""
        lifted = self.fingers.pop(finger, None)
        self._starts, self._together = dict(self.fingers), 0j
        return lifted is not None and self._travel_px < TAP_DP * self.viewport.dp

    def zoom(self, factor: float, pixel: Pixel) -> None:
        self.orbit, self._glide = self.camera().zoomed(factor, pixel, pixel), None

    def glide_to(self, orbit: Orbit) -> None:
        turn_rad = math.remainder(self.orbit.yaw_rad - orbit.yaw_rad, math.tau)
        self._glide = (replace(self.orbit, yaw_rad=orbit.yaw_rad + turn_rad), orbit, self._now())

    def close_in(self, region: Region, posture: Posture, flat_side: Floats | None) -> None:
        """A hand has a `flat_side`: seen from there, no finger hides another."""
        corners = self._puppet.extent(region, posture)
        low, high = corners.min(axis=0), corners.max(axis=0)
        zoom = _FRAMED_SIZE * self._puppet.size_m / float(np.max(high - low))
        zoom = min(max(zoom, 1.1 * self._opens_at(high - low)), ZOOM_RANGE[1])
        x, y, z = ((low + high) / 2 - self.camera().subject_centre).tolist()
        orbit = replace(self.orbit, zoom=zoom, pan_m=(x, y, z))
        if flat_side is not None:
            clear = self.camera().axes[2] + 2.0 * normalised((x, 0.0, z))  # of the body
            right, up, ahead = (flat_side * math.copysign(1.0, flat_side @ clear)).tolist()
            pitch_rad = math.atan2(up, math.hypot(right, ahead))
            orbit = orbit.turned(
                math.atan2(right, ahead) - orbit.yaw_rad, pitch_rad - orbit.pitch_rad
            )
        self.glide_to(orbit)

    def step(self) -> None:
        if self._glide:
            start, end, since = self._glide
            done = (self._now() - since) / GLIDE_S
            self.orbit = start.towards(end, done * done * (3 - 2 * done)) if done < 1 else end
            self._glide = self._glide if done < 1 else None

    def near_regions(self, posture: Posture) -> frozenset[Region]:
        """Those that are large, and in the middle of the view."""
        if self.orbit.zoom < _OPENS_AT_ZOOM[0]:
            return frozenset()
        near, middle = [], _MIDDLE * np.array(self.viewport.size)
        for region in self._puppet.regions:
            corners = self._puppet.extent(region, posture)
            pixels = self.camera().project(corners)[:, :2] - self.viewport.centre
            central = np.all((pixels.min(axis=0) < middle) & (pixels.max(axis=0) > -middle))
            if central and self.orbit.zoom >= self._opens_at(np.ptp(corners, axis=0)):
                near.append(region)
        return frozenset(near)

    def _opens_at(self, sides_m: Floats) -> float:
        return float(np.clip(_OPENING_SIZE * self._puppet.size_m / sides_m.max(), *_OPENS_AT_ZOOM))

    def _turn(self, slide: complex) -> None:
        turn = slide * -ORBIT_RAD_PER_DP / self.viewport.dp
        self.orbit = self.orbit.turned(turn.real, turn.imag)

    def _pinch(self, finger: Hashable, other: Hashable, before: Pixel) -> None:
        """Fingers that part zoom, and fingers that go the same way orbit."""
        first, second = complex(*self.fingers[finger]), complex(*self.fingers[other])
        first_was, second_was = complex(*self._starts[finger]), complex(*self._starts[other])
        factor = max(abs(first - second), 1.0) / max(abs(complex(*before) - second), 1.0)
        start = (first_was + second_was) / 2
        self.zoom(factor, (start.real, start.imag))
        # A pinch with one finger still moves their middle too, which is no wish to orbit.
        drift, parting = (
            (first + second) / 2 - start,
            abs(first - second) - abs(first_was - second_was),
        )
        together = drift * max(0.0, 1.0 - abs(parting) / 2 / max(abs(drift), 1e-9))
        self._turn(together - self._together)
        self._together = together
        if first != first_was and second != second_was:
            self._starts, self._together = dict(self.fingers), 0j
