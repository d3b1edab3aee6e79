"""How high each path and clearing lies: as near to the ground as the steepest grade allows.

Points and clearings are the nodes of a graph, whose edges say by how much two heights may differ.
The mean of the lowest surface above the ground and the highest below it keeps to every edge.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from park_world.generator.scheme import STEP_M, Scheme, apart_m, outside_m, placed, spread_over
from park_world.generator.ways.web import OVERPASS_REACH_M, Indices, Mask, Web, pairs_within

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import smoothed
from park_world.fields import Grid

GRADE = 0.07  # which leaves room for the inside of a bend
_FORK_GRADE, _SPUR_GRADE = 0.02, 0.04  # of a path where another leaves it
_BANK = 0.45  # between things that stand close together at different heights
_DRY_M = 0.7  # the lowest path or clearing
_DECK_M = 1.5  # the lowest bridge
_HEADROOM_M = 4.9  # from one path up to the deck of another
_ARCH = 0.014  # a bridge's rise over its length
Edges = tuple[Indices, Indices, Floats]


@dataclass(frozen=True, eq=False)
class Profile:
    heights_m: Floats  # of each point of the web
    spanned: Mask  # whether it is on a bridge
    levels_m: Floats  # of each site


def shoulder_m(ground: Grid) -> float:
    """How far beyond something level the ground's nodes must be level too."""
    return 1.42 * ground.cell_m


def runs(web: Web, marked: Mask) -> Iterator[slice]:
    """Of marked points that follow one another in a stretch."""
    for part in web.slices:
        changes = np.diff(np.pad(marked[part], 1).astype(int)).nonzero()[0] + part.start
        yield from (slice(first, stop) for first, stop in changes.reshape(-1, 2).tolist())


def profile(scheme: Scheme, web: Web, easing: Floats) -> Profile:
    """`easing` is the share of the usual grade that each point may have."""
    count, natural = len(web.xz), scheme.natural
    beyond_m = np.reshape([outside_m(site, web.xz) for site in scheme.sites], (-1, count))
    from_site_m = beyond_m.min(axis=0, initial=1e3)
    grades = easing * _grades(web, from_site_m)
    along, (beside, crowded) = _along(web, grades), _beside(scheme, web, grades)
    graph = _Graph(count + len(beyond_m), along, beside, *_to_sites(scheme, web, beyond_m))

    ground_m = natural.at(*web.xz.T)
    wanted_m = np.concatenate([smoothed(ground_m[part, None], 5.0)[:, 0] for part in web.slices])
    wanted_m = np.concatenate([np.where(web.on_spur, np.nan, wanted_m), _site_grounds_m(scheme)])
    least_m, most_m = np.full(len(wanted_m), _DRY_M), np.full(len(wanted_m), np.inf)
    for number, site in enumerate(scheme.sites, count):
        if site.name in scheme.levels_m:
            least_m[number] = most_m[number] = scheme.levels_m[site.name]
    free = ~crowded & (from_site_m > shoulder_m(natural)) & ~web.on_spur
    free[[point for points in web.meeting.values() for point in points]] = False
    spanned = _grown(web, ground_m < 0.1, np.ones(count, dtype=bool), 3) & free
    least_m[:count][spanned] = _DECK_M
    for overpass in scheme.overpasses:
        away_m, upper = web.from_m(np.array([overpass.xz])), web.on_line(overpass.upper)
        spanned |= upper & (away_m < OVERPASS_REACH_M)
        least_m[:count][upper & (away_m < 5)] = overpass.deck_m
        most_m[:count][~upper & (away_m < 5)] = overpass.deck_m - _HEADROOM_M
    least_m, most_m = graph.above(least_m), -graph.above(-most_m)

    def settled(heights_m: Floats) -> Floats:
        between_m = (graph.above(heights_m) - graph.above(-heights_m)) / 2
        return np.maximum(np.minimum(between_m, most_m), least_m)

    heights_m = settled(np.maximum(wanted_m, _DRY_M))
    spanned = _grown(web, spanned, free & (heights_m[:count] - ground_m > 1.4), 6)
    for run in list(runs(web, spanned)):
        spanned[run] = run.stop - run.start > 4
    for _ in range(3):
        for run in runs(web, spanned):
            share = np.linspace(0, 1, run.stop - run.start)
            rise_m = min(_ARCH * len(share) * STEP_M, 2.0) * 4 * share * (1 - share)
            heights_m[run] = np.interp(share, (0, 1), heights_m[[run.start, run.stop - 1]]) + rise_m
        heights_m = settled(_rounded(heights_m, along))
    return Profile(heights_m[:count], spanned, heights_m[count:])


def _site_grounds_m(scheme: Scheme) -> Floats:
    """A small site has no wish of its own, and takes the height of its path."""
    return np.array(
        [
            np.median(scheme.natural.at(*placed(site, spread_over(site.plan)).T))
            if site.plan.setting == "shore" or (site.is_place and not site.plan.shared)
            else np.nan
            for site in scheme.sites
        ]
    )


