"""Lines that go on through doors, and what stands in their way."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from character_data.rotations import Floats
from park_world import Door, Locale, Park
from park_world.plans.plan import STEP_M

UP = np.array([0.0, 1.0, 0.0])
_SAMPLE_M = 0.25
_MOST_SAMPLES = 400
_MOST_DOORS = 3


class _Stretch(NamedTuple):
    locale: Locale
    first: int  # the number of its first point
    matrix: Floats  # from the line's coordinates to this locale's


class Line:
    """`(n, 3)` points in one locale's coordinates, though some may lie beyond its doors.

    Its questions take `(n, ..., 3)`: points at or near each of its own, in the same coordinates.
    """

    def __init__(self, park: Park, locale: str, points: Floats) -> None:
        self.doors: list[Door] = []  # that it goes through
        self._stretches = [_Stretch(park.locales[locale], 0, np.eye(4))]
        start = 0
        while len(self.doors) < _MOST_DOORS:
            here = self._stretches[-1]
            entered = _first_door(here.locale, _carried(here.matrix, points[start:]))
            if entered is None:
                break
            door, start = entered[1], start + entered[0]
            self.doors.append(door)
            self._stretches.append(
                _Stretch(park.locales[door.to], start, door.matrix @ here.matrix)
            )

    @property
    def last_locale(self) -> Locale:
        return self._stretches[-1].locale

    def at_end(self, points: Floats) -> Floats:
        """In the coordinates of the locale in which it ends."""
        return _carried(self._stretches[-1].matrix, points)

    def clearance_m(self, points: Floats) -> Floats:
        return self._ask(points, lambda locale, there, _: locale.clearance_m(there))

    def ground_m(self, points: Floats) -> Floats:
        """The height of the highest floor that is not above each point, or minus infinity."""

        def ask(locale: Locale, there: Floats, raised_m: float) -> Floats:
            feet = there - STEP_M * UP
            heights_m = locale.ground_m(feet)
            return np.where(heights_m == feet[..., 1], -np.inf, heights_m - raised_m)

        return self._ask(points, ask)

    def ceiling_m(self, points: Floats) -> Floats:
        """The height of the lowest floor or ceiling above each point, or infinity."""
        return self._ask(
            points, lambda locale, there, raised_m: locale.ceiling_m(there - STEP_M * UP) - raised_m
        )

    def _ask(self, points: Floats, ask: Callable[[Locale, Floats, float], Floats]) -> Floats:
        if not self.doors:
            return ask(self._stretches[0].locale, points, 0.0)
        ends = [*(stretch.first for stretch in self._stretches[1:]), len(points)]
        return np.concatenate(
            [
                ask(locale, _carried(matrix, points[first:end]), float(matrix[1, 3]))
                for (locale, first, matrix), end in zip(self._stretches, ends, strict=True)
            ]
        )


def in_sight(park: Park, locale: str, eye: Floats, point: Floats, point_locale: str) -> bool:
    """Whether no wall, floor or hill hides a point. Both are in the eye's coordinates."""
    count = min(math.ceil(math.dist(eye, point) / _SAMPLE_M) + 2, _MOST_SAMPLES)
    points = np.linspace(eye, point, count)
    line = Line(park, locale, points)
    if (
        line.last_locale.name != point_locale
        or line.clearance_m(points)[1:-2].min(initial=1) < 0.08
    ):
        return False
    heights_m = points[1:, 1]
    above_ground = (line.ground_m(points)[:-1] < heights_m).all()
    return bool(above_ground and (line.ceiling_m(points)[:-1] > heights_m).all())


def _carried(matrix: Floats, points: Floats) -> Floats:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def _first_door(locale: Locale, points: Floats) -> tuple[int, Door] | None:
    """The first point that lies beyond a door, and that door."""
    reach_m = float(np.abs(points - points[0]).sum(axis=1).max())
    entries = []
    for door in locale.doors_near(points[0], reach_m):
        before = door.spot.inward(points)[:, 2] >= -1e-9
        for number in np.flatnonzero(before[:-1] & ~before[1:]).tolist():
            if door.crossing(points[number], points[number + 1]) is not None:
                entries.append((number + 1, door))
    return min(entries, key=lambda entry: entry[0], default=None)
