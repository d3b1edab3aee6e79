"""The performers that life has: bringing them on, getting them to a spot, and their clips."""

import math
from collections.abc import Generator
from functools import partial
from typing import TYPE_CHECKING

from avatars_hanim.posing.repertoire.acts import ACTS
from network_layer.kinds.acts import FLOATS
from park_director.crowd.people import PERSON_M
from park_director.life.acts.posts import Post
from park_director.life.errands import Errand
from park_director.life.figures import Figure
from park_director.scenarios import CannotError
from park_world import Spot, Xyz
from park_world.routes import Location
from park_world.things import heading_to

if TYPE_CHECKING:
    from park_director.life.life import Life

ADRIFT = "drift"  # an astronaut's clip between others
_THERE_M, _STRAIGHT_M = 0.3, 2.0
_FLOATS_BACK_M_S, _BACK_M_S = 1.5, 2.0
_ELBOW_ROOM_M = 1.5  # round one who tumbles


class Company:
    def __init__(self, life: "Life") -> None:
        self._life = life
        self.posts: dict[str, Post] = {}  # by id, of those who have come on
        self.audience: dict[int, str] = {}  # who was last sent to each of its places
        self._busy_until_s: dict[str, float] = {}

    def bring_on(self, post: Post) -> bool:
        """False while someone would see that, or is in the way."""
        life, who = self._life, post.person
        if who.id not in life.figures.by_id:
            if not (self._is_unseen(post.locale, post.spot) and life.has_room_for_an_extra):
                return False
            self.posts[who.id] = post
            figure = life.bring_on(who, post.locale, post.spot)
            if post.floats:
                life.crowd.glide(figure.number, post.spot.position, 0.0)
        return True

    def free(self, who: str) -> Figure | None:
        """Unless an operator or another scenario has it."""
        return self._life.figures.by_id.get(who) if self._life.engine.is_free(who) else None

    def where(self, figure: Figure) -> Location:
        return self._life.crowd.planner.location(figure.number)

    def is_at(self, figure: Figure, locale: str, spot: Spot, within_m: float = _THERE_M) -> bool:
        here = self.where(figure)
        return here.locale == locale and math.dist(here.position, spot.position) < within_m

    def face(self, figure: Figure, point: Xyz) -> None:
        self._life.crowd.halt(figure.number, heading_to(self.where(figure).xz, point[::2]))

    def dash(self, figure: Figure, to: Xyz, speed_m_s: float) -> Errand:
        """Straight there, over ground that is known to be open."""
        self.face(figure, to)
        away_m = math.dist(self.where(figure).position, to)
        self._life.crowd.glide(figure.number, to, away_m / speed_m_s)
        yield None
        self._life.crowd.land(figure.number)

    def go_back(self, figure: Figure, locale: str, spot: Spot, *, floats: bool = False) -> Errand:
        """From anywhere. With no way there, it is put there when nobody sees either spot."""
        life, number = self._life, figure.number
        if floats:
            life.figures.show(figure, **{FLOATS: True})
        while not self.is_at(figure, locale, spot):
            here = self.where(figure)
            if floats and here.locale == locale:
                away_m = math.dist(here.position, spot.position)
                life.crowd.glide(number, spot.position, away_m / _FLOATS_BACK_M_S)
                yield None
            elif self.is_at(figure, locale, spot, _STRAIGHT_M):
                life.crowd.glide(number, spot.position, 1.0)
                yield None
                life.crowd.land(number)
            elif floats or not (yield from self._walk(figure, Location(locale, spot.position))):
                if not life.sight.in_view(self.where(figure)) and self._is_unseen(locale, spot):
                    life.crowd.put(number, locale, spot, rides=False, size=figure.person.scale)
                yield 1.0
        life.crowd.halt(number, spot.heading_rad)
        if floats:
            life.crowd.glide(number, spot.position, 1.0)

    def play(self, figure: Figure, clip: str | None, *, loops: bool = False) -> None:
        figures = self._life.figures
        if clip or figure.properties.get("clip"):
            figures.show(figure, clip=clip, clip_at_s=figures.clock_s, clip_loops=loops)

    def busy_s(self, figure: Figure) -> float:
        """Until the trick that it is doing is over."""
        return max(self._busy_until_s.get(figure.id, 0.0) - self._life.figures.time_s, 0.0)

    def begin_trick(self, figure: Figure, clip: str) -> None:
        """One on the ground keeps others at a distance, and one aloft goes on to drift."""
        life, lasts_s = self._life, ACTS[clip].duration_s
        floats = figure.id in self.posts and self.posts[figure.id].floats
        self._busy_until_s[figure.id] = until_s = life.figures.time_s + lasts_s
        self.play(figure, clip, loops=floats)
        if not floats:
            life.crowd.glide(figure.number, self.where(figure).position, 0.0)
            life.crowd.people.radius_m[figure.number] = _ELBOW_ROOM_M
        life.figures.later(lasts_s, partial(self._end_trick, figure, until_s, floats=floats))

    def rest(self, figure: Figure) -> None:
        """At once, whatever it was performing."""
        if (until_s := self._busy_until_s.get(figure.id)) is not None:
            post = self.posts.get(figure.id)
            self._end_trick(figure, until_s, floats=bool(post and post.floats))
        self.play(figure, None)
        if figure.properties.get(FLOATS):
            self._life.figures.show(figure, **{FLOATS: None})

    def _end_trick(self, figure: Figure, until_s: float, *, floats: bool) -> None:
        if self._busy_until_s.get(figure.id) != until_s:
            return
        del self._busy_until_s[figure.id]
        if figure.is_lent or self._life.figures.by_id.get(figure.id) is not figure:
            return
        if floats:
            self.play(figure, ADRIFT, loops=True)
        else:
            self._life.crowd.people.radius_m[figure.number] = PERSON_M * figure.person.scale
            if self._life.errands.is_idle(figure):
                self._life.crowd.land(figure.number)

    def _walk(self, figure: Figure, goal: Location) -> Generator[float | None, bool, bool]:
        life = self._life
        plan = partial(life.crowd.planner.to_point, figure.number, goal)
        try:
            yield from life.errands.go(figure, plan, _BACK_M_S)
        except CannotError:
            return False
        return True

    def _is_unseen(self, locale: str, spot: Spot) -> bool:
        place = Location(locale, spot.position)
        return not self._life.sight.in_view(place) and self._life.crowd.has_room(place, PERSON_M)
