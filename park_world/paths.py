"""The network of paths: which is nearest, and the shortest way from here to there."""

import heapq
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from character_data.rotations import Floats, normalised
from park_world.curves import Xz


@dataclass(frozen=True, eq=False)
class Path:
    """From one junction or dead end to the next. Paths that meet share their end point exactly."""

    points: Floats  # (points, 3), about 2 m apart, on the ground or on a bridge's deck
    half_width_m: float
    ends: tuple[int, int]  # the numbers of the junctions at its first and last points

    @cached_property
    def along_m(self) -> Floats:
        return distances_along_m(self.points[:, ::2])

    @property
    def length_m(self) -> float:
        return float(self.along_m[-1])


@dataclass(frozen=True, eq=False)
class PathNetwork:
    paths: tuple[Path, ...]

    @cached_property
    def junctions(self) -> dict[int, list[tuple[Path, Floats]]]:
        """The paths that leave each junction, with their points in order from it."""
        leaving: dict[int, list[tuple[Path, Floats]]] = {}
        for path in self.paths:
            leaving.setdefault(path.ends[0], []).append((path, path.points))
            leaving.setdefault(path.ends[1], []).append((path, path.points[::-1]))
        return leaving

    @cached_property
    def _every_point(self) -> tuple[Floats, Floats]:
        """`(3, points)`, and where in them each path begins."""
        counts = [len(path.points) for path in self.paths]
        return np.concatenate([p.points for p in self.paths]).T.copy(), np.cumsum([0, *counts[:-1]])

    def nearest(self, xz: Xz, height_m: float | None = None) -> tuple[Path, int]:
        """A path, and the number of its point. A height tells a bridge from the path below."""
        (x, y, z), firsts = self._every_point
        squares = (x - xz[0]) ** 2 + (z - xz[1]) ** 2
        best = int((squares if height_m is None else squares + (y - height_m) ** 2).argmin())
        number = int(np.searchsorted(firsts, best, side="right")) - 1
        return self.paths[number], best - int(firsts[number])

    def route(self, start: Xz, end: Xz) -> Floats | None:
        """`(points, 3)`: the shortest way between the points of paths nearest to these."""
        (first, begin), (last, finish) = self.nearest(start), self.nearest(end)
        if first is last:
            return _between(first, begin, finish)
        # A length so far, a number that settles ties, a junction (None at the end), and the way.
        queue: list[tuple[float, int, int | None, tuple[Floats, ...]]] = []
        for tie, (junction, point) in enumerate(_ends(first)):
            length_m = abs(first.along_m[point] - first.along_m[begin])
            heapq.heappush(queue, (length_m, tie, junction, (_between(first, begin, point),)))
        reached, tie = set(), 2
        while queue:
            length_m, _, here, way = heapq.heappop(queue)
            if here is None:
                return np.concatenate([way[0], *(stretch[1:] for stretch in way[1:])])
            if here in reached:
                continue
            reached.add(here)
            onward: list[tuple[float, int | None, Floats]] = [
                (path.length_m, sum(path.ends) - here, points)
                for path, points in self.junctions[here]
            ]
            onward += [
                (
                    abs(last.along_m[point] - last.along_m[finish]),
                    None,
                    _between(last, point, finish),
                )
                for junction, point in _ends(last)
                if junction == here
            ]
            for further_m, there, points in onward:
                tie += 1
                heapq.heappush(queue, (length_m + further_m, tie, there, (*way, points)))
        return None


def _ends(path: Path) -> tuple[tuple[int, int], ...]:
    return (path.ends[0], 0), (path.ends[1], len(path.points) - 1)


def _between(path: Path, begin: int, finish: int) -> Floats:
    step = int(math.copysign(1, finish - begin))
    return path.points[np.arange(begin, finish + step, step)]


def distances_along_m(points: Floats) -> Floats:
    """From the first of `(points, n)` to each, by way of those before it."""
    return np.concatenate([[0.0], np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()])


def edges(middle: Floats, half_width_m: float) -> tuple[Floats, Floats]:
    """To the left and to the right of someone who follows `(points, 3)`."""
    left = normalised(np.gradient(middle, axis=0)[:, ::-1] * (1, 0, -1)) * half_width_m
    return middle + left, middle - left
