"""Stands sights by the wayside, so that something new is always about to come into view."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import Xz
from park_world.generator.ground.earthworks import Works
from park_world.generator.layout.interest import IN_VIEW_M, Interest
from park_world.generator.layout.siting import Plot, Surveyor
from park_world.generator.scheme import STEP_M, outside_m, plan_of
from park_world.generator.ways.web import Indices, Web
from park_world.plans.plan import Plan
from park_world.plans.wayside import WAYSIDE
from park_world.sites import Site

DULL_M = 144.0  # under half a minute at 5 m/s
_DRAFT_SLACK_M = 2.0  # for what the last of the digging may hide
SIGHTS_APART_M = 120.0  # at most, along a path
_PASSED_M = 20.0  # whoever comes this near to a clearing has had a good look at it
_REPEAT_M = 330.0  # between two sights of one kind
_MOST_SIGHTS = 420
_LOOKALIKES = {"central-plaza": "carousel", "velodrome": "giant-bicycle"}  # each has one of its own
_KINDS_TRIED = 3
_TRIES = 6  # to enliven one dull ride


def add_wayside(surveyor: Surveyor, draft: Works, rng: np.random.Generator) -> None:
    kinds = rng.permutation(WAYSIDE).tolist()
    _by_the_water(surveyor, kinds)
    _at_even_intervals(surveyor, draft, kinds)
    enliven(surveyor, draft, DULL_M - _DRAFT_SLACK_M)


def _by_the_water(surveyor: Surveyor, kinds: Sequence[str]) -> None:
    web = surveyor.web
    for plan in [plan for plan in map(plan_of, kinds) if plan.setting == "shore"] * 2:
        alike = np.reshape([site.spot.xz for site in surveyor.sites if site.plan is plan], (-1, 2))
        others = np.reshape([site.spot.xz for site in surveyor.sites], (-1, 2))
        points = (surveyor.by_water & (web.from_m(alike) > _REPEAT_M)).nonzero()[0][::2]
        efforts = np.hypot(*web.xz[points].T) / 150 + 14 * ramp(web.from_m(others)[points], 70, 30)
        if plot := surveyor.find(plan, points, efforts, needs_water=True):
            surveyor.take(plan.kind, plan, plot)


def _at_even_intervals(surveyor: Surveyor, draft: Works, kinds: Sequence[str]) -> None:
    web = surveyor.web
    passed = np.zeros(len(web.xz), dtype=bool)
    roads = sorted(_roads(web), key=lambda road: np.hypot(*web.xz[road].mean(axis=0)))

    def mark(away_m: Floats) -> None:
        for road in roads:
            if away_m[road].min() < _PASSED_M:
                passed[road[away_m[road] < away_m[road].min() + 0.5]] = True

    for site in surveyor.sites:
        mark(np.maximum(outside_m(site, web.xz), 0))
    for bridge in draft.land.bridges:
        mark(web.from_m(bridge.middle[::2, ::2]))
    for road in roads:
        hopeless = np.zeros(len(road), dtype=bool)
        while wanted := _longest_gap(passed[road] | hopeless):
            at, slack = wanted
            steps = np.arange(max(at - slack - 12, 0), min(at + slack + 12, len(road)))
            efforts = 0.04 * np.abs(steps - at) + 0.5 * np.maximum(np.abs(steps - at) - slack, 0)
            if added := _add(surveyor, kinds, road[steps], efforts):
                mark(outside_m(added[0], web.xz))
                passed[added[1]] = True
            else:
                hopeless[at] = True


def enliven(surveyor: Surveyor, works: Works, dull_m: float = DULL_M) -> None:
    """Bends and hills hide some sights until late, and others are all seen at once."""
    interest = Interest(works, dull_m)

    def show(site: Site) -> Xz:
        x, _, z = site.spot.outward(np.multiply(site.plan.gates[0].position, 0.5)).tolist()
        interest.add((x, z), site.spot.position[1])
        return x, z

    for site in surveyor.sites:
        show(site)
    for x, y, z in (bridge.middle[len(bridge.middle) // 2] for bridge in works.land.bridges):
        interest.add((x, z), y)
    tried: Counter[tuple[int, int]] = Counter()
    while rides := [r for r in interest.dull_rides() if tried[r[0], r[-1]] < _TRIES]:
        ride = rides[0]
        tried[ride[0], ride[-1]] += 1
        # It comes into view well before it is reached.
        at = min(len(ride) / 2, 0.8 * dull_m / STEP_M) + 0.6 * IN_VIEW_M / STEP_M
        steps = np.arange(round(0.7 * IN_VIEW_M / STEP_M), len(ride))
        if added := _add(surveyor, WAYSIDE, ride[steps], 0.15 * np.abs(steps - at)):
            shown = show(added[0])
            if any(np.array_equal(ride, other) for other in interest.dull_rides()):
                # It was seen too soon, from another path. The next try is somewhere else.
                interest.remove(shown)
                surveyor.sites.pop()
        else:
            tried[ride[0], ride[-1]] = _TRIES


def _roads(web: Web) -> Iterator[Indices]:
    """The points from each fork to the next, passing the spurs between."""
    road: list[int] = []
    through = [n for n, stretch in enumerate(web.stretches) if not stretch.line.is_spur]
    for number, following in zip_longest(through, through[1:]):
        stretch, part = web.stretches[number], web.slices[number]
        road += range(part.start, part.stop)
        ways = (~web.on_spur[web.meeting[stretch.ends[1]]]).sum()
        if ways != 2 or following is None or web.stretches[following].line is not stretch.line:
            yield np.array(road)
            road = []


def _longest_gap(passed: np.typing.NDArray[np.bool_]) -> tuple[int, int] | None:
    """Where along a road the next sight belongs, and by how many points it may miss that.

    Each end counts as half way to a sight, so that any two roads may be ridden in turn.
    """
    most = int(SIGHTS_APART_M / STEP_M)
    marks = [-most // 2, *passed.nonzero()[0].tolist(), len(passed) - 1 + most // 2]
    for before, after in pairwise(marks):
        if after - before > most + 1:
            gaps = math.ceil((after - before) / (most - 6))
            at = min(max(before + (after - before) // gaps, 0), len(passed) - 1)
            return at, max(before + most - at, 3)
    return None


def _add(
    surveyor: Surveyor, kinds: Sequence[str], points: Indices, efforts: Floats
) -> tuple[Site, int] | None:
    """What suits the spot, has been used least, and cannot be seen twice at once.

    It comes with the point of the web before its gate.
    """
    if len(surveyor.sites) >= _MOST_SIGHTS:
        return None
    here = surveyor.web.xz[points[[len(points) // 2]]]
    uses = Counter(site.plan.kind for site in surveyor.sites)
    near = {
        _LOOKALIKES.get(site.plan.kind, site.plan.kind)
        for site in surveyor.sites
        if math.dist(site.spot.xz, here[0]) < _REPEAT_M * (1 + _is_tall(site.plan))
    }
    plans = [plan for plan in map(plan_of, kinds) if plan.kind not in near]
    plans = [plan for plan in plans if plan.setting != "shore"]
    wear = {plan.kind: uses[plan.kind] * (1 + _is_tall(plan)) for plan in plans}
    plans.sort(key=lambda plan: wear[plan.kind] + 2.5 * surveyor.misfit(plan, here)[0])
    found: list[tuple[float, str, Plot]] = []
    for tries, plan in enumerate(plans):
        if found and tries >= _KINDS_TRIED:
            break
        if plot := surveyor.find(plan, points, efforts):
            found.append((plot.effort + 1.5 * wear[plan.kind], plan.kind, plot))
    if not found:
        return None
    _, kind, plot = min(found, key=lambda each: each[0])
    return surveyor.take(kind, plan_of(kind), plot), plot.point


def _is_tall(plan: Plan) -> bool:
    """Whether it shows above the trees."""
    return plan.outside.viewpoint is not None and plan.outside.viewpoint.target[1] > 7
