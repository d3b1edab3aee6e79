"""Finds the line that a surveyor would: round hills and bays, and clear of what is there."""

import heapq
import math
from collections.abc import Iterable, Sequence

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import directions, eased, resampled, smoothed
from park_world.fields import Grid, blurred, distances, noise, patches, resized, square
from park_world.generator.scheme import BEND_M, STEP_M, Line, outside_m
from park_world.sites import Site

_MOVES = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if math.gcd(a, b) == 1]
_CELLS = 128
_EASY_GRADE = 0.055  # a metre this steep costs as much as two on the level
_WATER_COST = 11.0
_SHORE_COST = 2.5
_CROWDING_COST = 10.0
_CLEARING_COST = 200.0
_SWAY_M, _SWAY_LENGTH_M = 8.0, 135.0
_BERTH_M = 8.0  # from a clearing to the middle of a path that only passes it


class Router:
    def __init__(self, natural: Grid, sites: Iterable[Site], rng: np.random.Generator) -> None:
        cells = min(_CELLS, round(natural.side_m / 5))
        self._sites, self._side_m, self._rng = list(sites), natural.side_m, rng
        self.ground = square(blurred(resized(natural.values, cells), 0.7), natural.side_m)
        cell_m, (x, z) = self.ground.cell_m, self.ground.nodes()
        self._xz = np.stack([x, z], axis=-1)
        wet = natural.at(x, z) < 0
        inland_m = distances(wet, 12) * cell_m
        # Patches of dear ground make it wind, and it likes a view of water.
        cost = 1.0 + 3.2 * ramp(noise(rng, x, z, 52), -0.3, 0.5) * ramp(inland_m, 30, 70)
        cost += 1.2 * ramp(inland_m, 30, 70) + _WATER_COST * wet
        cost += _SHORE_COST * ramp(inland_m, 22, 10)
        slopes = np.hypot(*np.gradient(self.ground.values, cell_m))
        cost += (slopes / 0.25) ** 2
        self._freedom = square(ramp(slopes, 0.35, 0.1) * ramp(inland_m, 12, 30), self._side_m)
        cost += 20 * ramp(np.maximum(np.abs(x), np.abs(z)) / self._side_m, 0.44, 0.49)
        for site in self._sites:
            cost += _CLEARING_COST * (outside_m(site, self._xz) < _BERTH_M)
        self.cost = square(cost, self._side_m)
        self._taken = np.zeros(cost.shape, dtype=bool)

    def avoid(self, points: Floats) -> None:
        """Later lines keep their distance from this one, and so meet it squarely."""
        self._taken.flat[self._nodes(points)] = True

    def route(self, start: Floats, ends: Floats) -> Floats:
        """Corners of the cheapest way to whichever of `(points, 2)` is cheapest to reach."""
        count, cell_m = len(self._taken), self.ground.cell_m
        crowding = ramp(distances(self._taken, 12) * cell_m, min(75, self._side_m / 10), 5)
        cost = np.pad(self.cost.values + _CROWDING_COST * crowding, 2, constant_values=np.inf)
        costs, heights = cost.ravel().tolist(), np.pad(self.ground.values, 2).ravel().tolist()
        goals = np.zeros_like(self._taken)
        goals.flat[self._nodes(ends)] = True
        left = np.pad(2.5 * cell_m * distances(goals, count), 2, constant_values=1).ravel().tolist()
        moves = [(a * (count + 4) + b, math.hypot(a, b) * cell_m) for a, b in _MOVES]
        row, column = divmod(int(self._nodes(start[None])[0]), count)
        here = (row + 2) * (count + 4) + column + 2
        best, before, queue = {here: 0.0}, {here: here}, [(0.0, 0.0, here)]
        while True:
            _, spent, here = heapq.heappop(queue)
            if not left[here]:
                break
            if spent > best[here]:
                continue
            for step, run_m in moves:
                there = here + step
                steepness = (heights[there] - heights[here]) / (run_m * _EASY_GRADE)
                total = spent + run_m * ((costs[here] + costs[there]) / 2 + steepness**2)
                if total < best.get(there, math.inf):
                    best[there], before[there] = total, here
                    heapq.heappush(queue, (total + left[there], total, there))
        way = [here]
        while before[way[-1]] != way[-1]:
            way.append(before[way[-1]])
        rows, columns = np.divmod(way[::-1], count + 4)
        corners = self._xz[rows - 2, columns - 2]
        end = ends[np.linalg.norm(ends - corners[-1], axis=1).argmin()]
        return np.concatenate([[start], corners[1:-1], [end]])

    def line(self, name: str, pieces: Sequence[Floats], closed: bool = False) -> Line:
        """Corners made into a flowing line, which is then avoided."""
        points = resampled(np.concatenate(pieces), STEP_M)
        spread = min(1.05 * self.ground.cell_m / STEP_M, len(points) / 8)
        points = resampled(smoothed(points, spread, closed), STEP_M)
        points = self._winding(points)
        # A small ring would shrink away if it were eased as far as a large one.
        radius_m = min(1.3 * BEND_M, len(points) * STEP_M / 12 if closed else math.inf)
        points = self._clear(eased(points, radius_m, closed), closed)
        self.avoid(points)
        return Line(name, points)

    def _winding(self, points: Floats) -> Floats:
        """Where the ground is easy and the line is straight, it sways, so that views change."""
        forward, along_m = directions(points), _from_ends_m(points)
        bending = np.linalg.norm(np.gradient(forward, axis=0), axis=1) / STEP_M
        freedom = ramp(bending, 1 / 70, 1 / 200) * ramp(self._freedom.at(*points.T), 0.3, 0.9)
        phases = self._rng.uniform(0, math.tau) + np.cumsum(
            (1 + 0.3 * patches(self._rng, points, 150)) * math.tau * STEP_M / _SWAY_LENGTH_M
        )
        sway_m = smoothed(freedom[:, None], 10.0)[:, 0] * ramp(along_m, 10, 70) * np.sin(phases)
        return resampled(points + _SWAY_M * sway_m[:, None] * forward[:, ::-1] * (1, -1), STEP_M)

    def _clear(self, points: Floats, closed: bool) -> Floats:
        """Smoothing cuts corners, so push the line back out of the clearings."""
        ends_m = np.full(len(points), np.inf) if closed else _from_ends_m(points)
        for _ in range(40):
            push = np.zeros_like(points)
            for site in self._sites:
                depth_m = np.minimum(_BERTH_M, ends_m / 2 - 1) - outside_m(site, points)
                away = points - site.spot.xz
                away /= np.linalg.norm(away, axis=1, keepdims=True) + 1e-9
                push += np.clip(depth_m, 0, 3)[:, None] * away
            if np.abs(push).max() < 0.5:
                break
            points = smoothed(points + 1.5 * smoothed(push, 4.0, closed), 1.0, closed)
        limit_m = self._side_m / 2 - 8
        return resampled(np.clip(points, -limit_m, limit_m), STEP_M)

    def _nodes(self, points: Floats) -> np.typing.NDArray[np.intp]:
        count = len(self._taken)
        steps = np.rint((points - self.ground.corner) / self.ground.cell_m).astype(np.intp)
        return np.asarray(np.clip(steps, 0, count - 1) @ (1, count))


def _from_ends_m(points: Floats) -> Floats:
    along_m = np.arange(len(points)) * STEP_M
    return np.asarray(np.minimum(along_m, along_m[::-1]))
