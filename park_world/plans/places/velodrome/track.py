"""A banked cycle track, generated from its length, its design speed and the width of its infield.

Its middle is the origin and its home straight is at +Z. Riders go anticlockwise. A distance is
measured along the black line from the finish, and wraps round.
"""

import math
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_world.plans.kit import strip
from park_world.plans.plan import Floor
from park_world.rolling import GRAVITY_M_S2
from park_world.things import Spot, Surface, as_xyz

STRAIGHT_BANKING_RAD = math.radians(13)
STEEPEST_BANKING_RAD = math.radians(50)
SHORTEST_STRAIGHT_M = 5.0
NARROWEST_M = 4.0
# Up the surface from the track's inner edge, as the rules of racing have them.
MEASURING_LINE_M = 0.20
SPRINTERS_LINE_M = 0.85
LINE_WIDTH_M = 0.05
FINISH_BAND_M = 0.72
_EASING = 0.8  # the length over which a bend tightens, in radii
_SAMPLES = 4096


def _tightness(into_bend: Floats) -> Floats:
    """From 0 on a straight to 1 in the middle of a bend, at distances in radii."""
    from_end = np.minimum(into_bend, math.pi + _EASING - into_bend)
    return 0.5 - 0.5 * np.cos(math.pi * np.clip(from_end / _EASING, 0, 1))


def _course(along: Floats, curvatures: Floats) -> Floats:
    """`(3, points)`: x, z and heading of a line that sets out along +X and bears left."""

    def summed(rates: Floats) -> Floats:
        return np.concatenate([[0.0], np.cumsum((rates[1:] + rates[:-1]) / 2 * np.diff(along))])

    headings_rad = math.pi / 2 + summed(curvatures)
    return np.array([summed(np.sin(headings_rad)), summed(np.cos(headings_rad)), headings_rad])


@dataclass(frozen=True)
class Track:
    length_m: float = 200.0
    design_speed_m_s: float = 12.5  # at which a bicycle stands square to the boards of a bend
    infield_width_m: float = 38.0  # between the inner edges of the straights
    width_m: float = 6.0  # up the surface

    def __post_init__(self) -> None:
        for each in fields(self):
            if not 0 < (value := getattr(self, each.name)) < math.inf:
                raise ValueError(f"a track's {each.name} is a number above zero, not {value}")
        if self.width_m < NARROWEST_M:
            raise ValueError(f"a track's width_m is at least {NARROWEST_M}, not {self.width_m}")
        if self.straight_m < SHORTEST_STRAIGHT_M:
            raise ValueError(
                f"infield_width_m of {self.infield_width_m:g} leaves no room for straights: it "
                f"needs a length_m of {math.ceil(2 * (self.bend_m + SHORTEST_STRAIGHT_M))} or more"
            )
        if self.bend_banking_rad > STEEPEST_BANKING_RAD:
            most_m_s = math.sqrt(GRAVITY_M_S2 * self.radius_m * math.tan(STEEPEST_BANKING_RAD))
            raise ValueError(
                f"design_speed_m_s of {self.design_speed_m_s:g} would bank the bends at "
                f"{math.degrees(self.bend_banking_rad):.0f} degrees: keep it under "
                f"{most_m_s:.1f}, or raise infield_width_m"
            )

    @cached_property
    def radius_m(self) -> float:
        """Of the black line, in the middle of a bend."""
        along = np.linspace(0, math.pi + _EASING, _SAMPLES)
        radii_across = -float(_course(along, _tightness(along))[1, -1])
        inset_m = MEASURING_LINE_M * math.cos(STRAIGHT_BANKING_RAD)
        return (self.infield_width_m + 2 * inset_m) / radii_across

    @property
    def bend_m(self) -> float:
        return (math.pi + _EASING) * self.radius_m

    @property
    def straight_m(self) -> float:
        return self.length_m / 2 - self.bend_m

    @property
    def bend_banking_rad(self) -> float:
        return math.atan(self.design_speed_m_s**2 / (GRAVITY_M_S2 * self.radius_m))

    @property
    def blue_band_m(self) -> float:
        """It lies level, inside the inner edge."""
        return 0.12 * self.width_m

    @property
    def stayers_line_m(self) -> float:
        return max(self.width_m / 3, 2.45)

    @property
    def pursuit_lines_m(self) -> tuple[float, float]:
        """The distances of the middles of the back straight and the home straight."""
        home_m = self.length_m - 0.4 * self.straight_m
        return home_m - self.length_m / 2, home_m

    def banking_rad(self, distance_m: ArrayLike) -> Floats:
        least_rad = min(STRAIGHT_BANKING_RAD, self.bend_banking_rad)
        return least_rad + (self.bend_banking_rad - least_rad) * self._bending(distance_m)

    def heading_rad(self, distance_m: ArrayLike) -> Floats:
        return self._along(distance_m)[2]

    def point(self, distance_m: ArrayLike, up_m: ArrayLike = MEASURING_LINE_M) -> Floats:
        """`(..., 3)`, that far up the surface from the inner edge. Below zero is the infield."""
        x, z, heading_rad = self._along(distance_m)
        banking_rad, on_boards_m = self.banking_rad(distance_m), np.maximum(up_m, 0.0)
        out_m = (on_boards_m - MEASURING_LINE_M) * np.cos(banking_rad) + np.minimum(up_m, 0.0)
        x, z = x - out_m * np.cos(heading_rad), z + out_m * np.sin(heading_rad)
        return np.stack([x, on_boards_m * np.sin(banking_rad), z], axis=-1)

    def outward(self, distance_m: ArrayLike) -> Floats:
        """`(..., 3)`: level, and away from the infield."""
        heading_rad = self.heading_rad(distance_m)
        return np.stack([-np.cos(heading_rad), 0 * heading_rad, np.sin(heading_rad)], axis=-1)

    def spot(self, distance_m: float, up_m: float = MEASURING_LINE_M) -> Spot:
        return Spot(as_xyz(self.point(distance_m, up_m)), float(self.heading_rad(distance_m)))

    def stations_m(self, count: int = 160) -> Floats:
        """Evenly spaced, from the finish round to it again."""
        return np.linspace(0, self.length_m, count + 1)

    def lanes(self) -> Floats:
        """`(lines, points, 3)`, clockwise, from the inner edge up: the boards twist."""
        return self.point(self.stations_m()[::-1], np.linspace(0, self.width_m, 5)[:, None])

    def boards(self) -> Floor:
        lanes = [strip(*pair).triangles for pair in pairwise(self.lanes())]
        return Floor(np.concatenate(lanes), Surface.BOARDS)

    def _bending(self, distance_m: ArrayLike) -> Floats:
        into_bend_m = (np.asarray(distance_m) - 0.1 * self.straight_m) % (self.length_m / 2)
        return _tightness(into_bend_m / self.radius_m)

    @cached_property
    def _line(self) -> Floats:
        along_m = np.linspace(0, self.length_m, _SAMPLES + 1)
        line = _course(along_m, self._bending(along_m) / self.radius_m)
        line[:2] -= line[:2, :-1].mean(axis=1, keepdims=True)
        return line

    def _along(self, distance_m: ArrayLike) -> list[Floats]:
        sample = np.mod(distance_m, self.length_m) / self.length_m * _SAMPLES
        return [np.asarray(np.interp(sample, np.arange(_SAMPLES + 1), row)) for row in self._line]
