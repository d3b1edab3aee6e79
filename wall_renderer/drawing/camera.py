"""Where a picture is taken from, and what that lets it see."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world import PARK_LOCALE
from park_world.land import WATER_LEVEL_M

NEAR_M = 0.15
FAR_M = 4000.0
Bounds = tuple[float, float, float, float]  # left, bottom, right and top
WHOLE: Bounds = (-1.0, -1.0, 1.0, 1.0)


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
        return replace(self, eye=eye, target=target)


@dataclass(frozen=True, eq=False)
class Pane:
    """A camera's picture, in a rectangle of pixels counted from the wall's top left."""

    camera: Camera
    left: int
    top: int
    width: int
    height: int
    lens: Bounds = WHOLE  # the part of the camera's picture that fills it, as for one projector
    opening: Bounds = WHOLE  # the part of the pane that shows, as through a door
    threshold: Floats | None = None  # a plane: only where `plane @ (x, y, z, 1) > 0` is drawn

    @cached_property
    def axes(self) -> Floats:
        """The camera's right, up and back, as rows."""
        x, y, z = (self.camera.eye - self.camera.target).tolist()
        length = math.hypot(x, y, z)
        x, y, z = x / length, y / length, z / length
        level = math.hypot(x, z)
        sine, cosine = (x / level, z / level) if level else (0.0, 1.0)
        return np.array([[cosine, 0, -sine], [-sine * y, level, -cosine * y], [x, y, z]])

    @cached_property
    def matrix(self) -> Floats:
        """World to clip space. A threshold takes the place of the near plane."""
        view = np.eye(4)
        view[:3, :3] = self.axes
        view[:3, 3] = -self.axes @ self.camera.eye
        left, bottom, right, top = self.lens
        zoom_x, zoom_y = (2 * self.pixels_per_rad / side for side in (self.width, self.height))
        shift_x, shift_y = (right + left) / (right - left), (top + bottom) / (top - bottom)
        depth_m = FAR_M - NEAR_M
        projection = np.array(
            [
                [zoom_x, 0, shift_x, 0],
                [0, zoom_y, shift_y, 0],
                [0, 0, -(FAR_M + NEAR_M) / depth_m, -2 * FAR_M * NEAR_M / depth_m],
                [0, 0, -1, 0],
            ]
        )
        matrix: Floats = projection @ view
        if self.threshold is not None:
            # Scaled so that even the ray that leaves the plane fastest never meets the far plane.
            across, up, back = (self.axes @ self.threshold[:3]).tolist()
            fastest = (abs(across) + across * shift_x) / zoom_x - back
            fastest += (abs(up) + up * shift_y) / zoom_y
            matrix[2] = self.threshold * (1.9999 / max(fastest, 1e-6)) - matrix[3]
        return matrix

    @cached_property
    def side_planes(self) -> Floats:
        """`(planes, 4)`, facing inwards: all that shows is in front of every one."""
        x, y, _, w = self.matrix
        left, bottom, right, top = self.opening
        planes = np.array([x - left * w, right * w - x, y - bottom * w, top * w - y])
        planes /= np.sqrt((planes[:, :3] ** 2).sum(axis=1, keepdims=True))
        return planes if self.threshold is None else np.vstack([planes, self.threshold])

    @property
    def pixels_per_rad(self) -> float:
        return self.height / (self.lens[3] - self.lens[1]) / math.tan(self.camera.fov_y_rad / 2)

    def scissor(self, wall_height: int) -> tuple[int, int, int, int]:
        """The left, bottom, width and height of its opening, in OpenGL's pixels."""
        left, bottom, right, top = ((side + 1) / 2 for side in self.opening)
        x, y = math.floor(left * self.width), math.floor(bottom * self.height)
        size = (math.ceil(right * self.width) - x, math.ceil(top * self.height) - y)
        return (self.left + x, wall_height - self.top - self.height + y, *size)

    def mirrored(self) -> "Pane":
        """The view from under the water, which is upside down."""
        lens, opening = ((x1, -y2, x2, -y1) for x1, y1, x2, y2 in (self.lens, self.opening))
        return replace(self, camera=self.camera.mirrored(), lens=lens, opening=opening)

    def sees(self, centres: Floats, radii_m: Floats | float) -> NDArray[np.bool_]:
        """Which of these `(n, 3)` spheres reach into the picture."""
        planes = self.side_planes
        inside_m = (planes[:, :3] @ centres.T + planes[:, 3:]).min(axis=0)
        return np.asarray(inside_m > -radii_m)

    def distances_m(self, points: Floats) -> Floats:
        offsets = points - self.camera.eye
        distances: Floats = np.sqrt(np.einsum("...i,...i", offsets, offsets))
        return distances

    def pixels(self, points: Floats) -> Floats:
        """`(..., 3)` in the world -> `(..., 2)` on the wall; NaN for what does not show."""
        clip = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        between = np.abs(clip[..., 2:3]) < clip[..., 3:]
        across = clip[..., :2] / np.where(between, clip[..., 3:], np.nan)
        inside = ((across > self.opening[:2]) & (across < self.opening[2:])).all(-1, keepdims=True)
        shares = np.where(inside, across, np.nan) * (0.5, -0.5) + 0.5
        pixels: Floats = shares * (self.width, self.height) + (self.left, self.top)
        return pixels
