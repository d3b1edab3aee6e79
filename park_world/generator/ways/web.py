"""Cuts lines into stretches from one junction to the next, wherever they touch or cross."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.brief import BriefError
from park_world.curves import directions, resampled
from park_world.generator.scheme import STEP_M, Line, Overpass

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
OVERPASS_REACH_M = 18.0  # half the length of its bridge
_SAME_JUNCTION = 3  # points along a line


@dataclass(frozen=True, eq=False)
class Stretch:
    line: Line
    points: Floats
    ends: tuple[int, int]


class Web:
    """Every stretch's points in one array, in which a junction appears once for each."""

    def __init__(self, stretches: Sequence[Stretch]) -> None:
        self.stretches = tuple(stretches)
        counts = [len(stretch.points) for stretch in stretches]
        self.slices = [slice(*ends) for ends in pairwise(np.cumsum([0, *counts]).tolist())]
        self.owner: Indices = np.repeat(np.arange(len(counts)), counts)
        self.xz = np.concatenate([stretch.points for stretch in stretches])
        self.forward = np.concatenate([directions(stretch.points) for stretch in stretches])
        self.half_width_m = np.repeat([each.line.half_width_m for each in stretches], counts)
        self.on_spur: Mask = np.repeat([each.line.is_spur for each in stretches], counts)
        self.meeting: dict[int, list[int]] = defaultdict(list)  # the points at each junction
        for stretch, part in zip(stretches, self.slices, strict=True):
            self.meeting[stretch.ends[0]].append(part.start)
            self.meeting[stretch.ends[1]].append(part.stop - 1)

    @cached_property
    def forks(self) -> Floats:
        """`(forks, 2)`: the junctions where a rider has a choice of paths."""
        at = [points[0] for points in self.meeting.values() if (~self.on_spur[points]).sum() > 2]
        return self.xz[at].reshape(-1, 2)

    def on_line(self, name: str) -> Mask:
        return np.array([stretch.line.name == name for stretch in self.stretches])[self.owner]

    def from_m(self, points: Floats) -> Floats:
        """From each point of the web to the nearest of a few others."""
        away_m = np.full(len(self.xz), np.inf)
        for x, z in points:
            away_m = np.minimum(away_m, np.hypot(self.xz[:, 0] - x, self.xz[:, 1] - z))
        return away_m


def pairs_within(xz: Floats, reach_m: float) -> tuple[Indices, Indices, Floats]:
    """The lesser and greater numbers of all points so close together, and their distances."""
    keys = np.floor(xz / reach_m).astype(np.intp) @ (1, 1 << 20)
    order = np.argsort(keys, kind="stable")
    found = []
    for across, along in product((-1, 0, 1), repeat=2):
        wanted = keys + across + (along << 20)
        first, last = (np.searchsorted(keys[order], wanted, side) for side in ("left", "right"))
        one = np.repeat(np.arange(len(xz)), last - first)
        other = order[np.arange(len(one)) + np.repeat(last - (last - first).cumsum(), last - first)]
        found.append(np.stack([one, other])[:, one < other])
    one, other = np.concatenate(found, axis=1)
    apart_m = np.linalg.norm(xz[one] - xz[other], axis=1)
    near = apart_m < reach_m
    return one[near], other[near], apart_m[near]


def weave(lines: Sequence[Line], overpasses: Sequence[Overpass] = ()) -> Web:
    firsts = np.cumsum([0, *(len(line.points) for line in lines)]).tolist()
    xz = np.concatenate([line.points for line in lines])
    ends = {*firsts[:-1], *(first - 1 for first in firsts[1:])}
    joined = {end: end for end in ends}

    def root(point: int) -> int:
        while joined.setdefault(point, point) != point:
            point = joined[point]
        return point

    def join(one: int, other: int) -> None:
        # An end moves to meet a line that runs through, and a later line to meet an earlier.
        stays, moves = sorted((root(one), root(other)), key=lambda point: (point in ends, point))
        joined[moves] = stays

    for one, other in _contacts(lines, xz, ends, overpasses):
        join(one, other)
    stretches = []
    for first, stop in pairwise(firsts):
        cuts = sorted(point for point in joined if first <= point < stop)
        for one, other in pairwise(cuts):
            if other - one <= _SAME_JUNCTION and not {one, other} <= ends:
                join(one, other)
    for line, (first, stop) in zip(lines, pairwise(firsts), strict=True):
        for one, other in pairwise(sorted(point for point in joined if first <= point < stop)):
            if root(one) != root(other) or other - one > 4 * _SAME_JUNCTION:
                points = _pinned(xz[one : other + 1], xz[root(one)], xz[root(other)])
                stretches.append(Stretch(line, points, (root(one), root(other))))
    _check_connected(stretches)
    return Web(stretches)


def _contacts(
    lines: Sequence[Line], xz: Floats, ends: set[int], overpasses: Sequence[Overpass]
) -> Iterator[tuple[int, int]]:
    """A pair of points for each place where two lines overlap: an end, or else the closest."""
    owner = np.repeat(np.arange(len(lines)), [len(line.points) for line in lines])
    half_width_m = np.array([line.half_width_m for line in lines])[owner]
    one, other, apart_m = pairs_within(xz, 2 * half_width_m.max() + STEP_M)
    reach_m = np.hypot(half_width_m[one] + half_width_m[other], STEP_M / 2)
    touching = apart_m < reach_m
    touching &= (owner[one] != owner[other]) | ((other - one) * STEP_M > 3 * reach_m)
    for overpass in overpasses:
        touching &= np.linalg.norm(xz[one] - overpass.xz, axis=1) > OVERPASS_REACH_M
    gaps_m = {
        (a, b): gap_m
        for a, b, gap_m in zip(*(v[touching].tolist() for v in (one, other, apart_m)), strict=True)
    }
    while gaps_m:
        patch = dict([gaps_m.popitem()])
        queue = list(patch)
        for a, b in queue:
            for pair in product((a - 1, a, a + 1), (b - 1, b, b + 1)):
                if pair in gaps_m and (owner[pair[0]], owner[pair[1]]) == (owner[a], owner[b]):
                    patch[pair] = gaps_m.pop(pair)
                    queue.append(pair)
        tips = sorted(ends.intersection(point for pair in patch for point in pair))
        for pairs in [[pair for pair in patch if tip in pair] for tip in tips] or [list(patch)]:
            yield min(pairs, key=patch.__getitem__)


def _pinned(points: Floats, start: Floats, end: Floats) -> Floats:
    """With its ends drawn gently to these."""
    steps = np.arange(len(points))[:, None]
    pull = ramp(steps, min(len(points) - 1, 8), 0)
    points = resampled(
        points + pull * (start - points[0]) + pull[::-1] * (end - points[-1]), STEP_M
    )
    points[0], points[-1] = start, end
    return points


def _check_connected(stretches: Sequence[Stretch]) -> None:
    reached, left = set(stretches[0].ends), list(stretches)
    while joining := [stretch for stretch in left if reached.intersection(stretch.ends)]:
        reached.update(end for stretch in joining for end in stretch.ends)
        left = [stretch for stretch in left if stretch not in joining]
    if left:
        raise BriefError(
            f'path "{left[0].line.name}" is not connected to path "{stretches[0].line.name}". '
            "Paths join where they touch or cross."
        )
