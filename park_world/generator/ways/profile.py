"""How high each path and clearing lies: as near to the ground as the steepest grade allows.

The points of paths and the clearings are the nodes of `Limits`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import smoothed
from park_world.fields import Grid
from park_world.generator.scheme import STEP_M, Scheme, apart_m, outside_m, placed, spread_over
from park_world.generator.ways.limits import UNLINKED_M, Edges, Limits, balanced, rounded
from park_world.generator.ways.web import OVERPASS_REACH_M, Mask, Web, pairs_within

GRADE = 0.07  # which leaves room for the inside of a bend
_FORK_GRADE, _SPUR_GRADE = 0.025, 0.045  # of a path where another leaves it
_BRIDGE_GRADE = 0.06
_BANK = 0.45  # between things that stand close together at different heights
_DRY_M = 0.7  # the lowest path or clearing
_DECK_M = 1.5  # the lowest bridge
_HEADROOM_M = 4.9  # from one path up to the deck of another
_ARCH = 0.014  # a bridge's rise over its length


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
    follows = marked[:-1] & marked[1:] & (web.owner[:-1] == web.owner[1:])
    firsts, lasts = ((marked & ~np.pad(follows, pad)).nonzero()[0] for pad in ((1, 0), (0, 1)))
    return map(slice, firsts.tolist(), (lasts + 1).tolist())


class Grader:
    """What does not change from one try at the heights to the next."""

    def __init__(self, scheme: Scheme, web: Web) -> None:
        self._scheme, self._web = scheme, web
        count, natural = len(web.xz), scheme.natural
        self._beyond_m = np.reshape([outside_m(site, web.xz) for site in scheme.sites], (-1, count))
        self._neighbours = list(_between_sites(scheme, count))
        self._pairs = _pairs(scheme, web)
        from_site_m = self._beyond_m.min(axis=0, initial=1e3)
        self._grades = _grades(web, from_site_m)
        self._ground_m = natural.at(*web.xz.T)

        # No bridge's rails may part two paths, or a path from a site.
        self._free = (from_site_m > shoulder_m(natural)) & ~web.on_spur
        one, other, gaps_m = self._pairs
        crowded = gaps_m < web.half_width_m[one] + web.half_width_m[other] + 1
        self._free[np.append(one[crowded], other[crowded])] = False
        self._free[[point for points in web.meeting.values() for point in points]] = False
        self._spanned = _grown(web, self._ground_m < 0, np.ones(count, dtype=bool), 3) & self._free

        self._least_m = np.full(count + len(scheme.sites), _DRY_M)
        self._most_m = np.full(len(self._least_m), UNLINKED_M)
        self._least_m[:count][self._spanned] = _DECK_M
        for number, site in enumerate(scheme.sites, count):
            if site.name in scheme.levels_m:
                self._least_m[number] = self._most_m[number] = scheme.levels_m[site.name]
        for overpass in scheme.overpasses:
            away_m, upper = web.from_m(np.array([overpass.xz])), web.on_line(overpass.upper)
            self._spanned |= upper & (away_m < OVERPASS_REACH_M)
            self._least_m[:count][upper & (away_m < 5)] = overpass.deck_m
            self._most_m[:count][~upper & (away_m < 5)] = overpass.deck_m - _HEADROOM_M
        near_bridge = _grown(web, self._spanned, np.ones(count, dtype=bool), 8)
        self._grades[near_bridge] = np.minimum(self._grades[near_bridge], _BRIDGE_GRADE)
        self._wanted_m = self._wishes_m()

    def _wishes_m(self) -> Floats:
        web, count = self._web, len(self._ground_m)
        _, along, least_m, most_m = self._limits(np.ones(count))
        ground_m = np.concatenate([smoothed(self._ground_m[at, None], 5.0) for at in web.slices])
        paths_m = balanced(np.clip(ground_m[:, 0], least_m[:count], most_m[:count]), along)
        sites_m = _site_grounds_m(self._scheme)
        for number, beyond_m in enumerate(self._beyond_m):
            # A place gives way to the path before it, unless that is far off.
            nearest = np.where(web.on_spur, np.inf, beyond_m).argmin()
            slack_m = 0.8 * GRADE * max(beyond_m[nearest] - 6, 0)
            sites_m[number] = paths_m[nearest] + np.clip(
                sites_m[number] - paths_m[nearest], -slack_m, slack_m
            )
        return np.append(np.where(web.on_spur, np.nan, paths_m), sites_m)

    def _limits(self, easing: Floats) -> tuple[Limits, Edges, Floats, Floats]:
        """With the edges along paths, and the least and most that each height can be."""
        web, grades = self._web, easing * self._grades
        along = _along(web, grades)
        beside = _beside(web, self._pairs, grades, shoulder_m(self._scheme.natural), easing)
        limits = Limits(
            len(self._least_m), along, beside, self._to_sites(easing), *self._neighbours
        )
        most_m = -limits.above(-self._most_m)
        return limits, along, limits.above(np.minimum(self._least_m, most_m)), most_m

    def _to_sites(self, easing: Floats) -> Edges:
        web, (sites, points) = self._web, (self._beyond_m < 20).nonzero()
        needed_m = shoulder_m(self._scheme.natural) * (3 - 2 * easing[points])
        needed_m += web.half_width_m[points] * ~web.on_spur[points]
        spare_m = np.maximum(self._beyond_m[sites, points] - needed_m, 0)
        return sites + len(web.xz), points, _BANK * spare_m

    def profile(self, easing: Floats) -> Profile:
        """`easing` is the share of the usual grade that each point may have."""
        web, count = self._web, len(easing)
        limits, along, least_m, most_m = self._limits(easing)

        def settled(heights_m: Floats) -> Floats:
            return np.maximum(np.minimum(limits.between(heights_m), most_m), least_m)

        heights_m = settled(self._wanted_m)
        spanned = _grown(
            web, self._spanned, self._free & (heights_m[:count] > self._ground_m + 1.4), 6
        )
        for run in list(runs(web, spanned)):
            spanned[run] = run.stop - run.start > 4
        for _ in range(3):
            for run in runs(web, spanned):
                share = np.linspace(0, 1, run.stop - run.start)
                rise_m = min(_ARCH * len(share) * STEP_M, 2.0) * 4 * share * (1 - share)
                heights_m[run] = (
                    np.interp(share, (0, 1), heights_m[[run.start, run.stop - 1]]) + rise_m
                )
            heights_m = settled(rounded(heights_m, along))
        return Profile(heights_m[:count], spanned, heights_m[count:])


def _site_grounds_m(scheme: Scheme) -> Floats:
    under = (scheme.natural.at(*placed(site, spread_over(site.plan)).T) for site in scheme.sites)
    return np.array([np.median(heights_m) for heights_m in under])


def _grades(web: Web, from_site_m: Floats) -> Floats:
    joins = web.xz[[points[0] for points in web.meeting.values() if len(points) > 2]]
    grades = np.minimum(
        _FORK_GRADE + (GRADE - _FORK_GRADE) * ramp(web.from_m(web.forks), 4, 14),
        _SPUR_GRADE + (GRADE - _SPUR_GRADE) * ramp(web.from_m(joins), 3, 9),
    )
    return np.minimum(grades, GRADE * (0.2 + 0.8 * ramp(from_site_m, 2, 7)))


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


def _pairs(scheme: Scheme, web: Web) -> Edges:
    """Points of different paths that lie close together, and how far apart."""
    widest_m = 2 * (web.half_width_m.max() + shoulder_m(scheme.natural))
    one, other, gaps_m = pairs_within(web.xz, widest_m + 6)
    kept = (web.owner[one] != web.owner[other]) | ((other - one) * STEP_M > 1.5 * gaps_m + STEP_M)
    for overpass in scheme.overpasses:
        kept &= web.from_m(np.array([overpass.xz]))[one] > OVERPASS_REACH_M + 6
    return one[kept], other[kept], gaps_m[kept]


def _beside(web: Web, pairs: Edges, grades: Floats, margin_m: float, easing: Floats) -> Edges:
    """Paths that share ground lie level with each other."""
    one, other, gaps_m = pairs
    offsets = web.xz[other] - web.xz[one]
    along_m = np.max([np.abs((offsets * web.forward[at]).sum(axis=1)) for at in (one, other)], 0)
    spare_m = gaps_m - web.half_width_m[one] - web.half_width_m[other] - 2 * margin_m
    rises_m = np.maximum(grades[one], grades[other]) * along_m + 0.01 * gaps_m * easing[one]
    return one, other, rises_m + _BANK * easing[one] * np.maximum(spare_m, 0)


def _between_sites(scheme: Scheme, first_node: int) -> Iterator[Edges]:
    for (one, first), (other, second) in combinations(enumerate(scheme.sites, first_node), 2):
        if (gap_m := apart_m(first, second)) < 20:
            rise_m = _BANK * max(gap_m - 2 * shoulder_m(scheme.natural) - 1, 0)
            yield np.array([one]), np.array([other]), np.array([rise_m])


def _grown(web: Web, marked: Mask, allowed: Mask, steps: int) -> Mask:
    follows = web.owner[:-1] == web.owner[1:]
    for _ in range(steps):
        next_to = np.pad(marked[:-1] & follows, (1, 0)) | np.pad(marked[1:] & follows, (0, 1))
        marked = marked | (next_to & allowed)
    return marked
