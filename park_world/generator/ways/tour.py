"""The round that a rider follows who does not steer."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from character_data.rotations import Floats
from park_world.curves import resampled, smoothed
from park_world.generator.ground.earthworks import Works
from park_world.generator.scheme import STEP_M, Scheme
from park_world.paths import Path

Leg = tuple[int, bool]  # the number of a path, and whether it is ridden from its first point
_U_TURN_M = 1e5  # what it is worth riding to avoid one
_SHARP_TURN_M = 60.0
_STEP_M = 4.0
_CLEAR_OF_ENDS = 3  # points


def tour(scheme: Scheme, works: Works) -> Floats:
    web, paths = works.web, works.land.paths.paths
    through = [n for n, stretch in enumerate(web.stretches) if not stretch.line.is_spur]
    circuit = [n for n in through if web.stretches[n].line.name == scheme.circuit]
    gates = [site.spot.carry(site.plan.gates[0]).xz for site in works.sites if site.is_place]
    start = scheme.start or (gates[0] if gates else tuple(web.xz[0]))

    def nearest(xz: Sequence[float], among: Sequence[int]) -> int:
        return min(among, key=lambda n: _from_m(paths[n].points, xz).min())

    looped = _without_dead_ends(paths, through) or through
    first = nearest(start, through if scheme.start else circuit or looped)
    if first in circuit:
        legs = [(number, True) for number in np.roll(circuit, -circuit.index(first)).tolist()]
    else:
        stops = {nearest(gate, looped) for gate in gates} if len(gates) > 1 else set(looped)
        legs = _round(works, through, first, stops)
    ways = [paths[number].points[:: 1 if forward else -1] for number, forward in legs]
    points = np.concatenate([way[:-1] for way in ways])
    begin = int(_from_m(ways[0][:-1], start).argmin())
    if len(set(legs)) > len({number for number, _ in legs}):
        points = _keeping_right(ways, [paths[number].half_width_m for number, _ in legs])
        # Not in the turn at a dead end, where riders would start out facing off the path.
        margin = min(_CLEAR_OF_ENDS, len(ways[0]) // 3)
        begin = min(max(begin, margin), len(ways[0]) - 2 * margin)
    points = np.roll(points, -begin, axis=0)
    closed = smoothed(np.concatenate([points, points[:1]]), 1.0, closed=True)
    return resampled(closed, _STEP_M if len(points) > 20 else STEP_M / 2)[:-1]


def _without_dead_ends(paths: Sequence[Path], numbers: list[int]) -> list[int]:
    ways = Counter(end for number in numbers for end in paths[number].ends)
    kept = [number for number in numbers if all(ways[end] > 1 for end in paths[number].ends)]
    return kept if kept == numbers else _without_dead_ends(paths, kept)


def _from_m(points: Floats, xz: Sequence[float]) -> Floats:
    return np.hypot(points[:, 0] - xz[0], points[:, 2] - xz[1])


def _round(works: Works, through: Sequence[int], first: int, stops: set[int]) -> list[Leg]:
    """On to the nearest path not yet ridden each time, and then home."""
    web, paths = works.web, works.land.paths.paths
    leaving: dict[int, list[Leg]] = {}
    for number in through:
        for forward in (True, False):
            leaving.setdefault(paths[number].ends[not forward], []).append((number, forward))

    def heading(leg: Leg, at_start: bool) -> Floats:
        part = web.slices[leg[0]]
        along: Floats = web.forward[part.start if leg[1] == at_start else part.stop - 1]
        return along if leg[1] else -along

    def way(start: Leg, goals: set[Leg], ridden: set[int]) -> list[Leg]:
        queue, seen = [(0.0, [start])], set()
        while True:
            spent_m, legs = heapq.heappop(queue)
            here = legs[-1]
            if len(legs) > 1 and here in goals:
                return legs[1:]
            if here in seen:
                continue
            seen.add(here)
            for leg in leaving[paths[here[0]].ends[here[1]]]:
                straightness = float(heading(here, False) @ heading(leg, True))
                cost_m = paths[leg[0]].length_m * (3 if leg[0] in ridden else 1)
                cost_m += (
                    _U_TURN_M if straightness < -0.9 else _SHARP_TURN_M * (1 - straightness) ** 4
                )
                heapq.heappush(queue, (spent_m + cost_m, [*legs, leg]))

    legs: list[Leg] = [(first, True)]
    while left := stops - (ridden := {number for number, _ in legs}):
        legs += way(legs[-1], {(n, forward) for n in left for forward in (True, False)}, ridden)
    return legs + way(legs[-1], {legs[0]}, ridden)[:-1]


def _keeping_right(ways: Sequence[Floats], half_widths_m: Sequence[float]) -> Floats:
    """A tour that comes back the way it went needs a lane for each direction."""
    lanes = []
    for way, half_width_m in zip(ways, half_widths_m, strict=True):
        steps = np.diff(way, axis=0)[:, ::-1] * (-1, 0, 1)
        lane = way[:-1] + steps * half_width_m / 2 / math.hypot(*steps[0])
        # Lanes would cross each other on the inside of a corner.
        short = min(math.ceil(max(half_widths_m) / 2 / STEP_M), (len(lane) - 1) // 2)
        lanes.append(lane[short : len(lane) + 1 - short])
    return np.concatenate(lanes)
