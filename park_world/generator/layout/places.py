"""Stands the twelve places and the obelisks along a network that has none."""

import math
from collections.abc import Sequence

import numpy as np

from character_data.easing import ramp
from park_world.brief import LANDMARK
from park_world.curves import Xz
from park_world.generator.layout.siting import Surveyor
from park_world.generator.scheme import OBELISK, OBELISKS, STEP_M, plan_of
from park_world.plans.places import PLACES
from park_world.sites import Site


def add_places(surveyor: Surveyor, start: Xz) -> None:
    """As many as fit, near the start: the plaza first, and then the larger before the smaller."""
    web = surveyor.web
    points = np.arange(0, len(web.xz), 3)
    away_m = web.from_m(np.array([start]))[points]
    nearest = np.argsort(away_m, kind="stable")[:400]
    plans = sorted(map(plan_of, PLACES), key=lambda plan: -math.prod(plan.clearing_m))
    for plan in sorted(plans, key=lambda plan: plan.kind != "central-plaza"):
        others = np.reshape([site.spot.xz for site in surveyor.sites], (-1, 2))
        crowding = 6 * ramp(web.from_m(others)[points[nearest]], 80, 30)
        if plot := surveyor.find(plan, points[nearest], away_m[nearest] / 60 + crowding):
            surveyor.take(plan.kind, plan, plot)
    # On ground too small for any building, there is still somewhere to ride to.
    if not surveyor.sites and (plot := surveyor.find(plan_of(LANDMARK), points, away_m / 60)):
        surveyor.take(LANDMARK, plan_of(LANDMARK), plot)


def add_obelisks(surveyor: Surveyor, start: Xz) -> list[tuple[Site, Site | None]]:
    """Each with the place that it stands outside, if any. That by the start is the first."""
    web, plan = surveyor.web, plan_of(OBELISK)
    places = [site for site in surveyor.sites if site.is_place]
    places.sort(key=lambda site: math.dist(site.spot.xz, start))
    places[1:] = sorted(places[1:], key=lambda site: -math.prod(site.plan.clearing_m))
    added: list[tuple[Site, Site | None]] = []

    def add(xz: Sequence[float], place: Site | None, spacing_m: float) -> None:
        away_m = web.from_m(np.array([xz]))
        others = np.reshape([site.spot.xz for site, _ in added], (-1, 2))
        points = ((away_m < away_m.min() + 115) & (web.from_m(others) > spacing_m)).nonzero()[0]
        if plot := surveyor.find(plan, points, away_m[points] / 6):
            name = f"obelisk-{place.name if place else len(added) + 1}"
            added.append((surveyor.take(name, plan, plot), place))

    # The cafe shares the plaza's.
    for place in (place for place in places if place.plan.kind != "plaza-cafe"):
        add(place.spot.carry(place.plan.gates[0]).xz, place, 30.0)
    tried = [site.spot.xz for site, _ in added] or [start]
    # The remotest fork each time, unless somewhere between forks is much more remote.
    favour = np.where(web.from_m(web.forks) < STEP_M, 1.35, 1.0)
    while len(added) < OBELISKS and (away_m := web.from_m(np.array(tried)) * favour).max() > 150:
        tried.append(tuple(web.xz[away_m.argmax()]))
        add(tried[-1], None, 60.0)
    return added
