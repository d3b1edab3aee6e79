"""Being on a see-saw, which a bike station and a wall each work out from the plank's tilt."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from network_layer.kinds.bodies import SEE_SAW_M, BodyState
from park_world import Xyz
from park_world.rolling import GRAVITY_M_S2
from park_world.things import as_xyz

_HOP_M_S = 5.0  # onto its side, or its raised end
_STOREY_M = 1.5


class Plank:
    def __init__(self, state: BodyState) -> None:
        self.locale, self._middle, (x, y, z, w) = state.locale, state.position, state.attitude
        along = 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)
        level = max(math.hypot(along[0], along[2]), 0.5)
        self._x, self._rise, self._z = (each / level for each in along)

    def along_m(self, point: Xyz, beyond_m: float = 0.0) -> float | None:
        """From the pivot, of a point that is over it or that far past an end."""
        middle = self._middle
        x, y, z = point[0] - middle[0], point[1] - middle[1], point[2] - middle[2]
        along_m, across_m = x * self._x + z * self._z, x * self._z - z * self._x
        is_over = abs(across_m) < SEE_SAW_M[0] and abs(along_m) < SEE_SAW_M[2] + beyond_m
        return along_m if is_over and abs(y) < _STOREY_M else None

    def along_m_s(self, velocity: Xyz) -> float:
        return velocity[0] * self._x + velocity[2] * self._z

    def height_m(self, along_m: float) -> float:
        return self._middle[1] + SEE_SAW_M[1] + self._rise * along_m

    def grade(self, heading_rad: float) -> float:
        return self._rise * (self._x * math.sin(heading_rad) + self._z * math.cos(heading_rad))


class Lift:
    """How far planks have somebody over the ground. Off the end of one, they drop."""

    def __init__(self) -> None:
        self.height_m = self.grade = self._fall_m_s = 0.0

    def follow(
        self, planks: Iterable[Plank], locale: str, feet: Xyz, heading_rad: float, elapsed_s: float
    ) -> None:
        """`feet` are on the ground."""
        under_m = self.grade = 0.0
        for plank in planks:
            if plank.locale == locale and (along_m := plank.along_m(feet)) is not None:
                under_m = max(plank.height_m(along_m) - feet[1], 0.0)
                self.grade = plank.grade(heading_rad)
        self._fall_m_s += GRAVITY_M_S2 * elapsed_s
        fallen_m = self.height_m - self._fall_m_s * elapsed_s
        if fallen_m > under_m + 0.1 * bool(under_m):
            self.height_m = fallen_m
        else:
            self.height_m, self._fall_m_s = min(under_m, self.height_m + _HOP_M_S * elapsed_s), 0.0


def with_planks(
    ground_m: Callable[[ArrayLike], Floats], planks: Sequence[Plank], points: ArrayLike
) -> Floats:
    """The height of what is underfoot at each of `(..., 3)`."""
    heights_m = np.array(ground_m(points))
    for index in np.ndindex(heights_m.shape):
        for plank in planks:
            if (along_m := plank.along_m(as_xyz(np.asarray(points)[index]))) is not None:
                heights_m[index] = max(float(heights_m[index]), plank.height_m(along_m))
    return heights_m
