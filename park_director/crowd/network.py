"""Everywhere that passers-by go, as one graph: paths, ways across places, and doors."""

import heapq
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import numpy as np

from character_data.rotations import Floats
from park_director.crowd.courses import Course, backwards, surveyed
from park_director.crowd.grounds import Ground, clear_lines, grounds_of, near_pairs
from park_director.crowd.seats import BENCH, Seat, seats_of
from park_world import PARK_LOCALE, Door, Park, Xyz
from park_world.paths import distances_along_m
from park_world.playground import keep_off
from park_world.routes import Location
from park_world.routes.ground import UP
from park_world.things import as_xyz

_POINTS_IN_AN_EDGE = 9
_ON_TOUR_M = 3.5
_OFF_PLAYTHINGS_M = 0.75
_BEFORE_PLAYTHINGS_M, _PAST_PLAYTHINGS_M = 7.0, 5.0  # A cyclist changes lane slowly, and early.
_ACROSS_HALF_M = 1.0
_DOORSTEP_M, _BEYOND_M = 1.8, 0.8
_OFF_PATH = 1.3  # what a metre off the paths counts for


@dataclass(eq=False)
class Edge:
    """One way only. Its `twin` leads back."""

    start: int
    end: int
    points: Floats
    half_m: float
    is_path: bool = False
    on_tour: bool = False
    door: Door | None = None
    length_m: float = field(init=False)
    twin: "Edge" = field(init=False)
    pieces: list[Course] = field(default_factory=list)  # once it has been surveyed

    def __post_init__(self) -> None:
        self.length_m = float(distances_along_m(self.points)[-1])


