"""Everything solid is a capsule seen from above: a line with a thickness. A trunk has no length."""

import math

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_world.curves import Xz

MAX_MOVE_M = 1000.0  # further than across the park
_LEAST_STEP_M = 0.04  # less than the thinnest capsule's radius, so no step jumps one
_TOUCHING_M = 1e-4
_PUSHES = 6


class Obstacles:
    def __init__(self, capsules: ArrayLike) -> None:
        self._capsules = np.asarray(capsules, dtype=np.float64).reshape(-1, 5)
        self._x, self._z, end_x, end_z, self._radii_m = self._capsules.T.copy()
        self._run_x, self._run_z = end_x - self._x, end_z - self._z
        self._length_squared = np.maximum(self._run_x**2 + self._run_z**2, 1e-12)

    def _offsets(self, x: float | Floats, z: float | Floats) -> tuple[Floats, Floats]:
        """From the nearest point of each capsule's line."""
        dx, dz = x - self._x, z - self._z
        along = (dx * self._run_x + dz * self._run_z) / self._length_squared
        along = np.minimum(np.maximum(along, 0.0), 1.0)
        return dx - along * self._run_x, dz - along * self._run_z

    def _gaps_m(self, x: float | Floats, z: float | Floats) -> Floats:
        dx, dz = self._offsets(x, z)
        return np.sqrt(dx * dx + dz * dz) - self._radii_m

    def clearance_m(self, points: ArrayLike) -> Floats:
        """From each of `(..., 2)` points to the nearest obstacle; negative inside one."""
        xz = np.asarray(points, dtype=np.float64)
        clearance_m: Floats = self._gaps_m(xz[..., :1], xz[..., 1:]).min(axis=-1, initial=np.inf)
        return clearance_m

    def near(self, xz: Xz, reach_m: float) -> "Obstacles":
        return Obstacles(self._capsules[self._gaps_m(*xz) < reach_m])

    def slide(self, start: Xz, end: Xz, radius_m: float) -> Xz:
        if not all(map(math.isfinite, (*start, *end, radius_m))) or radius_m < 0:
            raise ValueError(f"cannot move a body of radius {radius_m} from {start} to {end}")
        length_m = math.dist(start, end)
        nearby = self.near(start, length_m + radius_m + _LEAST_STEP_M)
        if not len(nearby._capsules):
            return end
        (x, z), gap_m = nearby._pushed_out(*start, radius_m)
        forward_x, forward_z = (
            (b - a) / (length_m or 1.0) for a, b in zip(start, end, strict=True)
        )
        left_m = min(length_m, MAX_MOVE_M)
        while left_m > 0:
            step_m = min(max(gap_m, _LEAST_STEP_M), left_m)
            left_m -= step_m
            moved, new_gap_m = nearby._pushed_out(
                x + forward_x * step_m, z + forward_z * step_m, radius_m
            )
            wedged = new_gap_m < min(gap_m, 0.0) - _TOUCHING_M
            if wedged or math.dist(moved, (x, z)) < 0.01 * step_m:
                break
            (x, z), gap_m = moved, new_gap_m
        return x, z

    def _pushed_out(self, x: float, z: float, radius_m: float) -> tuple[Xz, float]:
        """The nearest free spot, and the gap there, which stays negative in a tight corner."""
        for pushes_left in range(_PUSHES, -1, -1):
            dx, dz = self._offsets(x, z)
            distances_m = np.hypot(dx, dz)
            nearest = (distances_m - self._radii_m).argmin()
            distance_m = float(distances_m[nearest])
            gap_m = distance_m - float(self._radii_m[nearest]) - radius_m
            if gap_m > -_TOUCHING_M or not pushes_left:
                break
            out = (dx[nearest] / distance_m, dz[nearest] / distance_m) if distance_m else (0.6, 0.8)
            x, z = x - gap_m * float(out[0]), z - gap_m * float(out[1])
        return (x, z), gap_m
