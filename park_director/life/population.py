"""Keeps the park as busy as is wanted. People arrive and leave on foot, from out of sight."""

import math
from collections.abc import Iterator, Mapping
from random import Random

from park_director.crowd import Crowd
from park_director.crowd.grounds import FORECOURT
from park_director.crowd.seats import CAFE
from park_director.life.cast import DINER, RAMBLER, SIGHTSEER, Person, person
from park_director.life.errands import Errand, Errands
from park_director.life.figures import Figure, Figures
from park_director.life.sight import Sight
from park_director.scenarios import Engine
from park_world import PARK_LOCALE, Spot
from park_world.routes import Location, footing_near
from park_world.things import as_xyz, heading_to

TOUR_HOLDS = 400  # Figures with higher numbers use all of the paths.
_ARRIVALS_A_TICK, _TRIES = 8, 6
_REVIEW_TICKS = 20
_FAVOURITES = (
    *("central-plaza", "museum", "central-plaza", "poets-grove", "museum", "folly"),
    *("central-plaza", "velodrome", "obelisks", "orientation-center"),
)
_ROOMY_SPOTS = 8
_GOLDEN = (math.sqrt(5) - 1) / 2


class Population:
    """`remembered` is where figures were last seen, when another venue had them."""

    def __init__(
        self,
        errands: Errands,
        engine: Engine,
        sight: Sight,
        wanted: int,
        remembered: Mapping[str, tuple[str, Spot]],
    ) -> None:
        self.wanted = wanted
        self._errands, self._engine, self._sight = errands, engine, sight
        self._crowd: Crowd = errands.crowd
        self._figures: Figures = errands.figures
        self._random = Random(engine.seed)
        self._remembered, self._on_tour = dict(remembered), 0
        known = (n for n in range(wanted, TOUR_HOLDS) if remembered and person(n).id in remembered)
        self._opening = [*range(wanted), *known]  # They start where they belong.
        spots = self._crowd.network.spots
        everywhere = sorted(spots, key=lambda name: name.endswith(FORECOURT))
        roomy = [
            n for n in everywhere if len(spots[n]) >= _ROOMY_SPOTS and not n.endswith(FORECOURT)
        ]
        best = [name for name in _FAVOURITES if name in spots]
        self._first_homes, self._homes = [*best, *everywhere], [*best, *roomy] or everywhere

    @property
    def is_opening(self) -> bool:
        return bool(self._opening)

    def home_of(self, who: Person) -> str | None:
        """The ground that it likes best."""
        if who.turn < len(self._first_homes):
            return self._first_homes[who.turn]
        later = who.turn - len(self._first_homes)
        return self._homes[later % len(self._homes)] if self._homes else None

    def step(self) -> None:
        figures = self._figures
        if self._opening:
            known = [n for n in self._opening if person(n).id in self._remembered]
            for number in known or self._opening[:_ARRIVALS_A_TICK]:
                self._opening.remove(number)
                self._open(number)
        elif figures.tick % _REVIEW_TICKS == 0:
            self._review()

    def enter(
        self, number: int, who: Person, locale: str, spot: Spot, *, adopted: bool = False
    ) -> Figure:
        figure = Figure(number, who, adopted, is_extra=who.id != person(number).id)
        self._crowd.put(number, locale, spot, rides=bool(who.look.vehicle), size=who.scale)
        self._figures.add(figure)
        if not adopted:
            self._engine.add(who.id, who.sorts)
        return figure

    def remove(self, figure: Figure) -> None:
        self._engine.remove(figure.id)
        self._errands.forget(figure)
        self._crowd.remove(figure.number)
        self._figures.remove(figure)

    def find_feet(self, figure: Figure) -> None:
        """Of one that was left just anywhere: on a chair, in mid-air or on an island."""
        crowd, number = self._crowd, figure.number
        park, place = crowd.planner.park, crowd.planner.location(number)
        x, y, z = place.position
        below = Location(
            place.locale, (x, float(park.locales[place.locale].ground_m((x, y, z))), z)
        )
        footing = footing_near(park, below, 2.0, 0.3)
        if footing and math.dist(footing.position, place.position) > 0.05:
            crowd.glide(number, footing.position, 0.8)
        figure.is_lost = footing is None or not crowd.planner.leads_from(footing)

    def _open(self, number: int) -> None:
        who = person(number)
        if seen := self._remembered.pop(who.id, None):
            self.find_feet(self.enter(number, who, *seen))
        elif who.rank:
            self._join_party(number, is_opening=True)
        elif who.sorts[0] != DINER or not self._seat(number):
            self._place(number, self._starts(number), hidden=False)
            if number not in self._figures.by_number:
                self._place(number, self._crowd.network.on_tour, hidden=False)

    def _starts(self, number: int) -> list[int]:
        network, who = self._crowd.network, person(number)
        if who.sorts[0] == RAMBLER or number >= TOUR_HOLDS:
            return network.on_paths
        home = self.home_of(who) if who.sorts[0] == SIGHTSEER else None
        if home or not network.on_tour:
            return network.spots[home] if home else network.on_paths
        self._on_tour += 1  # Each goes into one of the widest gaps.
        x, z = network.park.loop.point(self._on_tour * _GOLDEN % 1 * network.park.loop.length_m)
        return network.nearest(
            Location(PARK_LOCALE, network.park.grounded((x, z))), network.on_tour, 2
        )

    def _seat(self, number: int) -> bool:
        taken = {seat.table for seat in self._errands.booked.values()}
        free = [
            each
            for each in self._crowd.network.seats
            if each[0].sort == CAFE and each[0].table not in taken
        ]
        if not free:
            return False
        seat, node = self._random.choice(free[:8])
        place = self._crowd.network.nodes[node]
        if self._sight.in_view(place) or not self._crowd.has_room(place, 0.4):
            return False
        figure = self.enter(number, person(number), place.locale, seat.mark)
        self._errands.begin(figure, self._errands.sit(figure, seat, node, at_once=True))
        return True

    def _place(self, number: int, nodes: list[int], *, hidden: bool) -> None:
        network = self._crowd.network
        for node in self._random.sample(nodes, min(_TRIES, len(nodes))):
            edge = self._random.choice(network.edges[node])
            row = self._random.randrange(len(edge.points) - 1) if edge.is_path and not hidden else 0
            place = Location(network.nodes[node].locale, as_xyz(edge.points[row]))
            is_unseen = self._sight.is_hidden(place) if hidden else not self._sight.in_view(place)
            if is_unseen and self._fits(place, 1.6):
                heading_rad = heading_to(place.xz, as_xyz(edge.points[row + 1])[::2])
                self.enter(number, person(number), place.locale, Spot(place.position, heading_rad))
                return

    def _join_party(self, number: int, *, is_opening: bool = False) -> None:
        """Beside its leader if nobody sees that, and otherwise from a gateway."""
        who = person(number)
        leader = self._figures.by_number.get(number - who.rank)
        if leader is None or leader.is_lent:
            return
        for place, heading_rad in self._round(leader):
            is_unseen = (
                not self._sight.in_view(place) if is_opening else self._sight.is_hidden(place)
            )
            if is_unseen and self._fits(place, 0.35):
                self.enter(number, who, place.locale, Spot(place.position, heading_rad))
                break
        else:
            self._place(number, self._sight.gateways, hidden=True)
        if figure := self._figures.by_number.get(number):
            self._errands.rejoin(figure)

    def _round(self, leader: Figure) -> Iterator[tuple[Location, float]]:
        locale, position = self._crowd.planner.location(leader.number)
        heading_rad = float(self._crowd.people.heading_rad[leader.number])
        for turn_rad in (1.6, 3.1, -1.6, 0.0):
            step = 0.8 * math.sin(heading_rad + turn_rad), 0.8 * math.cos(heading_rad + turn_rad)
            moved = self._crowd.planner.park.move(locale, position, step, 0.35)
            yield Location(moved.locale, moved.position), heading_rad

    def _fits(self, place: Location, radius_m: float) -> bool:
        x, y, z = place.position
        is_clear = (
            self._crowd.planner.park.locales[place.locale].clearance_m((x, y + 0.6, z)) > 0.34
        )
        return bool(is_clear) and self._crowd.has_room(place, radius_m)

    def _review(self) -> None:
        figures, engine = self._figures, self._engine
        missing = [number for number in range(self.wanted) if number not in figures.by_number]
        for number in missing[: 2 * _ARRIVALS_A_TICK]:
            if person(number).rank:
                self._join_party(number)
            else:
                self._place(number, self._sight.gateways, hidden=True)
        for figure in list(figures.by_number.values()):
            if figure.is_extra or figure.is_lent:
                continue
            if figure.person.rank and engine.is_free(figure.id):
                self._errands.keep_company(figure, self._random)
            is_wanted = figure.number < self.wanted and not figure.is_lost
            if figure.is_leaving and is_wanted:
                figure.is_leaving = False
                self._errands.cancel(figure)
                engine.set_away(figure.id, False)
                self._errands.rejoin(figure)
            elif figure.is_leaving:
                self._see_out(figure)
            elif not is_wanted and engine.is_free(figure.id):
                figure.is_leaving = True
                engine.set_away(figure.id, True)
                self._errands.cancel(figure)

    def _see_out(self, figure: Figure) -> None:
        place = self._crowd.planner.location(figure.number)
        if self._sight.is_hidden(place) or (figure.is_lost and not self._sight.in_view(place)):
            self.remove(figure)
        elif not figure.is_lost and self._errands.is_idle(figure):
            self._errands.begin(figure, self._leave(figure))

    def _leave(self, figure: Figure) -> Errand:
        planner, nodes = self._crowd.planner, self._crowd.network.nodes
        ways_out = {each for each in self._sight.gateways if not self._sight.in_view(nodes[each])}
        number, random = figure.number, self._random
        return self._errands.go(
            figure,
            lambda: (
                planner.to_any(number, ways_out.__contains__)
                if ways_out
                else planner.roam(number, 40.0, random, tour=False)
            ),
        )
