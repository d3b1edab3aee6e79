"""Where a picture is taken from, and what that lets it see."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world import PARK_LOCALE
from park_world.land import WATER_LEVEL_M

NEAR_M = 0.25
FAR_M = 3000.0


@dataclass(frozen=True, eq=False)
class Camera:
    """It cannot roll, so the horizon is always level."""

    eye: Floats
    target: Floats
    fov_y_rad: float
    locale: str = PARK_LOCALE

    def mirrored(self) -> "Camera":
        """As far below the water as this one is above it."""
        eye, target = (
            point * (1, -1, 1) + (0, 2 * WATER_LEVEL_M, 0) for point in (self.eye, self.target)
        )
        return Camera(eye, target, self.fov_y_rad)


@dataclass(frozen=True, eq=False)
class Pane:
    """A camera's picture, in a rectangle of pixels counted from the wall's top left."""

    camera: Camera
    left: int
    top: int
    width: int
    height: int

    @cached_property
    def matrix(self) -> Floats:
        """World to clip space."""
        back = self.camera.eye - self.camera.target
        x, y, z = back / np.linalg.norm(back)
        level = np.hypot(x, z)
        view = np.eye(4)
        view[:3, :3] = [
            [z / level, 0, -x / level],
            [-x * y / level, level, -z * y / level],
            [x, y, z],
        ]
        view[:3, 3] = -view[:3, :3] @ self.camera.eye
        zoom = 1 / np.tan(self.camera.fov_y_rad / 2)
        depth_m = FAR_M - NEAR_M
        projection = np.array(
            [
                [zoom * self.height / self.width, 0, 0, 0],
                [0, zoom, 0, 0],
                [0, 0, -(FAR_M + NEAR_M) / depth_m, -2 * FAR_M * NEAR_M / depth_m],
                [0, 0, -1, 0],
            ]
        )
        return np.asarray(projection @ view)

    @cached_property
    def _side_planes(self) -> Floats:
        x, y, _, w = self.matrix
        planes = np.array([w + x, w - x, w + y, w - y])
        unit: Floats = planes / np.linalg.norm(planes[:, :3], axis=1, keepdims=True)
        return unit

    @property
    def pixels_per_rad(self) -> float:
        return float(self.height / 2 / np.tan(self.camera.fov_y_rad / 2))

    def sees(self, centres: Floats, radii_m: Floats | float) -> NDArray[np.bool_]:
        """Which of these `(n, 3)` spheres reach into the picture."""
        planes = self._side_planes
        inside_m = (planes[:, :3] @ centres.T + planes[:, 3:]).min(axis=0)
        return np.asarray(inside_m > -radii_m)

    def distances_m(self, points: Floats) -> Floats:
        offsets = points - self.camera.eye
        distances: Floats = np.sqrt(np.einsum("...i,...i", offsets, offsets))
        return distances

    def pixels(self, points: Floats) -> Floats:
        """`(..., 3)` in the world -> `(..., 2)` on the wall; NaN for what is outside the pane."""
        clip = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        inside = np.all(np.abs(clip[..., :3]) < clip[..., 3:], axis=-1, keepdims=True)
        across = clip[..., :2] / np.where(inside, clip[..., 3:], np.nan)
        pixels: Floats = (across * (0.5, -0.5) + 0.5) * (self.width, self.height)
        pixels += (self.left, self.top)
        return pixels