def _grades(web: Web, from_site_m: Floats) -> Floats:
    joins = web.xz[[points[0] for points in web.meeting.values() if len(points) > 2]]
    grades = np.minimum(
        _FORK_GRADE + (GRADE - _FORK_GRADE) * ramp(web.from_m(web.forks), 4, 14),
        _SPUR_GRADE + (GRADE - _SPUR_GRADE) * ramp(web.from_m(joins), 3, 9),
    )
    return np.minimum(grades, GRADE * (0.2 + 0.8 * ramp(from_site_m, 2, 9)))


def _along(web: Web, grades: Floats) -> Edges:
    one = (web.owner[:-1] == web.owner[1:]).nonzero()[0]
    rises_m = np.linalg.norm(web.xz[one + 1] - web.xz[one], axis=1) * grades[one]
    same = np.array([pair for at in web.meeting.values() for pair in combinations(at, 2)], np.intp)
    same = same.reshape(-1, 2)
    return (
        np.append(one, same[:, 0]),
        np.append(one + 1, same[:, 1]),
        np.pad(rises_m, (0, len(same))),
    )


def _beside(scheme: Scheme, web: Web, grades: Floats) -> tuple[Edges, Mask]:
    """Paths that share ground lie level with each other, and no bridge's rails may part them."""
    widest_m = 2 * (web.half_width_m.max() + shoulder_m(scheme.natural))
    one, other, gaps_m = pairs_within(web.xz, widest_m + 6)
    kept = (web.owner[one] != web.owner[other]) | ((other - one) * STEP_M > 1.5 * gaps_m + STEP_M)
    for overpass in scheme.overpasses:
        kept &= web.from_m(np.array([overpass.xz]))[one] > OVERPASS_REACH_M + 6
    one, other, gaps_m = one[kept], other[kept], gaps_m[kept]
    offsets = web.xz[other] - web.xz[one]
    along_m = np.max([np.abs((offsets * web.forward[at]).sum(axis=1)) for at in (one, other)], 0)
    edges_m = gaps_m - web.half_width_m[one] - web.half_width_m[other]
    rises_m = np.maximum(grades[one], grades[other]) * along_m + 0.01 * gaps_m
    rises_m += _BANK * np.maximum(edges_m - 2 * shoulder_m(scheme.natural), 0)
    crowded = np.zeros(len(web.xz), dtype=bool)
    crowded[one[edges_m < 1]] = crowded[other[edges_m < 1]] = True
    return (one, other, rises_m), crowded


def _to_sites(scheme: Scheme, web: Web, beyond_m: Floats) -> Iterator[Edges]:
    count, margin_m = len(web.xz), shoulder_m(scheme.natural)
    sites, points = (beyond_m < 20).nonzero()
    spare_m = beyond_m[sites, points] - margin_m - web.half_width_m[points] * ~web.on_spur[points]
    yield sites + count, points, _BANK * np.maximum(spare_m, 0)
    for (one, first), (other, second) in combinations(enumerate(scheme.sites, count), 2):
        if (gap_m := apart_m(first, second)) < 20:
            rise_m = _BANK * max(gap_m - 2 * margin_m - 1, 0)
            yield np.array([one]), np.array([other]), np.array([rise_m])


def _grown(web: Web, marked: Mask, allowed: Mask, steps: int) -> Mask:
    follows = web.owner[:-1] == web.owner[1:]
    for _ in range(steps):
        next_to = np.pad(marked[:-1] & follows, (1, 0)) | np.pad(marked[1:] & follows, (0, 1))
        marked = marked | (next_to & allowed)
    return marked


def _rounded(heights_m: Floats, along: Edges) -> Floats:
    """Crests and dips, by evening each point out with its neighbours."""
    one, other = np.append(along[0], along[1]), np.append(along[1], along[0])
    shares = 1 + np.bincount(one, minlength=len(heights_m))
    for _ in range(16):
        heights_m = (heights_m + np.bincount(one, heights_m[other], len(heights_m))) / shares
    return heights_m


class _Graph:
    def __init__(self, count: int, *edges: Edges) -> None:
        self._neighbours: list[list[tuple[int, float]]] = [[] for _ in range(count)]
        for group in edges:
            for one, other, rise_m in zip(*(column.tolist() for column in group), strict=True):
                self._neighbours[one].append((other, rise_m))
                self._neighbours[other].append((one, rise_m))

    def above(self, heights_m: Floats) -> Floats:
        """The lowest heights that keep to every edge and are not below these. NaN is no wish."""
        best = np.where(np.isnan(heights_m), -np.inf, heights_m).tolist()
        queue = sorted((-height_m, n) for n, height_m in enumerate(best) if height_m > -np.inf)
        while queue:
            depth_m, here = heapq.heappop(queue)
            if -depth_m < best[here]:
                continue
            for there, rise_m in self._neighbours[here]:
                if -depth_m - rise_m > best[there]:
                    best[there] = -depth_m - rise_m
                    heapq.heappush(queue, (depth_m + rise_m, there))
        return np.array(best)
