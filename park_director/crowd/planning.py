"""Courses from where a figure is: to a node, to a point, or on and on along the paths."""

import cmath
import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from park_director.crowd.courses import NO_NODE, Course, backwards, joined, surveyed, xyz
from park_director.crowd.grounds import clear_lines
from park_director.crowd.network import Edge, Network
from park_director.crowd.people import People
from park_world import Park
from park_world.routes import Location
from park_world.routes.search import search, tightened
from park_world.things import as_xyz

DIRECT_M = 30.0  # Nearer than this, it goes straight if it can, path or no path.
_ASTRAY_M = 4.0
_MOST_CELLS = 3000
_NODES_TRIED = 6
_TAPER_ROWS = 4


class Start(NamedTuple):
    """The way to a first node."""

    course: Course
    node: int


class Planner:
    """Each method gives None if there is no way."""

    def __init__(self, network: Network, people: People) -> None:
        self.park: Park = network.park  # with any models that have been added
        self._network, self._people = network, people
        self._locales = list(network.park.locales)
        self._on_tour, self._on_paths = set(network.on_tour), set(network.on_paths)

    def location(self, figure: int) -> Location:
        people = self._people
        at, y = complex(people.at[figure]), float(people.y[figure])
        return Location(self._locales[people.locale[figure]], (at.imag, y, at.real))

    def to_any(self, figure: int, is_goal: Callable[[int], bool]) -> Course | None:
        found = self._route(figure, is_goal)
        return self._course(*found) if found else None

    def to_mark(self, figure: int, node: int) -> Course | None:
        course = self.to_any(figure, node.__eq__)
        return None if course is None else tapered(course)

    def by_way_of(self, figure: int, node: int, onward: Course) -> Course | None:
        course = self.to_any(figure, node.__eq__)
        return None if course is None else joined([course, onward])

    def leads_from(self, place: Location) -> bool:
        return self._join(place) is not None

    def to_point(self, figure: int, goal: Location) -> Course | None:
        here = self.location(figure)
        if here.locale == goal.locale and math.dist(here.position, goal.position) < DIRECT_M:
            start, end = np.array([here.position]), np.array([goal.position])
            if (line := clear_lines(self.park, here.locale, start, end)[0]) is not None:
                return joined([surveyed(self.park, here.locale, line, 0.0)])
        last = self._join(goal)
        found = last and self._route(figure, last.node.__eq__)
        if not (last and found):
            return None
        return tapered(joined([self._course(*found), backwards(last.course)]))

    def roam(self, figure: int, length_m: float, random: Random, *, tour: bool) -> Course | None:
        """It turns back only at a dead end, or where its way has been blocked."""
        kept_to = self._on_tour if tour and self._on_tour else self._on_paths
        if (found := self._route(figure, kept_to.__contains__, may_turn=False)) is None:
            return None
        (start, edges), network = found, self._network
        node = edges[-1].end if edges else start.node
        ahead = (network.pieces(edges[-1])[-1] if edges else start.course)["ahead"][-1]
        while length_m > 0:
            ways = [e for e in network.edges[node] if e.is_path and e.end in kept_to]
            ways = [e for e in ways if e.on_tour or kept_to is self._on_paths] or ways
            if not ways:
                break
            onward = [e for e in ways if (_direction(e, 0) * ahead.conjugate()).real > -0.8]
            edges.append(edge := random.choice(onward or ways))
            node, ahead, length_m = edge.end, _direction(edge, -2), length_m - edge.length_m
        return self._course(start, edges)

    def beside(self, figure: int, leader: int) -> Course | None:
        """The leader's course, from where this one can join it."""
        people = self._people
        rows = people.pool[people.first[leader] : people.end[leader] + 1]
        row = people.row[leader] - people.first[leader]
        away_m = np.abs(rows["at"][: row + 4] - people.at[figure])
        away_m[rows["locale"][: row + 4] != people.locale[figure]] = np.inf
        if away_m.min() < 2.8 and people.stalled_s[figure] == 0:
            return rows[away_m.argmin() :].copy()
        return self.to_node_of(figure, rows[-1])

    def to_node_of(self, figure: int, row: np.void) -> Course | None:
        if row["node"] != NO_NODE:
            return self.to_any(figure, int(row["node"]).__eq__)
        goal = Location(self._locales[row["locale"]], as_xyz(xyz(row["at"], row["y"])))
        return self.to_point(figure, goal)

    def _route(
        self, figure: int, is_goal: Callable[[int], bool], *, may_turn: bool = True
    ) -> tuple[Start, list[Edge]] | None:
        on, back = self._starts(figure)
        if self._people.was_blocked[figure] and back:
            on, back = back, None
        if (start := on or back or self._join(self.location(figure))) is None:
            return None
        edges = self._network.route(start.node, is_goal, on_wheels=self._people.rides[figure])
        if edges is None:
            return None
        if may_turn and back and edges and edges[0].end == back.node:
            return back, edges[1:]
        return start, edges

    def _starts(self, figure: int) -> tuple[Start | None, Start | None]:
        """On along the course that it has, and back along it."""
        people = self._people
        row, pool = people.row[figure], people.pool
        if not people.has_course[figure] or abs(pool["at"][row] - people.at[figure]) > _ASTRAY_M:
            return self._from_path(figure)
        on = pool[row : people.last[figure] + 1]
        back = backwards(pool[people.leg_first[figure] : max(row, people.leg_first[figure]) + 1])
        return _to_first_node(on), _to_first_node(back)

    def _from_path(self, figure: int) -> tuple[Start | None, Start | None]:
        """The way that it faces and the other, if it stands on a path."""
        people, network, place = self._people, self._network, self.location(figure)
        facing = cmath.rect(1.0, people.heading_rad[figure])
        for node in network.nearest(place, network.on_paths, 2):
            for edge in (each for each in network.edges[node] if each.is_path):
                apart_m = np.linalg.norm(edge.points - place.position, axis=1)
                if apart_m.min() > edge.half_m:
                    continue
                starts = []
                for way in (edge, edge.twin):
                    rows = network.pieces(way)[0]
                    starts.append(
                        Start(rows[np.abs(rows["at"] - people.at[figure]).argmin() :], way.end)
                    )
                is_ahead = bool((starts[0].course["ahead"][0] * facing.conjugate()).real >= 0)
                return starts[not is_ahead], starts[is_ahead]
        return None, None

    def _join(self, place: Location) -> Start | None:
        """From anywhere to the network."""
        network, start = self._network, np.array(place.position)
        if not (nodes := network.nearest(place, network.reached, _NODES_TRIED)):
            return None
        ends = network.positions[nodes]
        lines = clear_lines(self.park, place.locale, np.tile(start, (len(nodes), 1)), ends)
        found = next((each for each in zip(nodes, lines, strict=True) if each[1] is not None), None)
        node, line = found or (nodes[0], None)
        if line is None:
            if (line := search(self.park, place.locale, start, ends[0], _MOST_CELLS)) is None:
                return None
            line = tightened(self.park, place.locale, line)
        course = surveyed(self.park, place.locale, line, 0.0)
        course["node"][-1] = node
        return Start(course, node)

    def _course(self, start: Start, edges: list[Edge]) -> Course:
        return joined([start.course, *(p for edge in edges for p in self._network.pieces(edge))])


def tapered(course: Course) -> Course:
    """It ends on its last point, and not in a lane beside that."""
    course["half_m"][-_TAPER_ROWS:] = 0.0
    return course


def _to_first_node(rows: Course) -> Start | None:
    nodes = np.flatnonzero(rows["node"] != NO_NODE)
    return Start(rows[: nodes[0] + 1], int(rows["node"][nodes[0]])) if len(nodes) else None


def _direction(edge: Edge, point: int) -> complex:
    x, _, z = (edge.points[point + 1] - edge.points[point]).tolist()
    return complex(z, x) / (math.hypot(x, z) + 1e-9)
