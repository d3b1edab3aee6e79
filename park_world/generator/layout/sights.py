"""Fills a network with things to come upon: places, obelisks, and sights by the wayside."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from character_data.rotations import Floats
from park_world.curves import Xz
from park_world.generator.layout.siting import Plot, Surveyor
from park_world.generator.scheme import OBELISK, OBELISKS, STEP_M, outside_m, plan_of
from park_world.generator.ways.web import Indices, Web
from park_world.land import Bridge
from park_world.plans import PLACES
from park_world.plans.plan import Plan
from park_world.plans.wayside import WAYSIDE
from park_world.sites import Site

SIGHTS_APART_M = 126.0  # at most, along a path
_PASSED_M = 20.0  # whoever comes this near to a clearing has had a good look at it
_REPEAT_M = 420.0  # between two sights of one kind
_MOST_SIGHTS = 240
_KINDS_TRIED = 3


def add_places(surveyor: Surveyor, start: Xz) -> None:
    """As many as fit, near the start: the plaza first, and then the larger before the smaller."""
    web = surveyor.web
    points = np.arange(0, len(web.xz), 3)
    away_m = web.from_m(np.array([start]))[points]
    nearest = np.argsort(away_m, kind="stable")[:400]
    plans = sorted(map(plan_of, PLACES), key=lambda plan: -math.prod(plan.clearing_m))
    for plan in sorted(plans, key=lambda plan: plan.kind != "central-plaza"):
        if plot := surveyor.find(plan, points[nearest], away_m[nearest] / 40):
            surveyor.take(plan.kind, plan, plot)


def add_obelisks(surveyor: Surveyor, start: Xz) -> list[tuple[Site, Site | None]]:
    """Each with the place that it stands outside, if any. That by the start is the first."""
    web, plan = surveyor.web, plan_of(OBELISK)
    places = [site for site in surveyor.sites if site.is_place]
    places.sort(key=lambda site: math.dist(site.spot.xz, start))
    added: list[tuple[Site, Site | None]] = []

    def add(xz: Sequence[float], place: Site | None, spacing_m: float) -> None:
        away_m = web.from_m(np.array([xz]))
        others = np.reshape([site.spot.xz for site, _ in added], (-1, 2))
        points = ((away_m < away_m.min() + 75) & (web.from_m(others) > spacing_m)).nonzero()[0]
        if plot := surveyor.find(plan, points, away_m[points] / 6):
            name = _unused(f"obelisk-{place.name if place else len(added) + 1}", surveyor)
            added.append((surveyor.take(name, plan, plot), place))

    for place in places[:OBELISKS]:
        gate = place.spot.carry(place.plan.gates[0]).xz
        if all(math.dist(gate, site.spot.xz) > 70 for site, _ in added):
            add(gate, place, 30.0)
    tried = [site.spot.xz for site, _ in added] or [start]
    # The remotest fork each time, unless somewhere between forks is much more remote.
    favour = np.where(web.from_m(web.forks) < STEP_M, 1.35, 1.0)
    while len(added) < OBELISKS and (away_m := web.from_m(np.array(tried)) * favour).max() > 150:
        tried.append(tuple(web.xz[away_m.argmax()]))
        add(tried[-1], None, 60.0)
    return added


def add_wayside(surveyor: Surveyor, bridges: Sequence[Bridge], rng: np.random.Generator) -> None:
    web, order = surveyor.web, rng.permutation(WAYSIDE).tolist()
    passed = np.zeros(len(web.xz), dtype=bool)
    roads = sorted(_roads(web), key=lambda road: np.hypot(*web.xz[road].mean(axis=0)))

    def mark(away_m: Floats) -> None:
        for road in roads:
            if away_m[road].min() < _PASSED_M:
                passed[road[away_m[road] < away_m[road].min() + 0.5]] = True

    for site in surveyor.sites:
        mark(np.maximum(outside_m(site, web.xz), 0))
    for bridge in bridges:
        mark(web.from_m(bridge.middle[::2, ::2]))
    for plan in [plan for plan in map(plan_of, order) if plan.setting == "shore"] * 2:
        alike = np.reshape([s.spot.xz for s in surveyor.sites if s.plan is plan], (-1, 2))
        points = (surveyor.by_water & (web.from_m(alike) > _REPEAT_M)).nonzero()[0][::2]
        remote = np.hypot(*web.xz[points].T) / 150
        if plot := surveyor.find(plan, points, remote, needs_water=True):
            site = surveyor.take(_unused(plan.kind, surveyor), plan, plot)
            mark(outside_m(site, web.xz))
            passed[plot.point] = True
    for road in roads:
        hopeless = np.zeros(len(road), dtype=bool)
        while (wanted := _dullest(passed[road] | hopeless)) and len(surveyor.sites) < _MOST_SIGHTS:
            at, slack = wanted
            steps = np.arange(max(at - slack - 12, 0), min(at + slack + 12, len(road)))
            efforts = 0.04 * np.abs(steps - at) + 0.5 * np.maximum(np.abs(steps - at) - slack, 0)
            if choice := _choose(surveyor, order, road[steps], efforts):
                kind, plot = choice
                site = surveyor.take(_unused(kind, surveyor), plan_of(kind), plot)
                mark(outside_m(site, web.xz))
                passed[plot.point] = True
            else:
                hopeless[at] = True


def _roads(web: Web) -> Iterator[Indices]:
    """The points from each fork to the next, passing the spurs between."""
    road: list[int] = []
    through = [n for n, stretch in enumerate(web.stretches) if not stretch.line.is_spur]
    for number, following in pairwise([*through, None]):
        stretch, part = web.stretches[number], web.slices[number]
        road += range(part.start, part.stop)
        ways = (~web.on_spur[web.meeting[stretch.ends[1]]]).sum()
        if ways != 2 or following is None or web.stretches[following].line is not stretch.line:
            yield np.array(road)
            road = []


def _dullest(passed: np.typing.NDArray[np.bool_]) -> tuple[int, int] | None:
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


def _choose(
    surveyor: Surveyor, kinds: Sequence[str], points: Indices, efforts: Floats
) -> tuple[str, Plot] | None:
    """What suits the spot, has been used least, and cannot be seen twice at once."""
    here = surveyor.web.xz[points[[len(points) // 2]]]
    uses = Counter(site.plan.kind for site in surveyor.sites)
    near = {
        site.plan.kind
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
    return min(found, key=lambda each: each[0])[1:] if found else None


def _is_tall(plan: Plan) -> bool:
    """Whether it shows above the trees."""
    return plan.outside.viewpoint is not None and plan.outside.viewpoint.target[1] > 7


def _unused(name: str, surveyor: Surveyor) -> str:
    taken = {site.name for site in surveyor.sites}
    names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 3)))
    return next(each for each in names if each not in taken)
