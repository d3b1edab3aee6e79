"""The ball players on their field: where each should be, and what they do with the ball."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from avatars_hanim.posing.repertoire.acts.baseball import TAKEN_S, THROWN_S
from avatars_hanim.sports_gear import BALL_M
from network_layer.kinds.acts import FLIGHTS, FLIGHTS_EVERY_S, HOLDS, Flight
from park_director.crowd.stages import is_in_play
from park_director.life.acts.posts import BALLPLAYER, posts_of
from park_director.life.errands import Errand
from park_director.life.figures import Figure
from park_world import PARK_LOCALE, Place, Spot, Xyz, Xz
from park_world.plans.places import ball_field
from park_world.rolling import GRAVITY_M_S2
from park_world.things import as_xyz

if TYPE_CHECKING:
    from park_director.life.life import Life

Beats = Iterator[float]
"""It yields seconds to wait."""

PITCHER, CATCHER = "pitcher", "catcher"
CHEST_M = 1.35
_THROW_M_S, _JOG_M_S = 19.0, 4.2
_IN_PLACE_M = 0.6


class Team:
    """Players are named by their parts. Orders to one who is borrowed are dropped."""

    def __init__(self, life: "Life", place: Place) -> None:
        self._life, self._company, self.origin = life, life.company, place.site.spot
        self.posts = {post.part: post for post in posts_of(life.park, BALLPLAYER)}
        self._flights: list[Flight] = []

    def point(self, xz: Xz, up_m: float = 0.0) -> Xyz:
        """From the field's own coordinates."""
        return as_xyz(self.origin.outward((xz[0], ball_field.FIELD_M + up_m, xz[1])))

    def is_on_the_field(self, locale: str, position: Xyz) -> bool:
        x, _, z = self.origin.inward(position).tolist()
        return locale == PARK_LOCALE and bool(is_in_play(x, z))

    def player(self, part: str) -> Figure | None:
        return self._company.free(self.posts[part].person.id)

    def position(self, part: str, up_m: float = 0.0) -> Xyz:
        """Of its post, if it is not playing."""
        figure = self.player(part)
        x, y, z = (self._company.where(figure) if figure else self.posts[part].spot).position
        return x, y + up_m, z

    def is_playing(self, part: str) -> bool:
        figure = self.player(part)
        return bool(figure and self.is_on_the_field(*self._company.where(figure)))

    def is_at(self, part: str, spot: Spot) -> bool:
        figure = self.player(part)
        return bool(figure and self._company.is_at(figure, PARK_LOCALE, spot, _IN_PLACE_M))

    def is_moving(self, part: str) -> bool:
        figure = self.player(part)
        return bool(figure and not self._life.errands.is_idle(figure))

    def show(self, part: str, **properties: Any) -> None:
        if (figure := self.player(part)) and not properties.items() <= figure.properties.items():
            self._life.figures.show(figure, **properties)

    def hand(self, part: str, gear: str | None) -> None:
        self.show(part, **{HOLDS: gear})

    def play(self, part: str, clip: str | None, *, loops: bool = False) -> None:
        if figure := self.player(part):
            self._company.play(figure, clip, loops=loops)

    def face(self, part: str, point: Xyz) -> None:
        if figure := self.player(part):
            self._company.face(figure, point)

    def send(self, part: str, spot: Spot) -> None:
        if (figure := self.player(part)) and not self.is_moving(part):
            self._life.errands.begin(figure, self._return(figure, spot))

    def run(self, part: str, points: list[Xyz], speed_m_s: float) -> None:
        if (figure := self.player(part)) and self.is_playing(part):
            self._company.play(figure, None)
            self._life.errands.begin(figure, self._dashes(figure, points, speed_m_s))

    def run_in(self, part: str, to: Xyz, seconds: float) -> None:
        self.run(part, [to], max(math.dist(self.position(part), to) / seconds, 0.1))

    def halt(self) -> None:
        """A ball that is in the air flies on."""
        for part in self.posts:
            if (figure := self.player(part)) and self.is_playing(part):
                self._life.errands.cancel(figure)
                self._life.crowd.land(figure.number)
                self._company.play(figure, None)
        self._publish([])

    def fly(self, after_s: float, seconds: float, start: Xyz, end: Xyz, lift: float = 1.0) -> None:
        """`lift` is its arc's share of the one that gravity gives."""
        starts_s, rise_m = self._life.figures.clock_s + after_s, GRAVITY_M_S2 * seconds**2 / 8
        flight = Flight(starts_s, starts_s + seconds, start, end, lift * rise_m)
        self._publish([*self._flights, flight], keeps=True)

    def bounce(self, after_s: float, seconds: float, start: Xyz, to: Xyz) -> None:
        """In hops that grow shorter."""
        end, hops = (
            (to[0], to[1] + BALL_M, to[2]),
            ((0.4, 0.5), (0.27, 0.55), (0.2, 0.7), (0.13, 1)),
        )
        for time_share, way_share in hops:
            x, _, z = (a + way_share * (b - a) for a, b in zip(start, end, strict=True))
            self.fly(after_s, time_share * seconds, start, (x, end[1], z), 1.3)
            after_s, start = after_s + time_share * seconds, (x, end[1], z)

    def repeat_flights(self, every_s: float) -> None:
        self.show(PITCHER, **{FLIGHTS_EVERY_S: every_s})

    def throw(self, thrower: str, taker: str) -> Beats:
        """It ends as the ball is caught."""
        if thrower == taker or not self.is_playing(taker):
            return
        self.face(thrower, self.position(taker))
        yield 0.3
        start, end = self.position(thrower, 1.75), self.position(taker, CHEST_M)
        seconds = max(math.dist(start, end) / _THROW_M_S, 0.7)
        self.play(thrower, "throw")
        self.face(taker, start)
        self.fly(THROWN_S, seconds, start, end)
        yield THROWN_S + seconds - TAKEN_S
        self.play(taker, "catch")
        yield TAKEN_S

    def _publish(self, flights: list[Flight], *, keeps: bool = False) -> None:
        now_s = self._life.figures.clock_s
        aloft = [each for each in self._flights if each.starts_s <= now_s]
        self._flights = [f for f in (flights if keeps else aloft) if f.ends_s > now_s - 0.5]
        if pitcher := self._life.figures.by_id.get(self.posts[PITCHER].person.id):
            rows = [flight.row() for flight in self._flights] or None
            if rows != pitcher.properties.get(FLIGHTS):
                self._life.figures.show(pitcher, **{FLIGHTS: rows, FLIGHTS_EVERY_S: None})

    def _dashes(self, figure: Figure, points: list[Xyz], speed_m_s: float) -> Errand:
        for point in points:
            yield from self._company.dash(figure, point, speed_m_s)

    def _return(self, figure: Figure, spot: Spot) -> Errand:
        company = self._company
        is_far = not company.is_at(figure, PARK_LOCALE, spot, 2.0)
        if is_far and self.is_on_the_field(*company.where(figure)):
            yield from company.dash(figure, spot.position, _JOG_M_S)
        yield from company.go_back(figure, PARK_LOCALE, spot)
