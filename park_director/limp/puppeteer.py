"""The director's part that moves all who are limp, and ends what an earlier director left."""

import logging

from network_layer import Station
from network_layer.kinds.limp import LIMP, Limp
from park_director.acting.body import Body, Slackness
from park_director.acting.troupe import Troupe
from park_director.limp.episode import Episode, put_back

_ANSWERED_S = 1.0  # by when the hub has shown that one is no longer limp, or has refused

log = logging.getLogger(__name__)


class Puppeteer:
    """Call `step` twenty times a second."""

    def __init__(self, station: Station, troupe: Troupe) -> None:
        self._station, self._troupe = station, troupe
        self._episodes: dict[str, Episode] = {}
        self._ended_s: dict[str, float] = {}

    def step(self) -> None:
        station, members, now = self._station, self._troupe.members, self._station.monotonic()
        for key, episode in list(self._episodes.items()):
            if key not in members or members[key].body is not episode.body:
                self._episodes.pop(key).let_go()
        self._ended_s = {key: s for key, s in self._ended_s.items() if now - s < _ANSWERED_S}
        for key, member in members.items() if station.online else ():
            body, thing = member.body, station.get(key)
            is_limp = body.slackness or (thing and LIMP in thing.properties)
            if thing is None or not is_limp or key in self._ended_s:
                continue
            try:
                playing = self._episodes.get(key) or self._begin(body)
                goes_on = bool(playing and playing.step(thing))
            except Exception:
                log.exception("%r could not be limp", thing.name)
                if failed := self._episodes.get(key):
                    failed.let_go()
                self._end(body)
                goes_on = False
            if not goes_on:
                self._episodes.pop(key, None)
                self._ended_s[key], body.slackness = now, None

    def _begin(self, body: Body) -> Episode | None:
        scene, left = self._troupe.scene, None
        body.thing = self._station.get(body.id) or body.thing
        if LIMP in body.thing.properties:
            left, body.slackness = Limp.of(body.thing), body.slackness or Slackness(is_called=True)
            if left is None or body.is_steered or not self._is_taken_up(body):
                self._end(body)
                return None
        figure = scene.sizes.figure_of(body.thing)
        self._episodes[body.id] = Episode(self._station, scene.park, body, figure, left)
        return self._episodes[body.id]

    def _is_taken_up(self, body: Body) -> bool:
        is_in_park = body.walker.locale in self._troupe.scene.park.locales
        return is_in_park and len(self._episodes) < Slackness.MOST

    def _end(self, body: Body) -> None:
        put_back(self._station, body.thing, Limp.of(body.thing) or Limp("", {}, None))
