"""Finds room for a plan beside a path, facing it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import Xz
from park_world.fields import Grid, blurred, resized, square
from park_world.generator.ground.earthworks import Works
from park_world.generator.scheme import apart_m, by_its_gate, from_segment_m, outside_m, spread_over
from park_world.generator.ways.profile import runs, shoulder_m
from park_world.generator.ways.web import Indices
from park_world.land import EDGE_MARGIN_M
from park_world.plans.places import PLACES
from park_world.plans.plan import Plan
from park_world.sites import Site
from park_world.things import Spot

_SHORE_SETBACKS_M = (0.0, 4.0, 8.0, 12.0, 17.0, 22.0)
_MOST_DIGGING_M, _MOST_DIGGING_FOR_A_PLACE_M = 16.0, 8.0
_NEIGHBOURS_M = 6.0  # between clearings


@dataclass(frozen=True)
class Plot:
    gate_xz: Xz
    facing_rad: float
    point: int  # of the web, before the gate
    effort: float  # in metres of digging, or the like


class Surveyor:
    def __init__(self, works: Works, cover: Grid, vistas: Sequence[tuple[Xz, Xz]]) -> None:
        self._vistas = vistas
        self.sites = list(works.sites)
        self.web, self._land, self._cover = works.web, works.land, cover
        self._heights_m = works.profile.heights_m
        ground = works.land.heights
        coarse = resized(ground.values, max(round(ground.side_m / 16), 4))
        self._standing_out = square(coarse - blurred(coarse, 6.0), ground.side_m)
        web = self.web
        joins = web.xz[[points[0] for points in web.meeting.values() if len(points) > 2]]
        self._spanned = works.profile.spanned
        decks = np.concatenate(
            [np.zeros((0, 2)), *(web.xz[run][::2] for run in runs(web, works.profile.spanned))]
        )
        aside = np.multiply.outer((-45, -30, -18, 18, 30, 45), web.forward[:, ::-1] * (1, -1))
        self.by_water = (ground.at(*(web.xz + aside).T) < 0).any(axis=1)
        self._vacant = ~web.on_spur & (web.from_m(joins) > 11) & (web.from_m(decks) > 11)

    def misfit(self, plan: Plan, xz: Floats) -> Floats:
        """From 0 to 1: how little each of `(points, 2)` is the setting that the plan likes."""
        wooded = self._cover.at(*xz.T)
        if plan.setting == "hilltop":
            return np.asarray(0.7 * ramp(self._standing_out.at(*xz.T), 4, -1) + 0.3 * wooded)
        return {"wood": 1 - wooded, "meadow": wooded, "shore": 0 * wooded}[plan.setting]

    def find(
        self, plan: Plan, points: Indices, efforts: Floats, needs_water: bool = False
    ) -> Plot | None:
        """The best plot before any of these points of the web, each of which has its own cost."""
        web, ground = self.web, self._land.heights
        vacant = self._vacant[points]
        setbacks_m = _SHORE_SETBACKS_M if needs_water else (0.0, 3.0)
        tried, side, setback_m = (
            axis.ravel() for axis in np.meshgrid(vacant.nonzero()[0], (-1, 1), setbacks_m)
        )
        at, verge_m = points[tried], 1.6 * shoulder_m(ground)
        away = web.forward[at, ::-1] * (1, -1) * side[:, None]
        gates = web.xz[at] + away * (web.half_width_m[at] + verge_m + setback_m)[:, None]
        # Across the gate and back from it. The plan faces the other way.
        model = by_its_gate("", plan, (0.0, 0.0), math.pi)
        shape = np.concatenate([spread_over(plan, max(5.0, max(plan.clearing_m) / 5)), [(0, 0)]])
        shape = model.spot.outward(np.insert(shape, 1, 0.0, axis=1))[:, ::2]
        across = away[:, None, ::-1] * (1, -1)
        xz = gates[:, None] + shape[:, :1] * across + shape[:, 1:] * away[:, None]
        x, z = xz[..., 0], xz[..., 1]
        ground_m = ground.at(x, z)
        digging_m = np.abs(ground_m - self._heights_m[at, None]).max(axis=1, initial=0)
        most_m = _MOST_DIGGING_FOR_A_PLACE_M if plan.kind in PLACES else _MOST_DIGGING_M
        fits = (digging_m < most_m) & (ground_m.min(axis=1, initial=9) > -0.2)
        fits &= (self._land.off_path_m.at(x, z) > verge_m - 0.9).all(axis=1)
        fits &= (np.abs(xz) < ground.side_m / 2 - EDGE_MARGIN_M - 3).all(axis=(1, 2))
        if needs_water:
            behind = gates + away * (shape[:, 1].max() + 5)
            fits &= ground.at(*behind.T) < -0.3
            fits &= self._heights_m[at] - 0.05 * setback_m < 2.8
        effort = (
            efforts[tried]
            + digging_m * (1 + digging_m / 10)
            + 0.08 * setback_m
            + 4 * self.misfit(plan, xz[:, -1])
        )
        for vista in self._vistas:
            effort += (5 if plan.shared else 12) * ramp(
                from_segment_m(x[:, -1], z[:, -1], *vista)[0], 30, 14
            )
        for best in fits.nonzero()[0][np.argsort(effort[fits], kind="stable")].tolist():
            (gate_x, gate_z), facing_rad = gates[best].tolist(), math.atan2(*-away[best])
            site = by_its_gate("", plan, (gate_x, gate_z), facing_rad)
            if self._is_clear(site, np.linspace(gates[best], web.xz[at[best]], 5), verge_m):
                return Plot((gate_x, gate_z), facing_rad, int(at[best]), float(effort[best]))
        return None

    def take(self, name: str, plan: Plan, plot: Plot) -> Site:
        """A name that is taken gets a number."""
        taken = {site.name for site in self.sites}
        names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 3)))
        site = by_its_gate(
            next(each for each in names if each not in taken), plan, plot.gate_xz, plot.facing_rad
        )
        (x, z), level_m = site.spot.xz, float(self._heights_m[plot.point])
        site = replace(site, spot=Spot((x, level_m, z), site.spot.heading_rad))
        self.sites.append(site)
        self._vacant &= self.web.from_m(self.web.xz[[plot.point]]) > 11
        return site

    def _is_clear(self, site: Site, spur: Floats, verge_m: float) -> bool:
        reach_m = math.hypot(*site.plan.clearing_m) + _SHORE_SETBACKS_M[-1] + _NEIGHBOURS_M
        for other in self.sites:
            within_m = reach_m + math.hypot(*other.plan.clearing_m)
            if math.dist(other.spot.xz, site.spot.xz) < within_m and (
                outside_m(other, spur).min() < _NEIGHBOURS_M - 2
                or apart_m(other, site) < _NEIGHBOURS_M
            ):
                return False
        near = self.web.from_m(np.array([site.spot.xz])) < reach_m
        needed_m = self.web.half_width_m[near] + verge_m - 0.9 + 3 * self._spanned[near]
        return bool((outside_m(site, self.web.xz[near]) > needed_m).all())
