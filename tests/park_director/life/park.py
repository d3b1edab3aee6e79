"""Life with no network: visitors who ride the tour and swerve for nobody, and an inspector."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from park_director.crowd import TICK_S, Mover
from park_director.life import Inputs, Life
from park_director.scenarios import read_text
from park_world import PARK_LOCALE, Surface, default_park
from park_world.land import WATER_LEVEL_M

PARK = default_park()
# What a body takes, whatever the crowd allows it: a torso, and a frame between two wheels.
TORSO_M, FRAME_M = 0.2, 0.5


@dataclass
class Visitor:
    along_m: float
    speed_m_s: float
    left_m: float = -1.0
    name: str = "visitor"
    bell_at_s: float = 0.0

    def mover(self):
        loop = PARK.loop
        heading_rad, xz = loop.heading(self.along_m), loop.beside(self.along_m, self.left_m)
        y = PARK.tour[np.hypot(*(PARK.tour[:, ::2] - xz).T).argmin(), 1]
        x, z = self.speed_m_s * math.sin(heading_rad), self.speed_m_s * math.cos(heading_rad)
        place = PARK_LOCALE, (xz[0], float(y), xz[1]), heading_rad
        return Mover(self.name, *place, (x, 0.0, z), 0.4, 0.55, True, self.bell_at_s)


class Park:
    def __init__(self, figures, seed=1, routines=True):
        self.life, self.visitors, self.others, self.lent = Life(PARK, figures, seed), [], [], set()
        self.orders, self.time_s, self._movers = [], 0.0, ()
        for name in () if routines else set(self.life.engine.loaded) - {"noticing"}:
            self.life.engine.unload(name)

    def ticks(self, seconds):
        for _ in range(round(seconds / TICK_S)):
            if self.life.crowd.looks_round:
                self._movers = (*(each.mover() for each in self.visitors), *self.others)
            lent, orders, self.orders = frozenset(self.lent), tuple(self.orders), []
            self.life.step(Inputs(self.time_s, self._movers, (), lent, orders))
            self.time_s += TICK_S
            for each in self.visitors:
                each.along_m += each.speed_m_s * TICK_S
            yield self.time_s

    def run(self, seconds):
        for _ in self.ticks(seconds):
            pass

    def load(self, text, name="test"):
        self.life.engine.load(read_text(f"version 1\n{text}", name, self.life.registry))

    def where(self, figure):
        return self.life.crowd.planner.location(figure.number)

    def on_tour(self, figure):
        """How far along it, and how far to its left."""
        x, z = self.where(figure).xz
        along_m = PARK.loop.nearest(x, z)
        (middle_x, middle_z), heading_rad = PARK.loop.point(along_m), PARK.loop.heading(along_m)
        return along_m, (x - middle_x) * math.cos(heading_rad) - (z - middle_z) * math.sin(
            heading_rad
        )


class Inspector:
    """It reads only where figures are and what viewers are told, and asks the park the rest."""

    def __init__(self, life):
        self.life, self.faults, self.looks, self.longest_still_s = life, Counter(), 0, 0.0
        self._anchors = {}
        self._seats = np.array([seat.spot.position for seat, _ in life.crowd.network.seats])

    def look(self, time_s):
        people, figures = self.life.crowd.people, list(self.life.figures.by_id.values())
        rows = [figure.number for figure in figures]
        points = np.column_stack([people.at[rows].imag, people.y[rows], people.at[rows].real])
        for number, (name, locale) in enumerate(PARK.locales.items()):
            here = np.flatnonzero(people.locale[rows] == number)
            some = [figures[row] for row in here]
            if some:
                self._solids(some, points[here], name, locale)
                self._bodies(some, points[here], people.heading_rad[rows][here])
        self._headway(figures, points.tolist(), time_s)
        self.looks += 1

    def _fault(self, what, figure, point):
        self.faults[what, figure.person.name, *np.round(point[::2]).tolist()] += 1

    def _solids(self, figures, points, name, locale):
        for row in np.flatnonzero(locale.clearance_m(np.add(points, (0, 0.9, 0))) < TORSO_M):
            if np.linalg.norm(self._seats - points[row], axis=1).min() > 0.9:
                self._fault("in a wall", figures[row], points[row])
        for row in np.flatnonzero(np.abs(locale.ground_m(points) - points[:, 1]) > 0.15):
            self._fault("off the ground", figures[row], points[row])
        if name == PARK_LOCALE:
            for row in np.flatnonzero(points[:, 1] < WATER_LEVEL_M + 0.3):
                is_wet = locale.footing(tuple(points[row])).surface is Surface.WATER
                if is_wet or points[row, 1] < WATER_LEVEL_M:
                    self._fault("in a lake", figures[row], points[row])

    def _bodies(self, figures, points, headings_rad):
        apart_m = np.linalg.norm(points[:, None] - points, axis=2)
        for pair in np.argwhere(np.triu(apart_m < 2 * (TORSO_M + FRAME_M), 1)):
            one, other = (
                points[n, ::2]
                + np.outer(
                    np.linspace(-FRAME_M, FRAME_M, 9),
                    (math.sin(headings_rad[n]), math.cos(headings_rad[n])),
                )
                * bool(figures[n].person.look.vehicle)
                for n in pair
            )
            if np.linalg.norm(one[:, None] - other, axis=2).min() < 2 * TORSO_M:
                self._fault("inside another", figures[pair[0]], points[pair[0]])

    def _headway(self, figures, points, time_s):
        """Standing for any reason counts, but for sitting, or waiting in a role."""
        for figure, point in zip(figures, points, strict=True):
            anchor, since_s = self._anchors.get(figure.id, (point, time_s))
            rests = figure.properties.get("steps") or figure.id in self.life.engine.roles.taken
            if rests or math.dist(anchor, point) > 0.5:
                anchor, since_s = point, time_s
            self._anchors[figure.id] = anchor, since_s
            self.longest_still_s = max(self.longest_still_s, time_s - since_s)
            if time_s - since_s >= 10.0:
                self._fault("stuck", figure, point)
