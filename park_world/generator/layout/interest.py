"""Rides every path both ways, and notes where nothing new comes into view for too long."""

import math
from collections.abc import Iterator

import numpy as np

from character_data.rotations import Floats
from park_world.curves import Xz
from park_world.generator.ground.earthworks import Works
from park_world.generator.scheme import STEP_M
from park_world.generator.ways.web import Indices

IN_VIEW_M = 70.0  # further off, a sight is too small to count
_HALF_VIEW_RAD = math.radians(45)
_EYE_M, _SIGHT_M = 2.0, 3.0  # above the ground
Leg = tuple[int, int]  # the number of a stretch, and 1 or -1 for the way it is ridden


class Interest:
    def __init__(self, works: Works, dull_m: float) -> None:
        self._dull_m = dull_m
        web = self._web = works.web
        self._ground, self._eyes_m = works.land.heights, works.profile.heights_m + _EYE_M
        self._points: dict[Leg, Indices] = {
            (number, step): np.arange(part.start, part.stop)[::step]
            for number, part in enumerate(web.slices)
            for step in (1, -1)
        }
        self._leaving: dict[int, list[Leg]] = {}
        # A ride may begin at a gate, and is not led into one.
        for leg in (leg for leg in self._points if not web.stretches[leg[0]].line.is_spur):
            self._leaving.setdefault(web.stretches[leg[0]].ends[leg[1] < 0], []).append(leg)
        # How far along each leg each sight is first seen.
        self._firsts: dict[Leg, dict[Xz, int]] = {leg: {} for leg in self._points}

    def add(self, xz: Xz, height_m: float) -> None:
        web, offsets = self._web, xz - self._web.xz
        up_m = height_m + _SIGHT_M - self._eyes_m
        away_m = np.hypot(np.linalg.norm(offsets, axis=1), up_m)
        near = (away_m < IN_VIEW_M).nonzero()[0]
        eyes = np.insert(web.xz[near], 1, self._eyes_m[near], axis=1)
        rays: Floats = np.linspace(eyes, (xz[0], height_m + _SIGHT_M, xz[1]), 20)
        near = near[(rays[..., 1] > self._ground.at(rays[..., 0], rays[..., 2])).all(axis=0)]
        bearing = (offsets[near] * web.forward[near]).sum(axis=1) / (away_m[near] + 1e-9)
        for step in (1, -1):
            for point in near[step * bearing > math.cos(_HALF_VIEW_RAD)][::step].tolist():
                leg = int(web.owner[point]), step
                self._firsts[leg].setdefault(xz, abs(point - int(self._points[leg][0])))

    def remove(self, xz: Xz) -> None:
        for firsts in self._firsts.values():
            firsts.pop(xz, None)

    def dull_rides(self) -> Iterator[Indices]:
        """The points of each, from where something was last new to where the next thing is."""
        for leg in self._points:
            yield from self._ride(leg, set(), np.zeros(0, dtype=np.intp), ())

    def _ride(
        self, leg: Leg, seen: set[Xz], since: Indices, ridden: tuple[int, ...]
    ) -> Iterator[Indices]:
        points, firsts, last = self._points[leg], self._firsts[leg], 0
        for first in sorted(first for sight, first in firsts.items() if sight not in seen):
            if (len(since) + first - last) * STEP_M > self._dull_m:
                yield np.append(since, points[last:first])
            if ridden:
                return
            last = first
        since, ridden = np.append(since, points[last:-1]), (*ridden, leg[0])
        if len(since) * STEP_M > self._dull_m:
            yield since
            return
        for onward in self._leaving.get(self._web.stretches[leg[0]].ends[leg[1] > 0], ()):
            if onward[0] not in ridden:
                yield from self._ride(onward, seen | firsts.keys(), since, ridden)
