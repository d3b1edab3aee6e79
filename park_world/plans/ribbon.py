"""A road of a plan's own, which follows a curve, rises and falls, and may cross itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_world.curves import Loop
from park_world.things import Spot


@dataclass(frozen=True, eq=False)
class Ribbon:
    loop: Loop
    along_m: Floats  # where it is sampled
    heights_m: Floats

    def edge(self, left_m: float) -> Floats:
        """`(samples, 3)`, that far to the left of its middle."""
        return self.points(self.along_m, left_m)

    def points(self, along_m: ArrayLike, left_m: float = 0.0) -> Floats:
        return np.array([self.spot(each, left_m).position for each in np.ravel(along_m).tolist()])

    def spot(self, along_m: float, left_m: float = 0.0) -> Spot:
        x, z = self.loop.beside(along_m, left_m)
        height_m = float(np.interp(along_m, self.along_m, self.heights_m))
        return Spot((x, height_m, z), self.loop.heading(along_m))
