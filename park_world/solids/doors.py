"""A doorway that is joined to one in another locale."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_world.things import Spot

_BELOW_THRESHOLD_M = 0.5  # a wheel on a ramp up to the door is still in the doorway


@dataclass(frozen=True, eq=False)
class Door:
    """It is seen, and entered, only from the side that its spot faces."""

    spot: Spot  # the middle of its threshold
    width_m: float
    height_m: float
    to: str  # a locale
    exit: Spot  # the spot of the door that leads back, in that locale
    site: str  # the name of the site at its outer end

    @property
    def turn_rad(self) -> float:
        """What going through adds to a heading."""
        return self.exit.heading_rad - self.spot.heading_rad + math.pi

    def through(self, points: ArrayLike) -> Floats:
        """`(..., 3)`, in the coordinates of the locale beyond."""
        return self.exit.outward(self.spot.inward(points) * (-1, 1, -1))

    @cached_property
    def matrix(self) -> Floats:
        """`through`, for column vectors."""
        matrix = np.eye(4)
        matrix[:3, 3] = self.through(np.zeros(3))
        matrix[:3, :3] = (self.through(np.eye(3)) - matrix[:3, 3]).T
        return matrix

    @cached_property
    def corners(self) -> Floats:
        """`(4, 3)`, anticlockwise to whoever looks into it."""
        shares = np.array([(-0.5, 0, 0), (0.5, 0, 0), (0.5, 1, 0), (-0.5, 1, 0)])
        return self.spot.outward(shares * (self.width_m, self.height_m, 0))

    def crossing(self, start: ArrayLike, end: ArrayLike) -> float | None:
        """The share of a straight line at which it goes in, if it does."""
        before, after = self.spot.inward(np.array([start, end]))
        if not after[2] < 0 <= before[2] + 1e-9:
            return None
        share = max(float(before[2] / (before[2] - after[2] or 1.0)), 0.0)
        x, y, _ = before + share * (after - before)
        within = abs(x) <= self.width_m / 2 and -_BELOW_THRESHOLD_M <= y <= self.height_m
        return share if within else None