class Network:
    """Callers share it. An edge is surveyed when someone first takes it."""

    def __init__(self, park: Park) -> None:
        self.park = park
        x, z, radii_m = np.reshape(keep_off(park), (-1, 3)).T
        self._playthings, self._berths_m = z + 1j * x, radii_m + _OFF_PLAYTHINGS_M
        self.nodes: list[Location] = []
        self.edges: list[list[Edge]] = []  # that leave each node
        self._numbers: dict[Location, int] = {}
        for path in park.land.paths.paths:
            self._lay_path(path.points, path.half_width_m)
        self.on_paths = list(range(len(self.nodes)))
        self.on_tour = [n for n in self.on_paths if any(e.on_tour for e in self.edges[n])]
        seats, grounds = list(seats_of(park)), list(grounds_of(park))
        spots = {each.name: self._lay_ground(each, seats) for each in grounds}
        for seat in (each for each in seats if each.sort == BENCH):
            mark = seat.mark.position
            self._link(PARK_LOCALE, [self._node(PARK_LOCALE, mark), *self._paths_near(mark, 14.0)])
        for locale in (each for each in park.locales if each != PARK_LOCALE):
            self._lay_doors(locale)  # Operators may leave someone in any of them.
        self.reached = reached = self._reached()
        self.spots = {
            k: found for k, v in spots.items() if (found := [n for n in v if n in reached])
        }
        marks = ((seat, self._node(PARK_LOCALE, seat.mark.position)) for seat in seats)
        self.seats = [(seat, node) for seat, node in marks if node in reached]
        self.positions = np.reshape([node.position for node in self.nodes], (-1, 3))

    def route(
        self, start: int, is_goal: Callable[[int], bool], *, on_wheels: bool = False
    ) -> list[Edge] | None:
        """The shortest to any goal. Wheels leave the paths only where they must."""
        queue: list[tuple[float, int, Edge | None]] = [(0.0, 0, None)]
        came_by: dict[int, Edge | None] = {}
        off_path, tie = _OFF_PATH * (4 if on_wheels else 1), 0
        while queue:
            cost_m, _, edge = heapq.heappop(queue)
            if (node := edge.end if edge else start) in came_by:
                continue
            came_by[node] = edge
            if is_goal(node):
                way = []
                while edge := came_by[node]:
                    way.append(edge)
                    node = edge.start
                return way[::-1]
            for onward in self.edges[node]:
                if onward.end not in came_by:
                    tie += 1
                    further_m = onward.length_m * (1.0 if onward.is_path else off_path) + 1.0
                    heapq.heappush(queue, (cost_m + further_m, tie, onward))
        return None

    def pieces(self, edge: Edge) -> list[Course]:
        if edge.start > edge.end and not edge.door:
            self.pieces(edge.twin)  # Or its shape would depend on who came first, from which end.
        if not edge.pieces:
            locale = self.nodes[edge.start].locale
            edge.pieces = [surveyed(self.park, locale, edge.points, edge.half_m)]
            if door := edge.door:
                beyond = np.array([door.exit.position, self.nodes[edge.end].position])
                edge.pieces.append(surveyed(self.park, door.to, beyond, edge.half_m))
                for piece in edge.pieces:
                    most_m = max(door.width_m / 2 - 0.45, 0.0)
                    for side in ("left_m", "right_m"):
                        piece[side] = piece[side].clip(-most_m, most_m)
            edge.pieces[0]["node"][0], edge.pieces[-1]["node"][-1] = edge.start, edge.end
            if not edge.door:
                edge.twin.pieces = [backwards(edge.pieces[0])]
            if edge.is_path:
                self._go_round_playthings(edge.pieces[0])
                self._go_round_playthings(edge.twin.pieces[0])
        return edge.pieces

    def nearest(self, to: Location, among: Collection[int], count: int = 1) -> list[int]:
        here = [node for node in among if self.nodes[node].locale == to.locale]
        away_m = np.linalg.norm((self.positions[here] - to.position) * (1, 3, 1), axis=1)
        return [here[each] for each in np.argsort(away_m, kind="stable")[:count]]

    def _go_round_playthings(self, course: Course) -> None:
        """On the verge, so that a visitor finds the skittles standing."""
        offsets = (self._playthings - course["at"][:, None]) * course["ahead"][:, None].conj()
        on_path = (offsets.real > -_PAST_PLAYTHINGS_M) & (offsets.real < _BEFORE_PLAYTHINGS_M)
        on_path &= np.abs(offsets.imag) < course["half_m"][:, None]
        most_m = np.where(on_path, offsets.imag - self._berths_m, np.inf).min(1, initial=np.inf)
        course["left_m"] = np.clip(most_m, course["right_m"], course["left_m"])

    def _node(self, locale: str, position: Xyz | Floats) -> int:
        location = Location(locale, as_xyz(np.round(position, 3)))
        if location not in self._numbers:
            self._numbers[location] = len(self.nodes)
            self.nodes.append(location)
            self.edges.append([])
        return self._numbers[location]

    def _add(self, there: Edge, back: Edge) -> None:
        there.twin, back.twin = back, there
        self.edges[there.start].append(there)
        self.edges[back.start].append(back)

    def _lay_path(self, points: Floats, half_m: float) -> None:
        count = math.ceil((len(points) - 1) / _POINTS_IN_AN_EDGE)
        cuts = np.linspace(0, len(points) - 1, count + 1).round().astype(int)
        for piece in (points[a : b + 1] for a, b in pairwise(cuts)):
            probes = piece[[0, len(piece) // 2, -1], None]
            on_tour = np.linalg.norm(probes - self.park.tour, axis=2).min(axis=1).max() < _ON_TOUR_M
            start, end = self._node(PARK_LOCALE, piece[0]), self._node(PARK_LOCALE, piece[-1])
            kind = half_m, True, bool(on_tour)
            self._add(Edge(start, end, piece, *kind), Edge(end, start, piece[::-1], *kind))

    def _lay_ground(self, ground: Ground, seats: list[Seat]) -> list[int]:
        locale, site = ground.locale, ground.site
        spots = [self._node(locale, each) for each in ground.spots]
        nodes = [*spots, *(self._node(locale, each) for each in ground.way)]
        doors = (door for door in self.park.locales[locale].doors if door.site == site.name)
        nodes += [self._doorstep(locale, door) for door in doors]
        if locale == PARK_LOCALE:
            reach_m = math.hypot(*site.plan.clearing_m) + 4.0
            nodes += self._paths_near(site.spot.position, reach_m)
            for seat in (each for each in seats if each.sort != BENCH):
                if math.dist(seat.spot.position, site.spot.position) < reach_m:
                    aisle = np.subtract(seat.mark.position, seat.spot.position) * (1.2, 0, 1.2)
                    nodes += [self._node(locale, seat.mark.position + n * aisle) for n in (0, 1)]
        self._link(locale, nodes)
        return spots

    def _link(self, locale: str, nodes: list[int]) -> None:
        nodes = list(dict.fromkeys(nodes))
        points = np.reshape([self.nodes[node].position for node in nodes], (-1, 3))
        # From the one with less room, as whoever starts against a wall may leave it.
        room_m = self.park.locales[locale].clearance_m(points + 0.6 * UP)
        pairs = [(a, b) if room_m[a] <= room_m[b] else (b, a) for a, b in near_pairs(points)]
        pairs = [(a, b) for a, b in pairs if max(nodes[a], nodes[b]) >= len(self.on_paths)]
        starts, ends = (points[[pair[side] for pair in pairs]] for side in (0, 1))
        for (a, b), line in zip(pairs, clear_lines(self.park, locale, starts, ends), strict=True):
            if line is not None and (locale != PARK_LOCALE or self._spares_playthings(line)):
                there = Edge(nodes[a], nodes[b], line, _ACROSS_HALF_M)
                self._add(there, Edge(nodes[b], nodes[a], line[::-1], _ACROSS_HALF_M))

    def _spares_playthings(self, line: Floats) -> bool:
        at = line[:, 2] + 1j * line[:, 0]
        return not (np.abs(at[:, None] - self._playthings) < np.maximum(self._berths_m, 1.9)).any()

    def _lay_doors(self, locale: str) -> None:
        for out in self.park.locales[locale].doors:
            back = next(door for door in self.park.outdoors.doors if door.spot == out.exit)
            inside, outside = self._doorstep(locale, out), self._doorstep(PARK_LOCALE, back)
            if not self.edges[outside]:
                self._link(PARK_LOCALE, [outside, *self._paths_near(back.spot.position, 18.0)])
            edges = []
            for start, end, door in ((inside, outside, out), (outside, inside, back)):
                points = np.array(
                    [self.nodes[start].position, door.spot.outward((0, 0, -_BEYOND_M))]
                )
                edges.append(Edge(start, end, points, _ACROSS_HALF_M, door=door))
            self._add(*edges)

    def _doorstep(self, locale: str, door: Door) -> int:
        point = door.spot.outward((0.0, 0.0, _DOORSTEP_M))
        point[1] = self.park.locales[locale].ground_m(point)
        return self._node(locale, point)

    def _paths_near(self, position: Xyz, reach_m: float) -> list[int]:
        return [n for n in self.on_paths if math.dist(self.nodes[n].position, position) < reach_m]

    def _reached(self) -> list[int]:
        found = dict.fromkeys(frontier := self.on_tour or self.on_paths[:1])
        while frontier := [e.end for n in frontier for e in self.edges[n] if e.end not in found]:
            frontier = list(dict.fromkeys(frontier))
            found.update(dict.fromkeys(frontier))
        return sorted(found)


@lru_cache(maxsize=2)
def network_of(park: Park) -> Network:
    return Network(park)
