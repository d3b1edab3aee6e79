"""The director's loop."""

import logging
from collections.abc import Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any

from avatars_hanim.planning import Vocabulary
from avatars_hanim.words import built_in_vocabulary
from network_layer import Character, Furnishings, RefusedError, Station, content_hash
from network_layer.faults import Guard
from network_layer.kinds.scenarios import BACKSTAGE
from park_director.acting.answering import Answering
from park_director.acting.scene import Scene
from park_director.acting.troupe import Troupe
from park_director.attention import attend, own_characters, visitors
from park_director.casting import Listing, cast
from park_director.commanding import Commands
from park_director.lodge import Lodge
from park_director.races import Marshal, RaceRules
from park_director.returning import Returns
from park_director.spreading import Spreading
from park_world import Park
from park_world.racing import track_locale

log = logging.getLogger(__name__)


class Director:
    def __init__(
        self,
        station: Station,
        park: Park,
        listings: Sequence[Listing],
        races: RaceRules | None = None,
        pacer_figure: bytes = b"",
        *,
        vocabulary: Vocabulary | None = None,
        residents: bool = False,
        worker: Executor | None = None,
    ) -> None:
        """`pacer_figure` is packed. With none, viewers draw pacers with their stand-in.

        With `residents`, it takes its part in running the lodge. A `worker` replaces its threads.
        """
        self._station, self._park, self._listings = station, park, listings
        self.furnishings = furnishings = Furnishings(station, park)
        self._returns = Returns(station, furnishings, worker)
        self._spreading = Spreading(station, park)
        scene = Scene(station, furnishings, vocabulary or built_in_vocabulary())
        self.troupe = troupe = Troupe(station, scene, worker or ThreadPoolExecutor(1, "plans"))
        self._commands, self._answering = Commands(station, troupe), Answering(station, troupe)
        self._lodge = Lodge(station, troupe) if residents else None
        self._guarded = Guard("part of the director").run
        self._figures = {pacer_figure, *(listing.packed_figure for listing in listings)} - {b""}
        pacer_hash = content_hash(pacer_figure) if pacer_figure else ""
        has_track = track_locale(park) is not None
        self._marshal = (
            Marshal(station, park, races or RaceRules(), pacer_hash) if has_track else None
        )
        self._venue = ""  # the one whose hub has been given the cast
        self._to_upload: list[bytes] = []
        self._is_cast = False
        self._asked: list[Future[Any]] = []
        self._last_refusal = ""
        self.cast_is_in_place = False

    def step(self) -> None:
        """Call it about ten times a second. It asks nothing new until the hub has answered."""
        station = self._station
        self._act()
        if self._marshal:
            self._marshal.step()
        if station.online:
            track = self._marshal.viewpoints if self._marshal else []
            track = [*track, (BACKSTAGE, 0.0, 0.0)]  # where the leader shows its scenarios
            station.look_from(track + (self._lodge.viewpoints if self._lodge else []))
        if not station.online or not all(asked.done() for asked in self._asked):
            return
        if self._venue != station.venue:
            self._venue, self._is_cast, self.cast_is_in_place = station.venue, False, False
            self._to_upload = list(self._figures)
        self._review_answers()
        if self._to_upload:
            self._asked = [station.upload(self._to_upload.pop()) for _ in self._to_upload[:3]]
        elif not self._is_cast:
            self._asked, self._is_cast = cast(station, self._park, self._listings), True
        else:
            self.cast_is_in_place = True
            self._asked = self._spreading.step(self.troupe.busy)
            self._attend_to_riders()

    def _act(self) -> None:
        """In this order, a return lets go of a figure before its new plan asks for the root."""
        self._guarded(self._commands.step)
        self._guarded(self._answering.step)
        if self._lodge:
            self._guarded(self._lodge.step)
        if self._station.online:
            self._returns.step(self.troupe.busy | self.troupe.left_alone)
        self._guarded(self.troupe.step)

    def _review_answers(self) -> None:
        failures = [failure for asked in self._asked if (failure := asked.exception())]
        self._asked = []
        for failure in failures:
            if not isinstance(failure, RefusedError):
                self._is_cast = self.cast_is_in_place
            elif str(failure) != self._last_refusal:
                self._last_refusal = str(failure)
                log.warning("the hub refused the director: %s", failure)

    def _attend_to_riders(self) -> None:
        station = self._station
        riders, time_s = visitors(station), station.park_time()
        busy = self.troupe.busy
        for character in own_characters(station):
            if character.id in self.troupe.left_alone:
                continue
            doing = attend(character, [] if character.id in busy else riders, time_s)
            if doing != Character.of(character):
                news = {"watching": doing.watching, "waved_at_s": doing.waved_at_s}
                self._asked.append(station.change(character.id, news))
